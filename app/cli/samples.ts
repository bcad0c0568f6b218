import type { Palette } from "../../config/presets.ts";
import { ticks } from "../../renderer/river/clock.ts";
import type { Point, Rectangle } from "../../renderer/river/geometry.ts";
import { pointsOf, type Stratum } from "../../renderer/show/strata.ts";

/** The river at one moment: one line of a `.jsonl` file. */
export interface Sample {
  seconds: number;
  width: number;
  view: Rectangle;
  cutoffs: number;
  centerline: Point[];
}

function rounded(_key: string, value: unknown): unknown {
  return typeof value === "number" ? Math.round(value * 1e4) / 1e4 : value;
}

export function* jsonLines(samples: Iterable<Sample>): Generator<string> {
  for (const sample of samples) yield `${JSON.stringify(sample, rounded)}\n`;
}

export interface Layer {
  name: string;
  colour: string;
  width: number;
  lines: Iterable<readonly Point[]>;
}

/** An A2 sheet's long side, so that plotters and editors open the drawing at a usable size. */
const SHEET_MM = 594;

/** Plain strokes in named layers, bottom first. Nothing in it is a user's text. */
export function* svg(
  [left, top, right, bottom]: Rectangle,
  ground: string,
  layers: Iterable<Layer>,
): Generator<string> {
  const [width, height] = [right - left, bottom - top];
  const mm = (length: number): string => `${((length * SHEET_MM) / Math.max(width, height)).toFixed(1)}mm`;
  const layer = (name: string): string => `id="${name}" inkscape:groupmode="layer" inkscape:label="${name}"`;
  yield `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"`;
  yield ` width="${mm(width)}" height="${mm(height)}" viewBox="${left} ${top} ${width} ${height}">\n`;
  yield `<g ${layer("ground")}><rect x="${left}" y="${top}" width="${width}" height="${height}" fill="${ground}"/></g>\n`;
  for (const { name, colour, width: stroke, lines } of layers) {
    yield `<g ${layer(name)} fill="none" stroke="${colour}" stroke-width="${stroke}" stroke-linecap="round" stroke-linejoin="round">\n`;
    for (const line of lines)
      yield `<polyline points="${line.map(([x, y]) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ")}"/>\n`;
    yield "</g>\n";
  }
  yield "</svg>\n";
}

/** A drawing holds the lakes that have not yet silted up. */
export const LAKE_LIFE = ticks(170);

export function* linesOf(strata: Iterable<Stratum>, kind: Stratum["kind"]): Generator<Point[]> {
  for (const stratum of strata) if (stratum.kind === kind) yield pointsOf(stratum);
}

/** The layers of a river's picture. Each is asked for only when the one below has been written. */
export function* riverLayers(
  palette: Palette,
  width: number,
  lines: Record<"scars" | "lakes" | "river", () => Iterable<readonly Point[]>>,
): Generator<Layer> {
  yield { name: "scars", colour: palette.lake, width: 0.04 * width, lines: lines.scars() };
  yield { name: "lakes", colour: palette.lake, width: 0.8 * width, lines: lines.lakes() };
  yield { name: "river", colour: palette.river, width, lines: lines.river() };
}
