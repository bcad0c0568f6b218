// A drawing of the reach that the wall would show, above a small map of the whole river.

import { html, raw } from "hono/html";
import type { FittedCourse } from "#core/real-river/fit.ts";
import { toCourse, toWorld } from "#core/real-river/placement.ts";
import { boundsOf, contains, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { FAN_COLOURS } from "#config/look-colours.ts";
import { formatMetres } from "./measure.ts";
import type { Reach } from "./reach.ts";
import type { MappedCourse } from "./request.ts";

const COLOURS = {
  paper: "#f4efe2",
  wall: "#e2e8cf",
  water: "#2f6f9f",
  earlier: "#b0783c",
  ink: "#1f2933",
  place: "#b3261e",
};
/** These sizes are in the drawing's own units. Text is large, so that a phone can show it. */
const WIDTH = 960;
const MAX_WALL_HEIGHT = 720;
const MAP_HEIGHT = 260;
const LINE_HEIGHT = 40;
const MARGIN = 16;
const MAX_MAP_POINTS = 3000;

/** How the course lies on a wall, and that wall's bounds in world units. */
export interface Wall extends FittedCourse {
  bounds: Rectangle;
}

type ToPage = (point: Point) => Point;

const tag = (strings: TemplateStringsArray, ...values: unknown[]): string =>
  (html(strings, ...values) as string).toString();
const pointList = (points: Point[]): string => points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

const stroke = (points: Point[], colour: string, width: number): string =>
  tag`<polyline points="${pointList(points)}" fill="none" stroke="${colour}" stroke-width="${width.toFixed(1)}"/>`;

const fill = (rings: Point[][], colour: string): string =>
  tag`<path d="${rings.map((ring) => `M${pointList(ring)}z`).join("")}" fill="${colour}" fill-rule="evenodd"/>`;

const label = (text: string, [x, y]: Point, anchor = "start"): string =>
  tag`<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}">${text}</text>`;

const dot = ([x, y]: Point, radius: number): string =>
  tag`<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="${radius}" fill="${COLOURS.place}"/>`;

/** Scales `bounds` to fit in the middle of `box`. */
function fitInto([left, top, right, bottom]: Rectangle, box: Rectangle): { toPage: ToPage; scale: number } {
  const scale = Math.min((box[2] - box[0]) / (right - left), (box[3] - box[1]) / (bottom - top));
  const toPage: ToPage = ([x, y]) => [
    (box[0] + box[2]) / 2 + (x - (left + right) / 2) * scale,
    (box[1] + box[3]) / 2 + (y - (top + bottom) / 2) * scale,
  ];
  return { toPage, scale };
}

function outlineOf([left, top, right, bottom]: Rectangle): Point[] {
  const [xs, ys] = [
    [left, right, right, left, left],
    [top, top, bottom, bottom, top],
  ];
  return xs.map((x, i) => [x, ys[i]]);
}

function northArrow([x, y]: Point, angle: number): string {
  const degrees = ((180 * angle) / Math.PI).toFixed(1);
  return (
    tag`<path transform="translate(${x} ${y}) rotate(${degrees})" d="M0-18 9 14 0 7-9 14z"/>` +
    label("N", [x - 34, y + 8], "middle")
  );
}

function drawWall({ map }: MappedCourse, { placement, points, bounds }: Wall, box: Rectangle): string {
  const { toPage, scale } = fitInto(bounds, box);
  const place: ToPage = (point) => toPage(toWorld(placement, point));
  const outline = pointList(outlineOf(bounds).map(toPage));
  const [a, b, c] = map.picture?.corners ?? [];
  const shown = map.places.filter(({ at }) => contains(bounds, ...toWorld(placement, at)));
  return [
    tag`<clipPath id="wall"><polygon points="${outline}"/></clipPath>`,
    tag`<g clip-path="url(#wall)"><polygon points="${outline}" fill="${COLOURS.wall}"/>`,
    a ? stroke([a, b, [b[0] + c[0] - a[0], b[1] + c[1] - a[1]] as Point, c, a].map(place), COLOURS.ink, 1) : "",
    ...(map.fans ?? []).toReversed().map(({ areas }, i) =>
      fill(
        areas.flat().map((ring) => ring.map(place)),
        FAN_COLOURS.at(-1 - i)!,
      ),
    ),
    ...(map.waters?.lakes ?? []).map((lake) => fill([lake.map(place)], COLOURS.water)),
    ...(map.waters?.streams ?? []).map((stream) => stroke(stream.map(place), COLOURS.water, 1.5)),
    ...map.earlier.map((earlier) => stroke(earlier.course.map(place), COLOURS.earlier, 1)),
    stroke(points.map(toPage), COLOURS.water, placement.scale * scale),
    "</g>",
    ...shown.map(({ name, kind, at }) => {
      const [x, y] = place(at);
      const side = x < WIDTH / 2 ? 1 : -1;
      return dot([x, y], kind === "town" ? 8 : 5) + label(name, [x + 12 * side, y + 8], side > 0 ? "start" : "end");
    }),
  ].join("\n");
}

/** North is up, and the wall is a box on it. */
function drawWholeRiver({ map }: MappedCourse, { placement, bounds }: Wall, reach: Reach, box: Rectangle): string {
  const { line } = reach.traced;
  const step = Math.ceil(line.length / MAX_MAP_POINTS);
  const whole = line.filter((_, i) => i % step === 0).map((point) => reach.toCourse(point));
  const wall = outlineOf(bounds).map((corner) => toCourse(placement, corner));
  const { toPage } = fitInto(boundsOf([...whole, ...wall]), box);
  const places = map.places.map(({ at }) => toPage(at)).filter((point) => contains(box, ...point));
  return [
    stroke(whole.map(toPage), COLOURS.water, 2),
    stroke(wall.map(toPage), COLOURS.ink, 2),
    ...places.map((point) => dot(point, 3)),
  ].join("\n");
}

/** From one end of the wall to the other. */
export function wallMetres({ placement, bounds: [left, top, right, bottom] }: Wall, widthMetres: number): number {
  return (Math.max(right - left, bottom - top) / placement.scale) * widthMetres;
}

export function drawPreview(river: MappedCourse, wall: Wall, reach: Reach): string {
  const { name, year, credit, widthMetres } = river.map;
  const [left, top, right, bottom] = wall.bounds;
  const wallTop = LINE_HEIGHT + MARGIN;
  const wallBottom = wallTop + Math.min(MAX_WALL_HEIGHT, (WIDTH * (bottom - top)) / (right - left));
  const mapTop = wallBottom + 2 * LINE_HEIGHT + MARGIN;
  const height = Math.ceil(mapTop + MAP_HEIGHT + LINE_HEIGHT);
  const flow = right - left < bottom - top ? "top to bottom" : "left to right";
  const parts = [
    tag`<rect width="${WIDTH}" height="${height}" fill="${COLOURS.paper}"/>`,
    label([name, year].filter(Boolean).join(", "), [MARGIN, LINE_HEIGHT]),
    northArrow([WIDTH - 2 * MARGIN, wallTop / 2], wall.placement.angle),
    drawWall(river, wall, [0, wallTop, WIDTH, wallBottom]),
    label(`${formatMetres(wallMetres(wall, widthMetres))} from end to end, flowing ${flow}`, [MARGIN, wallBottom + 30]),
    label("8 chances in 10 it is here in", [MARGIN, wallBottom + 30 + LINE_HEIGHT]),
    ...(river.map.fans ?? []).map(({ years }, i) => {
      const [x, y] = [430 + 170 * i, wallBottom + 30 + LINE_HEIGHT];
      return fill([outlineOf([x, y - 20, x + 22, y + 2])], FAN_COLOURS[i]) + label(`${years} years`, [x + 30, y]);
    }),
    drawWholeRiver(river, wall, reach, [MARGIN, mapTop, WIDTH - MARGIN, mapTop + MAP_HEIGHT]),
    label("The whole river, north up", [MARGIN, height - MARGIN]),
    label(credit, [WIDTH - MARGIN, height - MARGIN], "end"),
  ];
  return tag`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="24" fill="${COLOURS.ink}" stroke-linejoin="round">\n${raw(parts.join("\n"))}\n</svg>\n`;
}
