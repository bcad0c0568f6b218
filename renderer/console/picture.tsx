import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { clamp } from "../river/geometry.ts";
import { Fingers } from "../show/fingers.ts";
import { watchPointers } from "../view/pointers.ts";
import { type Act, ask, usePolled } from "./requests.ts";

/** What is on the wall. Given `act`, it is also a touch pad. */
export function Picture({ act }: { act?: Act }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { value: address } = usePolled(
    async () => URL.createObjectURL(await (await ask("GET", "preview.jpg")).blob()),
    act ? 400 : 1500,
  );
  useEffect(() => (): void => URL.revokeObjectURL(address ?? ""), [address]);
  useEffect(() => {
    if (!act) return;
    const fingers = new Fingers((command) => act(ask("POST", `commands/${command.type}`, command)));
    watchPointers(box.current!, (contact) =>
      fingers.contact({ ...contact, x: clamp(contact.x, 0, 1), y: clamp(contact.y, 0, 1) }, performance.now()),
    );
  }, []);
  return (
    <div ref={box} class={act ? "picture pad" : "picture"}>
      {address ? <img src={address} alt="What is on the wall now" draggable={false} /> : <p>No picture yet.</p>}
    </div>
  );
}
