import type { Contact } from "#core/input/contact.ts";
import { clamp } from "#core/geometry/geometry.ts";
import type { Position } from "#core/geometry/world.ts";

/** In CSS pixels. A finger that has gone this far sideways is not scrolling. */
const SIDEWAYS_DISTANCE = 16;

/** Where a pointer is, as fractions of an element. A pointer outside it is taken to be at its edge. */
export function positionWithin(element: HTMLElement, { clientX, clientY }: PointerEvent): Position {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: clamp((clientX - left) / width, 0, 1), y: clamp((clientY - top) / height, 0, 1) };
}

/**
 * Reports taps and strokes on an element that has `touch-action: pan-y`, as fractions of it. A finger is reported
 * only once it lifts or moves sideways, so a scroll reports nothing.
 */
export function watchStrokes(element: HTMLElement, onContact: (contact: Contact) => void): void {
  const pointers = new Map<number, { landing: PointerEvent; reported: boolean }>();
  const report = (event: PointerEvent, phase: Contact["phase"]): void =>
    onContact({ id: event.pointerId, phase, ...positionWithin(element, event) });
  const follow = (event: PointerEvent): void => {
    const pointer = pointers.get(event.pointerId);
    if (!pointer) return;
    const { landing } = pointer;
    const [across, down] = [event.clientX - landing.clientX, event.clientY - landing.clientY].map(Math.abs);
    const isTouch =
      event.type !== "pointercancel" &&
      (event.pointerType === "mouse" || event.type === "pointerup" || across > Math.max(SIDEWAYS_DISTANCE, down));
    if (isTouch && !pointer.reported) report(landing, "down");
    pointer.reported ||= isTouch;
    const hasEnded = event.type === "pointerup" || event.type === "pointercancel";
    // A cancelled event has no position of its own.
    if (pointer.reported) report(event.type === "pointercancel" ? landing : event, hasEnded ? "up" : "move");
    if (hasEnded) pointers.delete(event.pointerId);
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { landing: event, reported: false });
    follow(event);
  });
  for (const type of ["pointermove", "pointerup", "pointercancel"] as const) element.addEventListener(type, follow);
}
