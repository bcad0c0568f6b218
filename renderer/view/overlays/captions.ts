import "@fontsource/amiri/arabic-400.css";
import "@fontsource/eb-garamond/400-italic.css";
import "@fontsource/noto-serif-jp/japanese-400.css";
import { RIBBON_STRIDE } from "../../core/picture/ribbon.ts";
import type { Snapshot } from "../../core/picture/snapshot.ts";
import { clamp, type Point, type Rectangle } from "../../core/river/geometry.ts";
import { breakIntoRows, MAX_ROW_LENGTH } from "../../core/story/line-breaks.ts";
import type { Caption } from "../../core/story/story.ts";

/** Where along its edge a caption may be, in order of preference. */
const POSITIONS = [0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86];
/** A title sits a little above the middle, where the straight river runs. */
const TITLE_HEIGHT = 0.38;
/** The mean width of a letter, in ems. */
const MEAN_LETTER_WIDTH = 0.4;

/** Captions are DOM elements, not part of the canvas, so they are sharp at any size. */
export class Captions {
  #renderedKey = "";

  constructor(
    private readonly container: HTMLElement,
    /** Read out by screen readers. */
    private readonly liveRegion: HTMLElement,
  ) {
    // A font that loads late changes the size of the text.
    document.fonts.addEventListener("loadingdone", () => (this.#renderedKey = ""));
  }

  /** `reserved` is the pixels that the buttons use on the right, and that the legend uses at the bottom. */
  update(snapshot: Snapshot, bounds: Rectangle, reserved: Point): void {
    const { container } = this;
    const { caption, captionLayout } = snapshot;
    container.style.opacity = (caption?.opacity ?? 0).toFixed(2);
    const key = JSON.stringify([
      caption?.texts,
      caption?.place,
      captionLayout.scale,
      captionLayout.table,
      bounds,
      reserved,
    ]);
    if (key === this.#renderedKey) return;
    this.#renderedKey = key;
    container.replaceChildren();
    const words = caption?.texts.map(({ text }) => text).join(" ") ?? "";
    if (this.liveRegion.textContent !== words)
      this.liveRegion.replaceChildren(
        ...(caption?.texts ?? []).map(({ language, text }, i) => element("span", language, i > 0 ? ` ${text}` : text)),
      );
    if (!caption) return;
    for (const quarterTurns of captionLayout.table ? [0, 1, 2, 3] : [0])
      this.#positionBox(
        this.#createBox(caption, snapshot, quarterTurns, reserved),
        quarterTurns,
        snapshot,
        bounds,
        reserved,
      );
  }

  #createBox(
    { texts, place }: Caption,
    { captionLayout }: Snapshot,
    quarterTurns: number,
    reserved: Point,
  ): HTMLElement {
    const { clientWidth, clientHeight } = this.container;
    const box = this.container.appendChild(Object.assign(document.createElement("div"), { className: "caption-box" }));
    const em =
      (Math.min(clientWidth, clientHeight) / 100) *
      (place === "centre" && !captionLayout.table ? 5.4 : 4.2) *
      captionLayout.scale;
    const room =
      (quarterTurns % 2 === 0 ? clientWidth - reserved[0] : clientHeight) * (captionLayout.table ? 0.7 : 0.94);
    const maxRowLength = clamp(Math.floor((room / em / texts.length - 1.5) / MEAN_LETTER_WIDTH), 12, MAX_ROW_LENGTH);
    box.style.fontSize = `${em}px`;
    box.append(
      ...texts.map(({ language, text }) => element("p", language, breakIntoRows(text, maxRowLength).join("\n"))),
    );
    const fit = Math.min(1, room / box.offsetWidth, (0.45 * clientHeight) / box.offsetHeight);
    box.style.fontSize = `${em * fit}px`;
    return box;
  }

  /** Places a caption along its edge, where it covers the least of the river. */
  #positionBox(
    box: HTMLElement,
    quarterTurns: number,
    { caption, captionLayout, river }: Snapshot,
    bounds: Rectangle,
    reserved: Point,
  ): void {
    const size = [this.container.clientWidth, this.container.clientHeight];
    const [along, across] = quarterTurns % 2 === 0 ? [0, 1] : [1, 0];
    const half = [box.offsetWidth / 2, box.offsetHeight / 2];
    const place = captionLayout.table ? (quarterTurns === 0 || quarterTurns === 3 ? "bottom" : "top") : caption!.place;
    const inset = half[1] + 0.012 * Math.min(...size);
    const depth = { top: inset, centre: TITLE_HEIGHT * size[across], bottom: size[across] - inset - reserved[across] }[
      place
    ];
    const pixel = (i: number, axis: number): number =>
      ((river[i + axis] - bounds[axis]) / (bounds[axis + 2] - bounds[axis])) * size[axis];
    const riverPointsCovered = (middle: number): number => {
      let count = 0;
      for (let i = 0; i < river.length; i += RIBBON_STRIDE)
        if (Math.abs(pixel(i, along) - middle) < half[0] && Math.abs(pixel(i, across) - depth) < 1.6 * half[1]) count++;
      return count;
    };
    const corner = captionLayout.table ? 2.5 * half[1] : 0.025 * size[along];
    const positions = (place === "centre" ? [0.5] : POSITIONS).map((position) =>
      clamp(position * size[along], half[0] + corner, size[along] - half[0] - corner - reserved[along]),
    );
    const middle = positions.reduce((best, position) =>
      riverPointsCovered(position) < riverPointsCovered(best) ? position : best,
    );
    const [left, top] = along === 0 ? [middle, depth] : [depth, middle];
    Object.assign(box.style, { left: `${left}px`, top: `${top}px`, rotate: `${90 * quarterTurns}deg` });
  }
}

function element(tag: string, lang: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { lang, dir: "auto", textContent });
}
