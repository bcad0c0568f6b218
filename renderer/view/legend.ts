import "@fontsource/amiri/arabic-400.css";
import "@fontsource/eb-garamond/400-italic.css";
import "@fontsource/eb-garamond/400.css";
import "@fontsource/noto-serif-jp/japanese-400.css";
import type { Look } from "../protocol.ts";
import type { Course } from "../show/courses.ts";
import { wordingIn } from "./wording.ts";

const LEGEND_FONT = '"EB Garamond", "Amiri", "Noto Serif JP", serif';
/** The legend's size, in lines of its text. */
const LEGEND_SIZE = { width: 46, height: 2 };
const TITLE_WIDTH = 14.2;
const ENTRY_WIDTH = 5.3;

type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The size of the legend's text on a picture, in pixels. */
function legendScale(width: number, height: number): number {
  return Math.min(0.017 * Math.sqrt((width * height * 9) / 16), (0.96 * width) / LEGEND_SIZE.width);
}

/** Draws the key to the dated courses from the pen's origin, in text `scale` pixels high. */
function drawLegend(pen: Pen, courses: readonly Course[], { palette }: Look, language: string, scale: number): void {
  if (courses.length === 0) return;
  const { title, second, present, slant } = wordingIn(language);
  pen.save();
  pen.scale(scale / 100, scale / 100);
  const [width, height] = [100 * (TITLE_WIDTH + ENTRY_WIDTH * (courses.length + 1)), 100 * LEGEND_SIZE.height];
  pen.translate((100 * LEGEND_SIZE.width - width) / 2, 0);
  Object.assign(pen, { fillStyle: palette.ground, strokeStyle: palette.text, textBaseline: "middle", lineWidth: 5 });
  pen.fillRect(10, 10, width - 20, height - 20);
  pen.strokeRect(10, 10, width - 20, height - 20);
  pen.fillStyle = palette.text;
  pen.font = `${slant} 100px ${LEGEND_FONT}`;
  pen.fillText(title(courses[courses.length - 1].scar.time), 55, 102, 100 * TITLE_WIDTH - 100);
  pen.font = `88px ${LEGEND_FONT}`;
  const entries = [...courses.map(({ colour, scar }) => [colour, second(scar.time)]), [palette.river, present]];
  for (const [i, [colour, label]] of entries.entries()) {
    const left = 100 * (TITLE_WIDTH + ENTRY_WIDTH * i);
    pen.fillStyle = colour;
    pen.fillRect(left, 64, 130, 72);
    pen.fillStyle = palette.text;
    pen.fillText(label, left + 160, 102, 100 * ENTRY_WIDTH - 200);
  }
  pen.restore();
}

/** An export is drawn only once, so it cannot wait for a face to be needed. */
export function loadLegendFont(): Promise<unknown> {
  return Promise.all([...document.fonts].map((face) => face.load()));
}

/** Puts the legend at the foot of a print or a film's frame. */
export function letterPicture(pen: Pen, courses: readonly Course[], look: Look, language: string): void {
  const { width, height } = pen.canvas;
  const scale = legendScale(width, height);
  pen.translate((width - LEGEND_SIZE.width * scale) / 2, height - (LEGEND_SIZE.height + 0.35) * scale);
  drawLegend(pen, courses, look, language, scale);
  pen.resetTransform();
}

/** Writes the date and the minute at the head of a film's frame. */
export function datePicture(pen: Pen, time: number | undefined, { palette }: Look, language: string): void {
  if (time === undefined) return;
  const { minute, slant } = wordingIn(language);
  const scale = 1.4 * legendScale(pen.canvas.width, pen.canvas.height);
  Object.assign(pen, { font: `${slant} ${scale}px ${LEGEND_FONT}`, fillStyle: palette.text });
  pen.fillText(minute(time), scale, 1.6 * scale);
}

/** The legend over a view: a small canvas of its own, drawn again only when it changes. */
export class Legend {
  #drawn = "";

  constructor(private readonly canvas: HTMLCanvasElement) {
    document.fonts.addEventListener("loadingdone", () => (this.#drawn = ""));
  }

  /** Returns how much of the picture's height it takes, in CSS pixels. */
  show(courses: readonly Course[], look: Look, language: string, picture: HTMLElement): number {
    const { canvas } = this;
    const scale = legendScale(picture.clientWidth, picture.clientHeight) * devicePixelRatio;
    const taken = look.palette.ink_1 ? (LEGEND_SIZE.height * 1.5 * scale) / devicePixelRatio : 0;
    const subject = JSON.stringify([courses.map(({ scar }) => scar.time), look.palette, language, scale]);
    if (subject === this.#drawn) return taken;
    this.#drawn = subject;
    canvas.hidden = courses.length === 0;
    canvas.width = Math.ceil(LEGEND_SIZE.width * scale);
    canvas.height = Math.ceil(LEGEND_SIZE.height * scale);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    drawLegend(canvas.getContext("2d")!, courses, look, language, scale);
    return taken;
  }
}
