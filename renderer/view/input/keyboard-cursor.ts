import { type Contact, KEYBOARD_CONTACT_ID } from "#core/input/contact.ts";
import { clamp } from "#core/geometry/geometry.ts";
import type { Position } from "#core/geometry/world.ts";
import { type Side, turned } from "#core/geometry/sides.ts";

export const ARROWS: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const BUTTONS = [" ", "Enter"];
/** A fraction of the picture for each press, or repeat, of an arrow. */
const STEP = 0.015;
const CURSOR_VISIBLE_MS = 6000;

/** A focused menu or slider uses all of these keys, and a focused button uses Space and Enter. */
function isForControl(key: string): boolean {
  const focused = document.activeElement;
  return Boolean(focused?.closest("select, input")) || (focused instanceof HTMLButtonElement && BUTTONS.includes(key));
}

/**
 * Arrow keys move a cursor, and Space or Enter touches there. Returns a function that gives the cursor while it is
 * visible.
 */
export function watchKeyboard(
  onContact: (contact: Contact) => void,
  sideOfReader: () => Side,
): () => Position | undefined {
  const cursor = { x: 0.5, y: 0.35 };
  let usedAt = -Infinity;
  let down = false;
  const send = (phase: Contact["phase"]): void => onContact({ id: KEYBOARD_CONTACT_ID, phase, ...cursor });
  addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (isForControl(event.key) || (!arrow && !BUTTONS.includes(event.key))) return;
    event.preventDefault();
    usedAt = performance.now();
    if (arrow) {
      const [x, y] = turned(arrow, sideOfReader());
      cursor.x = clamp(cursor.x + STEP * x, 0, 1);
      cursor.y = clamp(cursor.y + STEP * y, 0, 1);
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
  return () => (performance.now() - usedAt < CURSOR_VISIBLE_MS ? cursor : undefined);
}
