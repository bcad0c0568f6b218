import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { CONSOLE_ACTOR } from "#core/events/actor.ts";
import { TouchFilter } from "#core/input/touch-filter.ts";
import { useShow } from "./connected-show.ts";
import { callApi } from "./requests.ts";
import { describeHours } from "./show-state.ts";
import { usePreview } from "./use-polled.ts";
import { watchStrokes } from "./watch-strokes.ts";

/** A live picture of the wall. If it is `touchable`, it is also a touch pad. */
export function WallPreview({ touchable = false }: { touchable?: boolean }): JSX.Element {
  const show = useShow();
  const latest = useRef(show);
  latest.current = show;
  const box = useRef<HTMLDivElement>(null);
  const { address, error } = usePreview(() => callApi("GET", "preview.jpg"), touchable ? 500 : 1500);
  useEffect(() => {
    if (!touchable) return;
    const fingers = new TouchFilter(CONSOLE_ACTOR, (command) => {
      void latest.current.command(command.type, command, command.type === "perturb" ? "You touched the river." : "");
    });
    watchStrokes(box.current!, (contact) => fingers.onContact(contact, performance.now()));
  }, []);

  const isOld = address && (show.stale || error);
  const cover = isOld ? "This picture is out of date." : !show.status.open && describeHours(show);
  return (
    <div ref={box} class={`picture wall ${touchable ? "pad" : ""} ${isOld ? "old" : ""}`}>
      {address && <img src={address} alt="What is on the wall" draggable={false} />}
      {(cover || !address) && <p class="cover">{cover || "No picture yet."}</p>}
    </div>
  );
}
