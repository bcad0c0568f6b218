import type { Contact, Position } from "../protocol.ts";
import { clamp } from "../river/geometry.ts";

const ARROWS: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const BUTTONS = [" ", "Enter"];
/** A fraction of the picture for each press, or repeat, of an arrow. */
const STEP = 0.015;
const SHOWN_MS = 6000;
/** Pointers' ids are never negative. */
const ID = -2;

/** Arrow keys move a mark, and one button presses with it. Returns where the mark is, while it is in use. */
export function watchKeys(onContact: (contact: Contact) => void): () => Position | undefined {
  const mark = { x: 0.5, y: 0.35 };
  let [usedAt, down] = [-Infinity, false];
  const send = (phase: Contact["phase"]): void => onContact({ id: ID, phase, ...mark });
  addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.target instanceof HTMLButtonElement || (!arrow && !BUTTONS.includes(event.key))) return;
    event.preventDefault();
    usedAt = performance.now();
    if (arrow) {
      mark.x = clamp(mark.x + STEP * arrow[0], 0, 1);
      mark.y = clamp(mark.y + STEP * arrow[1], 0, 1);
      send("move");
    } else if (!down) {
      down = true;
      send("down");
    }
  });
  const release = (): void => {
    down = false;
    send("up");
  };
  addEventListener("keyup", ({ key }) => BUTTONS.includes(key) && release());
  addEventListener("blur", release);
  return () => (performance.now() - usedAt < SHOWN_MS ? mark : undefined);
}
