import "@fontsource/amiri/arabic-400.css";
import "@fontsource/eb-garamond/400-italic.css";
import "@fontsource/noto-serif-jp/japanese-400.css";
import type { Palette } from "../../config/presets.ts";
import { type Caption, LINE_STRIDE, type Snapshot } from "../protocol.ts";
import { clamp, type Point, type Rectangle } from "../river/geometry.ts";
import { LONGEST_ROW, rowsOf } from "../show/rows.ts";
import { rgb } from "./gl.ts";

/** How far along its edge a caption may sit, in order of liking. */
const SEATS = [0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86];
/** A title sits a little above the middle, where the straight river runs. */
const TITLE_HEIGHT = 0.38;
/** The mean width of a letter, in ems. */
const LETTER = 0.4;

function luminance(hex: string): number {
  const [red, green, blue] = rgb(hex).map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

/** The look's own colour for text, unless someone has set one that could not be read. */
export function legible({ text, ground }: Palette): string {
  const ratio = luminance(text) / luminance(ground);
  return Math.max(ratio, 1 / ratio) >= 7 ? text : luminance(ground) > 0.23 ? "#000000" : "#ffffff";
}

/** Words are the page's, not the canvas's: sharp at any size, and always shown as text. */
export class Captions {
  #shown = "";

  constructor(
    private readonly box: HTMLElement,
    /** Read out by screen readers. */
    private readonly spoken: HTMLElement,
  ) {
    // A face that arrives late changes the size of the words.
    document.fonts.addEventListener("loadingdone", () => (this.#shown = ""));
  }

  /** `taken` is how many pixels the buttons take from the right, and the legend from the bottom. */
  show(snapshot: Snapshot, frame: Rectangle, taken: Point): void {
    const { box } = this;
    const { caption, telling } = snapshot;
    box.style.opacity = (caption?.opacity ?? 0).toFixed(2);
    const subject = JSON.stringify([caption?.texts, caption?.place, telling.scale, telling.table, frame, taken]);
    if (subject === this.#shown) return;
    this.#shown = subject;
    box.replaceChildren();
    const words = caption?.texts.map(({ text }) => text).join(" ") ?? "";
    if (this.spoken.textContent !== words)
      this.spoken.replaceChildren(
        ...(caption?.texts ?? []).map(({ language, text }, i) => element("span", language, i > 0 ? ` ${text}` : text)),
      );
    if (!caption) return;
    for (const turn of telling.table ? [0, 1, 2, 3] : [0])
      this.#seat(this.#plate(caption, snapshot, turn, taken), turn, snapshot, frame, taken);
  }

  /** `turn` counts quarter turns clockwise. */
  #plate({ texts, place }: Caption, { telling }: Snapshot, turn: number, taken: Point): HTMLElement {
    const { clientWidth, clientHeight } = this.box;
    const plate = this.box.appendChild(Object.assign(document.createElement("div"), { className: "plate" }));
    const em =
      (Math.min(clientWidth, clientHeight) / 100) * (place === "centre" && !telling.table ? 5.4 : 4.2) * telling.scale;
    const room = (turn % 2 === 0 ? clientWidth - taken[0] : clientHeight) * (telling.table ? 0.7 : 0.94);
    const longest = clamp(Math.floor((room / em / texts.length - 1.5) / LETTER), 12, LONGEST_ROW);
    plate.style.fontSize = `${em}px`;
    plate.append(...texts.map(({ language, text }) => element("p", language, rowsOf(text, longest).join("\n"))));
    const fit = Math.min(1, room / plate.offsetWidth, (0.45 * clientHeight) / plate.offsetHeight);
    plate.style.fontSize = `${em * fit}px`;
    return plate;
  }

  /** Puts a plate where, along its edge, it covers least of the river. */
  #seat(plate: HTMLElement, turn: number, { caption, telling, river }: Snapshot, frame: Rectangle, taken: Point): void {
    const size = [this.box.clientWidth, this.box.clientHeight];
    const [along, across] = turn % 2 === 0 ? [0, 1] : [1, 0];
    const half = [plate.offsetWidth / 2, plate.offsetHeight / 2];
    const place = telling.table ? (turn === 0 || turn === 3 ? "bottom" : "top") : caption!.place;
    const inset = half[1] + 0.012 * Math.min(...size);
    const depth = { top: inset, centre: TITLE_HEIGHT * size[across], bottom: size[across] - inset - taken[across] }[
      place
    ];
    const pixel = (i: number, axis: number): number =>
      ((river[i + axis] - frame[axis]) / (frame[axis + 2] - frame[axis])) * size[axis];
    const covered = (middle: number): number => {
      let count = 0;
      for (let i = 0; i < river.length; i += LINE_STRIDE)
        if (Math.abs(pixel(i, along) - middle) < half[0] && Math.abs(pixel(i, across) - depth) < 1.6 * half[1]) count++;
      return count;
    };
    const corner = telling.table ? 2.5 * half[1] : 0.025 * size[along];
    const seats = (place === "centre" ? [0.5] : SEATS).map((seat) =>
      clamp(seat * size[along], half[0] + corner, size[along] - half[0] - corner - taken[along]),
    );
    const middle = seats.reduce((best, seat) => (covered(seat) < covered(best) ? seat : best));
    const [left, top] = along === 0 ? [middle, depth] : [depth, middle];
    Object.assign(plate.style, { left: `${left}px`, top: `${top}px`, rotate: `${90 * turn}deg` });
  }
}

function element(tag: string, lang: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { lang, dir: "auto", textContent });
}
