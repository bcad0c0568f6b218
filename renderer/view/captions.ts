import type { Snapshot } from "../protocol.ts";

/** Words are the page's, not the canvas's: sharp at any size, and always shown as text. */
export function showCaption(element: HTMLElement, { caption, look }: Snapshot): void {
  const text = caption?.text ?? "";
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !caption;
  if (!caption) return;
  element.className = caption.place;
  element.style.opacity = caption.opacity.toFixed(2);
  element.style.setProperty("--text", look.palette.text);
  element.style.setProperty("--ground", look.palette.ground);
}
