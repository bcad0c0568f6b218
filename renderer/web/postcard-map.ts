// The map on a postcard, after Harold Fisk's 1944 maps of the Mississippi. Lengths are in river widths, but line
// weights and patterns are in pixels.
import { INKS, PALETTES } from "#config/look-colours.ts";
import { distanceToLine, headingBetween, lengthOf, moved, outlineOf, resampled } from "#core/geometry/polyline.ts";
import {
  earlierPositions,
  evenlySpaced,
  SPACING,
  type Surroundings,
  surroundingsOf,
} from "#core/postcard/surroundings.ts";
import { contains, expand, norm, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { valueNoise } from "#core/geometry/noise.ts";
import { Random } from "#core/basics/random.ts";
import { pointAt } from "#core/geometry/world.ts";
import type { PostcardSubject } from "#core/postcard/link.ts";
import type { TownCard } from "#core/postcard/town.ts";
import type { EarthworkKind } from "#core/events/events.ts";

const COLOURS = PALETTES.survey;
export const GRID_CELLS = 6;
/** Inside the lake, every so many scroll lines there is an inked course. */
const COURSE_INTERVAL = 8;

function pathOf(line: Point[]): Path2D {
  const path = new Path2D();
  for (const point of line) path.lineTo(...point);
  return path;
}

class MapPainter {
  readonly #stipple: CanvasPattern;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly bounds: Rectangle,
    /** The size of a pixel, in widths. */
    private readonly pixel: number,
  ) {
    const random = new Random(0, "stipple");
    this.#stipple = this.#pattern(128, 0, (tile) => {
      tile.fillStyle = COLOURS.land;
      for (let i = 0; i < 260; i++) tile.fillRect(random.between(0, 126), random.between(0, 126), 1.7, 1.7);
    });
  }

  grid(): void {
    const path = new Path2D();
    for (let i = 1; i < GRID_CELLS; i++) {
      path.addPath(pathOf([0, 1].map((y) => pointAt(this.bounds, i / GRID_CELLS, y))));
      path.addPath(pathOf([0, 1].map((x) => pointAt(this.bounds, x, i / GRID_CELLS))));
    }
    this.#stroke(path, COLOURS.text, 1, 0.3);
  }

  /** Each course has its own ink, and its own angle of hatching. */
  oldCourse(line: Point[], number: number): void {
    const ink = COLOURS[INKS[number % INKS.length]];
    for (const scroll of earlierPositions(line, 9)) this.#stroke(pathOf(scroll), ink, 1.3, 0.5);
    this.#hatchedBand(line, ink, 0.6 + 1.1 * number, 0.55);
  }

  /** The land that a channel has built inside its bends, which covers whatever was there before. */
  scrollBars(channel: Point[], count: number, inks: string[]): void {
    const positions = earlierPositions(channel, count);
    const strips = positions.map((position, age) =>
      pathOf([...position, ...(positions[age - 1] ?? channel).toReversed()]),
    );
    for (const strip of strips) this.#fill(strip, COLOURS.ground);
    // Ridges and swales alternate in runs of uneven length.
    for (const [age, strip] of strips.entries()) this.#fill(strip, COLOURS.sand, 0.6 * valueNoise(0.7 * age, 0, 4));
    for (const [age, position] of positions.entries())
      this.#stroke(pathOf(position), COLOURS.land, age % 3 === 0 ? 1.8 : 1.1, 0.65);
    for (const [i, ink] of inks.entries()) {
      const course = positions[COURSE_INTERVAL * (i + 1)];
      if (course) this.#hatchedBand(course, ink, 2.3 - 1.4 * i, 0.85);
    }
    for (const position of positions.slice(0, 3)) this.#sand(pathOf(outlineOf(position, () => 0.45)));
  }

  dryBed(loop: Point[]): void {
    const bed = pathOf(outlineOf(loop, () => 0.56));
    this.#sand(bed);
    this.#stroke(bed, COLOURS.land, 1.6);
  }

  pool(water: Point[]): void {
    const shore = (inset: number): Path2D =>
      pathOf(
        outlineOf(water, (i) => {
          const fromEnd = SPACING * Math.min(i, water.length - 1 - i);
          const halfWidth = (0.52 + 0.14 * valueNoise(i * SPACING * 0.35, 0, 1)) * Math.sqrt(Math.min(1, fromEnd / 2));
          return Math.max(0, halfWidth - inset);
        }),
      );
    this.#fill(shore(0), COLOURS.lake);
    // Engravers showed still water by lines that follow the shore, further and further apart.
    for (const inset of [0.08, 0.19, 0.35]) {
      this.#fill(shore(inset), COLOURS.ground, 0.12);
      this.#stroke(shore(inset), COLOURS.river, 1.2, 0.75 - inset);
    }
    this.#stroke(shore(0), COLOURS.river, 3.2);
  }

  river(line: Point[]): void {
    const banks = (scale: number): Path2D =>
      pathOf(outlineOf(line, (i) => scale * (0.44 + 0.14 * valueNoise(i * SPACING * 0.2, 0, 2))));
    this.#fill(banks(1), COLOURS.river);
    for (const scale of [0.72, 0.36]) this.#stroke(banks(scale), COLOURS.current, 1.3);
    this.#stroke(banks(1), COLOURS.text, 2);
    const inner = expand(this.bounds, -1.5);
    const visible = [...line.keys()].filter((i) => contains(inner, ...line[i]));
    for (const fraction of [0.15, 0.85]) {
      const tip = visible[Math.floor(fraction * visible.length)];
      if (tip >= 6) this.#arrow(line.slice(tip - 6, tip + 1));
    }
  }

  /** Where the river would have run. */
  unbuiltRiver(line: Point[]): void {
    this.#hatchedBand(line, COLOURS.neck, 0.8, 0.8);
  }

  earthwork(kind: EarthworkKind, line: Point[]): void {
    if (kind === "ditch") return this.#stroke(pathOf(line), COLOURS.river, 5);
    if (kind === "levee") {
      const bank = pathOf(outlineOf(line, () => 0.26));
      this.#fill(bank, COLOURS.sand);
      this.#stroke(bank, COLOURS.text, 1.5);
      return this.#stroke(pathOf(line), COLOURS.text, 3);
    }
    const random = new Random(line.length, kind);
    const [spread, size, colour] = kind === "stone" ? [0.22, 0.2, "#8d8a84"] : [0.9, 0.3, "#6f8f55"];
    for (const point of resampled(line, Math.ceil(lengthOf(line) * 5))) {
      const [x, y] = moved(point, random.between(0, 7), random.between(0, spread));
      const shape = new Path2D();
      shape.arc(x, y, size * random.between(0.7, 1.2), 0, 7);
      this.#fill(shape, colour);
      this.#stroke(shape, COLOURS.text, 1.3);
    }
  }

  /** Blocks of houses around the origin: more of them for more people. */
  town(people: number): void {
    const random = new Random(people, "town");
    const radius = 0.55 + people / 2200;
    for (let x = -2; x <= 2; x += 0.42)
      for (let y = -2; y <= 2; y += 0.42) {
        const block = new Path2D();
        block.rect(x - 0.1, y - 0.1, random.between(0.22, 0.33), random.between(0.22, 0.33));
        if (norm(x, y) < radius * random.between(0.75, 1.1)) this.#fill(block, COLOURS.text, 0.9);
      }
  }

  #arrow(shaft: Point[]): void {
    const tip = shaft.at(-1)!;
    const backward = headingBetween(tip, shaft.at(-2)!);
    this.#stroke(pathOf(shaft), COLOURS.ground, 2.2);
    const head = [moved(tip, backward - 0.35, 0.45), moved(tip, backward, -0.1), moved(tip, backward + 0.35, 0.45)];
    this.#fill(pathOf(head), COLOURS.ground);
  }

  #hatchedBand(line: Point[], ink: string, angle: number, strength: number): void {
    const band = pathOf(outlineOf(line, (i) => 0.38 + 0.2 * valueNoise(i * SPACING * 0.15, angle, 3)));
    this.#fill(band, COLOURS.ground, 0.75);
    this.#fill(band, ink, 0.5 * strength);
    const hatching = this.#pattern(9, angle, (tile) => Object.assign(tile, { fillStyle: ink }).fillRect(0, 0, 9, 3));
    this.#fill(band, hatching, strength);
    this.#stroke(band, COLOURS.land, 1.3, 0.9 * strength);
  }

  #sand(area: Path2D): void {
    this.#fill(area, COLOURS.sand);
    this.#fill(area, this.#stipple);
  }

  /** A square tile, which is drawn in pixels and repeats at `angle`. */
  #pattern(size: number, angle: number, draw: (tile: OffscreenCanvasRenderingContext2D) => void): CanvasPattern {
    const tile = new OffscreenCanvas(size, size);
    draw(tile.getContext("2d", { willReadFrequently: true })!);
    const pattern = this.context.createPattern(tile, "repeat")!;
    pattern.setTransform(new DOMMatrix().scale(this.pixel).rotate((angle * 180) / Math.PI));
    return pattern;
  }

  #fill(path: Path2D, fillStyle: string | CanvasPattern, globalAlpha = 1): void {
    Object.assign(this.context, { fillStyle, globalAlpha }).fill(path);
  }

  #stroke(path: Path2D, strokeStyle: string, pixels: number, globalAlpha = 1): void {
    Object.assign(this.context, { strokeStyle, globalAlpha, lineWidth: pixels * this.pixel }).stroke(path);
  }
}

/** In widths: the least side of a town's map. */
const TOWN_MAP_SIZE = 19;

function paintLake(painter: MapPainter, { loop, pools, river, oldCourses }: Surroundings): void {
  for (const [number, course] of oldCourses.entries()) painter.oldCourse(course, number);
  painter.scrollBars(river, 12, []);
  painter.scrollBars(loop, 60, [COLOURS.ink_1, COLOURS.ink_2, COLOURS.ink_4]);
  painter.grid();
  painter.dryBed(loop);
  for (const pool of pools) painter.pool(pool);
  painter.river(river);
}

/** It grows until it takes in the river. */
function townMapBounds({ river }: TownCard): Rectangle {
  return expand([0, 0, 0, 0], Math.max(TOWN_MAP_SIZE / 2, distanceToLine([0, 0], river) + 4));
}

function paintTown(painter: MapPainter, { river, unbuiltRiver, earthworks, people }: TownCard): void {
  const course = evenlySpaced(river);
  painter.scrollBars(course, 30, [COLOURS.ink_1, COLOURS.ink_2]);
  painter.grid();
  if (unbuiltRiver.length > 0) painter.unbuiltRiver(evenlySpaced(unbuiltRiver));
  for (const { kind, points } of earthworks) painter.earthwork(kind, points);
  painter.town(people);
  painter.river(course);
}

/** Draws into the square of `size` pixels at the context's origin. */
export function drawMap(context: CanvasRenderingContext2D, subject: PostcardSubject, size: number): void {
  const shown = "town" in subject ? subject.town : surroundingsOf(subject.lake);
  const bounds = "bounds" in shown ? shown.bounds : townMapBounds(shown);
  const [left, top, right] = bounds;
  const pixel = (right - left) / size;
  context.save();
  context.beginPath();
  context.rect(0, 0, size, size);
  context.clip();
  context.scale(1 / pixel, 1 / pixel);
  context.translate(-left, -top);
  context.lineJoin = "round";
  const painter = new MapPainter(context, bounds, pixel);
  if ("bounds" in shown) paintLake(painter, shown);
  else paintTown(painter, shown);
  context.restore();
}
