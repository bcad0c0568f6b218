import { escapeToBuffer } from "hono/utils/html";
import type { Palette } from "#config/look-colours.ts";
import type { Settings } from "#config/settings.ts";
import { contains, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { type ChannelRecord, pointsOfRecord } from "#core/history/lines.ts";
import { type HistoryRecord, isLine } from "#core/history/records.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import { logoAsDataUrl } from "../settings/logo.ts";
import { paperFor, type PaperOptions } from "./paper.ts";

type Lines = Iterable<readonly Point[]> | AsyncIterable<readonly Point[]>;
interface SvgLayer {
  name: string;
  colour: string;
  strokeWidth: number;
  lines: Lines;
}

/** A drawing's paper, and the venue's name on it. */
export type SvgSheet = PaperOptions & Settings["venue"];

export function* linesOfKind(records: Iterable<HistoryRecord>, kind: ChannelRecord["kind"]): Generator<Point[]> {
  for (const record of records) if (isLine(record) && record.kind === kind) yield pointsOfRecord(record);
}

/** The layers of a drawing, bottom first. Each function is called only once the layer below it has been written. */
export function* riverLayers(
  palette: Palette,
  width: number,
  lines: Record<"scars" | "lakes" | "river", () => Lines>,
): Generator<SvgLayer> {
  yield { name: "scars", colour: palette.lake, strokeWidth: 0.04 * width, lines: lines.scars() };
  yield { name: "lakes", colour: palette.lake, strokeWidth: 0.8 * width, lines: lines.lakes() };
  yield { name: "river", colour: palette.river, strokeWidth: width, lines: lines.river() };
}

/** Pixels to a world unit. */
const SCREEN_SCALE = 20;
/** In world units. */
const TEXT_SIZE = 1.1;
const LOGO_SIZE: Point = [12, 3];

/** Control characters are dropped, since XML has no way to write them. */
function svgText(text: string, [x, y]: Point): string {
  const buffer: [string] = [`<text x="${x.toFixed(2)}" y="${y.toFixed(2)}">`];
  escapeToBuffer(text.replaceAll(/\p{Cc}/gu, " "), buffer);
  return `${buffer[0]}</text>\n`;
}

/** A real river's places, a line of credits, and the venue's logo. */
function* notesOf(view: Rectangle, realRiver?: RealRiver, sheet?: SvgSheet): Generator<string> {
  const [left, , right, bottom] = view;
  for (const { name, at } of realRiver?.places.filter((place) => contains(view, ...place.at)) ?? [])
    yield svgText(`• ${name}`, [at[0] - 0.18 * TEXT_SIZE, at[1] + 0.3 * TEXT_SIZE]);
  const credits = [realRiver?.name, realRiver?.credit, sheet?.credit].filter(Boolean);
  if (credits.length > 0) yield svgText(credits.join(" · "), [left + TEXT_SIZE, bottom - TEXT_SIZE]);
  if (!sheet?.logo_file.file) return;
  const [width, height] = LOGO_SIZE;
  yield `<image x="${right - TEXT_SIZE - width}" y="${bottom - TEXT_SIZE - height}" width="${width}" height="${height}"`;
  yield ` preserveAspectRatio="xMaxYMax" href="${logoAsDataUrl(sheet.logo_file.file)}"/>\n`;
}

/** The attributes that centre the world on its paper, as large as it fits. */
function onPaper([, , right, bottom]: Rectangle, sheet: SvgSheet): string {
  const paper = paperFor(sheet, right / bottom);
  const unitsPerMm = 2 * Math.max(right / paper[0], bottom / paper[1]);
  const [width, height] = paper.map((side) => Number((side * unitsPerMm).toFixed(4)));
  return `width="${paper[0]}mm" height="${paper[1]}mm" viewBox="${-width / 2} ${-height / 2} ${width} ${height}"`;
}

/** An SVG file of plain strokes in named layers. With no sheet it is just the world, for a screen. */
export async function* writeSvg(
  bounds: Rectangle,
  palette: Palette,
  layers: Iterable<SvgLayer>,
  realRiver?: RealRiver,
  sheet?: SvgSheet,
): AsyncGenerator<string> {
  const [left, top, right, bottom] = bounds;
  const [width, height] = [right - left, bottom - top];

  const layer = (name: string): string => `id="${name}" inkscape:groupmode="layer" inkscape:label="${name}"`;
  yield `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"`;
  yield ` ${sheet ? onPaper(bounds, sheet) : `width="${SCREEN_SCALE * width}" height="${SCREEN_SCALE * height}" viewBox="${left} ${top} ${width} ${height}"`}>\n`;
  yield `<g ${layer("ground")}><rect x="${left}" y="${top}" width="${width}" height="${height}" fill="${palette.ground}"/></g>\n`;
  for (const { name, colour, strokeWidth, lines } of layers) {
    yield `<g ${layer(name)} fill="none" stroke="${colour}" stroke-width="${strokeWidth}" stroke-linecap="round" stroke-linejoin="round">\n`;
    for await (const line of lines)
      yield `<polyline points="${line.map(([x, y]) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ")}"/>\n`;
    yield "</g>\n";
  }
  const notes = [...notesOf(bounds, realRiver, sheet)].join("");
  if (notes)
    yield `<g ${layer("notes")} fill="${palette.text}" font-family="serif" font-size="${TEXT_SIZE}">\n${notes}</g>\n`;
  yield "</svg>\n";
}
