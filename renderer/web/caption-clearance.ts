import { elementById } from "../view/dom.ts";

/** In CSS pixels. A caption's soft backdrop reaches past its box. */
const GAP = 12;

/** The view places captions without knowing of the page's controls, so any that lands on them is moved down. */
export function keepCaptionsClearOf(controls: HTMLElement): void {
  const captions = elementById("captions");
  new MutationObserver(() => {
    const covered = controls.getBoundingClientRect();
    for (const box of captions.children as Iterable<HTMLElement>) {
      const { right, top } = box.getBoundingClientRect();
      if (right + GAP > covered.left) box.style.marginTop = `${Math.max(0, covered.bottom + GAP - top)}px`;
    }
  }).observe(captions, { childList: true });
}
