import { type Contact, MOUSE_CONTACT_ID } from "#core/input/contact.ts";

/**
 * Reports mouse, pen and touch events as fractions of the element. Returns a live map of the pointers that are down.
 */
export function watchPointers(
  element: HTMLElement,
  onContact: (contact: Contact) => void,
): ReadonlyMap<number, Contact> {
  const down = new Map<number, Contact>();
  const listen = (type: "pointerdown" | "pointermove" | "pointerup" | "pointercancel", phase: Contact["phase"]): void =>
    element.addEventListener(type, ({ pointerId, pointerType, offsetX, offsetY }) => {
      const id = pointerType === "mouse" ? MOUSE_CONTACT_ID : pointerId;
      if (phase !== "down" && !down.has(id)) return;
      const contact = { id, phase, x: offsetX / element.clientWidth, y: offsetY / element.clientHeight };
      if (phase === "down") element.setPointerCapture(pointerId);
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
