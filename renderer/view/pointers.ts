import type { Contact } from "../protocol.ts";

/** Mouse, pen and touch alike, in positions from 0 to 1 across the element. Returns those that are down now. */
export function watchPointers(
  element: HTMLElement,
  onContact: (contact: Contact) => void,
): ReadonlyMap<number, Contact> {
  const down = new Map<number, Contact>();
  const listen = (type: "pointerdown" | "pointermove" | "pointerup" | "pointercancel", phase: Contact["phase"]): void =>
    element.addEventListener(type, ({ pointerId: id, offsetX, offsetY }) => {
      if (phase !== "down" && !down.has(id)) return;
      const contact = { id, phase, x: offsetX / element.clientWidth, y: offsetY / element.clientHeight };
      if (phase === "down") element.setPointerCapture(id);
      if (phase === "up") down.delete(id);
      else down.set(id, contact);
      onContact(contact);
    });
  listen("pointerdown", "down");
  listen("pointermove", "move");
  listen("pointerup", "up");
  listen("pointercancel", "up");
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  return down;
}
