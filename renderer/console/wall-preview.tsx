import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { CONSOLE_ACTOR } from "../core/commands/actor.ts";
import { TouchFilter } from "../core/input/touch-filter.ts";
import { clamp } from "../core/river/geometry.ts";
import { watchPointers } from "../view/input/pointers.ts";
import { callApi, type RunAction, usePolled } from "./requests.ts";

/** A live picture of the wall. With `runAction`, it is also a touch pad. */
export function WallPreview({ runAction }: { runAction?: RunAction }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { value: address } = usePolled(
    async () => URL.createObjectURL(await (await callApi("GET", "preview.jpg")).blob()),
    runAction ? 400 : 1500,
  );
  useEffect(() => (): void => URL.revokeObjectURL(address ?? ""), [address]);
  useEffect(() => {
    if (!runAction) return;
    const fingers = new TouchFilter(CONSOLE_ACTOR, (command) =>
      runAction(callApi("POST", `commands/${command.type}`, command)),
    );
    watchPointers(box.current!, (contact) =>
      fingers.onContact({ ...contact, x: clamp(contact.x, 0, 1), y: clamp(contact.y, 0, 1) }, performance.now()),
    );
  }, []);
  return (
    <div ref={box} class={runAction ? "picture pad" : "picture"}>
      {address ? <img src={address} alt="What is on the wall now" draggable={false} /> : <p>No picture yet.</p>}
    </div>
  );
}
