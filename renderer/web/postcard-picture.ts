// A whole postcard: its paper, frame, map and lettering. Lengths are in the canvas's pixels.
import { PALETTES } from "#config/look-colours.ts";
import type { Point, Rectangle } from "#core/geometry/geometry.ts";
import { Random } from "#core/basics/random.ts";
import { breakIntoRows, MAX_ROW_LENGTH } from "#core/story/line-breaks.ts";
import { FONT_FAMILY } from "../view/overlays/fonts.ts";
import { drawMap, GRID_CELLS } from "./postcard-map.ts";
import { isolated } from "#core/picture/text-format.ts";
import type { PostcardSubject } from "#core/postcard/link.ts";

export interface PostcardText {
  title: string;
  year: string;
  definition: string;
  venue: string;
}

/** Lettering, or with no text, an ornamental rule. */
interface Row {
  text?: string;
  font?: string;
  colour?: string;
  height: number;
}

const COLOURS = PALETTES.survey;
/** Six inches by four, at 300 dots an inch. */
const LONG_SIDE = 1800;
const SHORT_SIDE = 1200;
const INNER_RULE = 40;
const MARGIN = 64;
const BORDER = 9;
const MAP_SIZE = SHORT_SIDE - 2 * MARGIN;
const TEXT_PADDING = 36;
/** This is 14 CSS pixels when the card is 330 wide. */
const SMALL_TEXT = 51;

const GAP: Row = { text: "", height: 24 };

function drawPaper(context: CanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  const tint = context.createRadialGradient(width / 2, height / 2, 500, width / 2, height / 2, 1150);
  tint.addColorStop(0, COLOURS.ground);
  tint.addColorStop(1, "#e8dcc0");
  context.fillStyle = tint;
  context.fillRect(0, 0, width, height);
  const random = new Random(0, "paper");
  context.fillStyle = `${COLOURS.land}12`;
  for (let i = 0; i < 9000; i++)
    context.fillRect(random.between(0, width), random.between(0, height), random.between(1, 5), random.between(1, 2));
}

/** Two rules around the card, and a graduated border around the map. */
function drawFrame(context: CanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  Object.assign(context, { strokeStyle: COLOURS.text, fillStyle: COLOURS.text });
  const rule = (inset: number, lineWidth: number, [right, bottom]: Point): void => {
    context.lineWidth = lineWidth;
    context.strokeRect(inset, inset, right - 2 * inset, bottom - 2 * inset);
  };
  rule(INNER_RULE - 10, 5, [width, height]);
  rule(INNER_RULE, 1.5, [width, height]);
  rule(MARGIN - BORDER, 1.5, [SHORT_SIDE, SHORT_SIDE]);
  rule(MARGIN, 2, [SHORT_SIDE, SHORT_SIDE]);
  const division = MAP_SIZE / GRID_CELLS / 4;
  for (let i = 0; i < 4 * GRID_CELLS; i += 2)
    for (const across of [MARGIN - BORDER, MARGIN + MAP_SIZE]) {
      context.fillRect(MARGIN + i * division, across, division, BORDER);
      context.fillRect(across, MARGIN + i * division, BORDER, division);
    }
}

function drawRule(context: CanvasRenderingContext2D, x: number, y: number): void {
  context.fillStyle = COLOURS.land;
  for (const start of [-150, 20]) context.fillRect(x + start, y - 1, 130, 2);
  context.fill(new Path2D(`M${x - 10} ${y}l10 -7l10 7l-10 7z`));
}

function drawLettering(context: CanvasRenderingContext2D, text: PostcardText, area: Rectangle): void {
  const [left, top, right, bottom] = area;
  const paragraph = (words: string, style: string, size: number, colour: string): Row[] => {
    const font = `${style} ${size}px ${FONT_FAMILY}`;
    context.font = font;
    const overflows = (row: string): boolean => context.measureText(row).width > right - left;
    let rowLength = MAX_ROW_LENGTH;
    while (rowLength > 11 && breakIntoRows(words, rowLength).some(overflows)) rowLength--;
    return breakIntoRows(words, rowLength).map((row) => ({ text: row, font, colour, height: 1.22 * size }));
  };
  // Arabic and Japanese have no italics, and a canvas would slant their letters instead.
  const italic = /^\P{L}*\p{Script=Latin}/u.test(text.definition) ? "italic" : "";
  const isTall = bottom - top > right - left;
  const rule: Row = { height: isTall ? 110 : 52 };
  const rows: Row[] = [
    ...paragraph(text.title, "", 96, COLOURS.river),
    ...paragraph(text.year, "", SMALL_TEXT, COLOURS.neck),
    rule,
    ...text.definition
      .split("\n")
      .flatMap((sentence, i) => [...(i > 0 ? [GAP] : []), ...paragraph(sentence, italic, SMALL_TEXT, COLOURS.text)]),
    ...(text.venue ? [isTall ? rule : GAP, ...paragraph(text.venue, "", SMALL_TEXT, COLOURS.text)] : []),
  ];
  const height = rows.reduce((sum, row) => sum + row.height, 0);
  const scale = Math.min(1, (bottom - top) / height);
  context.save();
  context.translate((left + right) / 2, (top + bottom) / 2);
  context.scale(scale, scale);
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  let y = -height / 2;
  for (const row of rows) {
    const middle = y + row.height / 2;
    y += row.height;
    if (row.text === undefined) drawRule(context, 0, middle);
    else
      Object.assign(context, { font: row.font, fillStyle: row.colour }).fillText(
        isolated(row.text),
        0,
        middle,
        right - left,
      );
  }
  context.restore();
}

/** The lettering is below the map on a portrait card, and beside it on a landscape one. */
export function drawPostcard(
  canvas: HTMLCanvasElement,
  subject: PostcardSubject,
  text: PostcardText,
  portrait: boolean,
): void {
  const [width, height] = portrait ? [SHORT_SIDE, LONG_SIDE] : [LONG_SIDE, SHORT_SIDE];
  // A canvas in main memory draws thousands of thin lines faster than one on a weak GPU.
  const context = Object.assign(canvas, { width, height }).getContext("2d", { willReadFrequently: true })!;
  drawPaper(context);
  context.translate(MARGIN, MARGIN);
  drawMap(context, subject, MAP_SIZE);
  context.resetTransform();
  drawFrame(context);
  const near = INNER_RULE + TEXT_PADDING;
  const pastMap = MARGIN + MAP_SIZE + BORDER + TEXT_PADDING;
  drawLettering(context, text, [portrait ? near : pastMap, portrait ? pastMap : near, width - near, height - near]);
}
