import { GEOMETRY, type ScreenSettings } from "../../config/screens.ts";
import type { Settings } from "../../config/settings.ts";
import type { Placement } from "../../renderer/protocol.ts";
import { boundsOf, norm, type Point, type Rectangle } from "../../renderer/river/geometry.ts";
import { positionOf } from "../../renderer/show/world.ts";

export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What the system says of a display. */
export interface Display {
  id: number;
  label: string;
  bounds: Bounds;
  displayFrequency: number;
}

export interface Layout {
  windows: { display: Display; placement: Placement }[];
  /** The displays that the settings name and that are not there. */
  missing: string[];
}

export function geometryOf({ x, y, width, height }: Bounds): string {
  const signed = (value: number): string => (value < 0 ? `${value}` : `+${value}`);
  return `${width}x${height}${signed(x)}${signed(y)}`;
}

function boundsIn(geometry: string | undefined): Bounds | undefined {
  const [, width, height, x, y] = GEOMETRY.exec(geometry ?? "")?.map(Number) ?? [];
  return width ? { x, y, width, height } : undefined;
}

/** Ids change between boots and can collide, labels can be empty or alike, and positions shift when a neighbour is off. */
function likeness({ at, label, id }: ScreenSettings, display: Display): number {
  const [wanted, { x, y, width, height }] = [boundsIn(at), display.bounds];
  return (
    8 * Number(Boolean(label) && label!.trim().toLowerCase() === display.label.trim().toLowerCase()) +
    4 * Number(wanted?.x === x && wanted.y === y) +
    2 * Number(wanted?.width === width && wanted.height === height) +
    Number(id === String(display.id))
  );
}

/** Each screen's display, the surest pairs first. */
function match(screens: readonly ScreenSettings[], displays: readonly Display[]): (Display | undefined)[] {
  const pairs = screens.flatMap((screen, i) =>
    displays.map((display) => ({ i, display, score: likeness(screen, display) })),
  );
  const found: (Display | undefined)[] = screens.map(() => undefined);
  for (const { i, display, score } of pairs.toSorted((a, b) => b.score - a.score))
    if (score > 0 && !found[i] && !found.includes(display)) found[i] = display;
  return found;
}

interface Seat {
  display: Display | undefined;
  screen?: ScreenSettings;
}

/** Where each seat lies on the wall: as measured, or else as the desktop has it, with a gap at each bezel. */
function areasOf(seats: readonly Seat[], bezel: number): Rectangle[] {
  const boxes = seats.map(({ screen, display }) => boundsIn(screen?.at) ?? display?.bounds);
  const known = boxes.filter((box) => box !== undefined);
  const shift = (start: number, edges: (box: Bounds) => [number, number], sizeOf: (box: Bounds) => number): number => {
    const before = new Map(known.filter((box) => edges(box)[1] <= start).map((box) => [edges(box)[1], box]));
    return (
      start + [...before.values()].reduce((sum, box) => sum + bezel + sizeOf(box) - (edges(box)[1] - edges(box)[0]), 0)
    );
  };
  const sizeOf = (box: Bounds): Point =>
    (seats[boxes.indexOf(box)].screen?.rotate ?? 0) % 180 === 0 ? [box.width, box.height] : [box.height, box.width];
  return seats.map(({ screen }, i) => {
    const box = boxes[i];
    const [left, top, width, height] =
      screen?.area ??
      (box
        ? [
            shift(
              box.x,
              (one) => [one.x, one.x + one.width],
              (one) => sizeOf(one)[0],
            ),
            shift(
              box.y,
              (one) => [one.y, one.y + one.height],
              (one) => sizeOf(one)[1],
            ),
            ...sizeOf(box),
          ]
        : [NaN, NaN, NaN, NaN]);
    return [left, top, left + width, top + height];
  });
}

function spanned(seats: readonly Seat[], bezel: number): Layout["windows"] {
  const areas = areasOf(seats, bezel);
  const wall = boundsOf(
    areas
      .filter(([left]) => !Number.isNaN(left))
      .flatMap(([left, top, right, bottom]): Point[] => [
        [left, top],
        [right, bottom],
      ]),
  );
  const windows = seats.flatMap(({ display, screen }, i) => {
    const [from, to] = [positionOf(wall, [areas[i][0], areas[i][1]]), positionOf(wall, [areas[i][2], areas[i][3]])];
    const part: Rectangle = [from.x, from.y, to.x, to.y];
    const placement = {
      aspect: (wall[2] - wall[0]) / (wall[3] - wall[1]),
      part,
      rotate: screen?.rotate ?? 0,
      words: false,
    };
    return display ? { display, placement } : [];
  });
  // Words across a bezel could not be read, so they all go on the display nearest the middle.
  const offCentre = ({ placement: { part } }: Layout["windows"][number]): number =>
    norm(part[0] + part[2] - 1, part[1] + part[3] - 1);
  windows.reduce((a, b) => (offCentre(b) < offCentre(a) - 1e-6 ? b : a)).placement.words = true;
  return windows;
}

export const WHOLE: Placement = { part: [0, 0, 1, 1], rotate: 0, words: true };

/** Which display shows what. The primary comes first in `displays`. */
export function layOut({ mode, screens, bezel }: Settings["display"], displays: readonly Display[]): Layout {
  const found = match(screens, displays);
  const missing = screens.flatMap(({ label, at, id }, i) => (found[i] ? [] : label || (at ?? id!)));
  // Settings that match nothing must not leave every screen dark.
  const seats: Seat[] = found.some(Boolean)
    ? screens.map((screen, i) => ({ screen, display: found[i] }))
    : displays.map((display) => ({ display }));
  if (mode === "span" && displays.length > 0) return { windows: spanned(seats, bezel), missing };
  const windows = seats.flatMap(({ display, screen }) =>
    display ? { display, placement: { ...WHOLE, rotate: screen?.rotate ?? 0 } } : [],
  );
  return { windows: mode === "mirror" ? windows : windows.slice(0, 1), missing };
}
