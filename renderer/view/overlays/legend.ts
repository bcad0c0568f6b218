import "@fontsource/amiri/arabic-400.css";
import "@fontsource/eb-garamond/400-italic.css";
import "@fontsource/eb-garamond/400.css";
import "@fontsource/noto-serif-jp/japanese-400.css";
import type { DatedCourse } from "../../core/history/dated-courses.ts";
import type { Look } from "../../core/picture/look.ts";
import { legendTextIn } from "./legend-text.ts";

const LEGEND_FONT = '"EB Garamond", "Amiri", "Noto Serif JP", serif';
/** The legend's size, in lines of its text. */
const LEGEND_SIZE = { width: 46, height: 2 };
const TITLE_WIDTH = 14.2;
const ENTRY_WIDTH = 5.3;

type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The size of the legend's text on a picture, in pixels. */
function legendScale(width: number, height: number): number {
  return Math.min(0.017 * Math.sqrt((width * height * 9) / 16), (0.96 * width) / LEGEND_SIZE.width);
}

/** Draws the key to the dated courses at the context's origin, in text `scale` pixels high. */
function drawLegend(
  context: Context2D,
  courses: readonly DatedCourse[],
  { palette, timeZone }: Look,
  language: string,
  scale: number,
): void {
  if (courses.length === 0) return;
  const { title, second, present, slant } = legendTextIn(language, timeZone);
  context.save();
  context.scale(scale / 100, scale / 100);
  const width = 100 * (TITLE_WIDTH + ENTRY_WIDTH * (courses.length + 1));
  const height = 100 * LEGEND_SIZE.height;
  context.translate((100 * LEGEND_SIZE.width - width) / 2, 0);
  Object.assign(context, {
    fillStyle: palette.ground,
    strokeStyle: palette.text,
    textBaseline: "middle",
    lineWidth: 5,
  });
  context.fillRect(10, 10, width - 20, height - 20);
  context.strokeRect(10, 10, width - 20, height - 20);
  context.fillStyle = palette.text;
  context.font = `${slant} 100px ${LEGEND_FONT}`;
  context.fillText(title(courses[courses.length - 1].scar.time), 55, 102, 100 * TITLE_WIDTH - 100);
  context.font = `88px ${LEGEND_FONT}`;
  const entries = [...courses.map(({ colour, scar }) => [colour, second(scar.time)]), [palette.river, present]];
  for (const [i, [colour, label]] of entries.entries()) {
    const left = 100 * (TITLE_WIDTH + ENTRY_WIDTH * i);
    context.fillStyle = colour;
    context.fillRect(left, 64, 130, 72);
    context.fillStyle = palette.text;
    context.fillText(label, left + 160, 102, 100 * ENTRY_WIDTH - 200);
  }
  context.restore();
}

/** Fonts normally load on first use, which is too late for an export. */
export function loadAllFonts(): Promise<unknown> {
  return Promise.all([...document.fonts].map((face) => face.load()));
}

/** Draws the legend at the bottom of a print or a film frame. */
export function drawLegendOnExport(
  context: Context2D,
  courses: readonly DatedCourse[],
  look: Look,
  language: string,
): void {
  const { width, height } = context.canvas;
  const scale = legendScale(width, height);
  context.translate((width - LEGEND_SIZE.width * scale) / 2, height - (LEGEND_SIZE.height + 0.35) * scale);
  drawLegend(context, courses, look, language, scale);
  context.resetTransform();
}

/** Draws the date and time at the top left of a film frame. */
export function drawDateOnFilm(
  context: Context2D,
  time: number | undefined,
  { palette, timeZone }: Look,
  language: string,
): void {
  if (time === undefined) return;
  const { minute, slant } = legendTextIn(language, timeZone);
  const scale = 1.4 * legendScale(context.canvas.width, context.canvas.height);
  Object.assign(context, { font: `${slant} ${scale}px ${LEGEND_FONT}`, fillStyle: palette.text });
  context.fillText(minute(time), scale, 1.6 * scale);
}

/** The legend over a view: a small canvas of its own, drawn again only when it changes. */
export class Legend {
  #renderedKey = "";

  constructor(private readonly canvas: HTMLCanvasElement) {
    document.fonts.addEventListener("loadingdone", () => (this.#renderedKey = ""));
  }

  /** Returns how much of the picture's height it takes, in CSS pixels. */
  update(courses: readonly DatedCourse[], look: Look, language: string, picture: HTMLElement): number {
    const { canvas } = this;
    const scale = legendScale(picture.clientWidth, picture.clientHeight) * devicePixelRatio;
    const usedHeight = look.palette.ink_1 ? (LEGEND_SIZE.height * 1.5 * scale) / devicePixelRatio : 0;
    const key = JSON.stringify([courses.map(({ scar }) => scar.time), look, language, scale]);
    if (key === this.#renderedKey) return usedHeight;
    this.#renderedKey = key;
    canvas.hidden = courses.length === 0;
    canvas.width = Math.ceil(LEGEND_SIZE.width * scale);
    canvas.height = Math.ceil(LEGEND_SIZE.height * scale);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    drawLegend(canvas.getContext("2d")!, courses, look, language, scale);
    return usedHeight;
  }
}
