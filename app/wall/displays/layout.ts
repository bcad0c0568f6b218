import { isDeepStrictEqual } from "node:util";
import { GEOMETRY_PATTERN, PLAIN_PROJECTION, type ScreenSettings } from "#config/screen-schema.ts";
import type { Settings } from "#config/settings.ts";
import { type Placement, WHOLE_PICTURE } from "#core/messages/view-config.ts";
import { boundsOf, norm, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { fractionsOf, pointAt } from "#core/geometry/world.ts";

export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A display, as Electron describes it. */
export interface Display {
  id: number;
  label: string;
  bounds: Bounds;
  displayFrequency: number;
}

export interface Layout {
  windows: { display: Display; placement: Placement }[];
  /** The names of the displays that are in the settings but are not connected. */
  missing: string[];
}

export function formatGeometry({ x, y, width, height }: Bounds): string {
  const signed = (value: number): string => (value < 0 ? `${value}` : `+${value}`);
  return `${width}x${height}${signed(x)}${signed(y)}`;
}

function parseGeometry(geometry: string | undefined): Bounds | undefined {
  const [, width, height, x, y] = GEOMETRY_PATTERN.exec(geometry ?? "")?.map(Number) ?? [];
  return width ? { x, y, width, height } : undefined;
}

/**
 * No single property is reliable: ids change between boots, labels can be empty or the same, and positions shift when
 * a neighbour is off.
 */
function matchScore({ at, label, id }: ScreenSettings, display: Display): number {
  const wanted = parseGeometry(at);
  const { x, y, width, height } = display.bounds;
  return (
    8 * Number(Boolean(label) && label!.trim().toLowerCase() === display.label.trim().toLowerCase()) +
    4 * Number(wanted?.x === x && wanted.y === y) +
    2 * Number(wanted?.width === width && wanted.height === height) +
    Number(id === String(display.id))
  );
}

/** Finds the display for each entry in `display.screens`. The best matches are made first. */
export function matchDisplays(
  screens: readonly ScreenSettings[],
  displays: readonly Display[],
): (Display | undefined)[] {
  const pairs = screens.flatMap((screen, i) =>
    displays.map((display) => ({ i, display, score: matchScore(screen, display) })),
  );
  const found: (Display | undefined)[] = screens.map(() => undefined);
  for (const { i, display, score } of pairs.toSorted((a, b) => b.score - a.score))
    if (score > 0 && !found[i] && !found.includes(display)) found[i] = display;
  return found;
}

/** One display's place in the picture. It is kept even while that display is off. */
interface Slot {
  display: Display | undefined;
  screen?: ScreenSettings;
}

/** The parts of a placement that come from a display's own settings. */
function ownPlacement(screen: ScreenSettings | undefined): Pick<Placement, "rotate" | "projection"> {
  if (!screen) return { rotate: 0 };
  const { rotate, blend, gamma, black_level, corners } = screen;
  const projection = { blend, gamma, black_level, corners };
  return isDeepStrictEqual(projection, PLAIN_PROJECTION) ? { rotate } : { rotate, projection };
}

/** Each slot's rectangle on the wall: its `area` setting, or else its place on the desktop, with bezels and overlaps. */
function areasOf(slots: readonly Slot[], bezel: number): Rectangle[] {
  const boxes = slots.map(({ screen, display }) => {
    const bounds = parseGeometry(screen?.at) ?? display?.bounds;
    if (!bounds) return undefined;
    const size = [bounds.width, bounds.height];
    const wallSize = (screen?.rotate ?? 0) % 180 === 0 ? size : size.toReversed();
    const overlap = wallSize.map((length, axis) => length * (screen?.blend[2 + axis] ?? 0));
    return { start: [bounds.x, bounds.y], size, wallSize, overlap };
  });
  // Each column or row of displays before this one adds a bezel or takes away its overlap, and adds any change of size from being rotated.
  const startOnWall = (start: number, axis: number): number => {
    const shifts = new Map<number, number>();
    for (const box of boxes.filter((known) => known !== undefined)) {
      const end = box.start[axis] + box.size[axis];
      const gap = box.overlap[axis] > 0 ? -box.overlap[axis] : bezel;
      if (end <= start) shifts.set(end, gap + box.wallSize[axis] - box.size[axis]);
    }
    return [...shifts.values()].reduce((sum, shift) => sum + shift, start);
  };
  return slots.map(({ screen }, i) => {
    const box = boxes[i];
    const fromDesktop = box ? [...box.start.map(startOnWall), ...box.wallSize] : [NaN, NaN, NaN, NaN];
    const [left, top, width, height] = screen?.area ?? fromDesktop;
    return [left, top, left + width, top + height];
  });
}

function spanWindows(slots: readonly Slot[], bezel: number): Layout["windows"] {
  const areas = areasOf(slots, bezel);
  const wall = boundsOf(
    areas
      .filter(([left]) => !Number.isNaN(left))
      .flatMap(([left, top, right, bottom]): Point[] => [
        [left, top],
        [right, bottom],
      ]),
  );
  const windows = slots.flatMap(({ display, screen }, i) => {
    const from = fractionsOf(wall, [areas[i][0], areas[i][1]]);
    const to = fractionsOf(wall, [areas[i][2], areas[i][3]]);
    const part: Rectangle = [from.x, from.y, to.x, to.y];
    const placement = {
      aspect: (wall[2] - wall[0]) / (wall[3] - wall[1]),
      part,
      ...ownPlacement(screen),
      showsText: false,
    };
    return display ? { display, placement } : [];
  });
  // Text across a bezel would be hard to read, so it all goes on the display nearest the middle.
  const offCentre = ({ placement: { part } }: Layout["windows"][number]): number =>
    norm(part[0] + part[2] - 1, part[1] + part[3] - 1);
  windows.reduce((a, b) => (offCentre(b) < offCentre(a) - 1e-6 ? b : a)).placement.showsText = true;
  return windows;
}

/** Moves a computer's windows into its part of a wall of several computers. */
export function withinWall(windows: Layout["windows"], wallPart: Rectangle): Layout["windows"] {
  const [left, top, right, bottom] = wallPart;
  if (right - left === 1 && bottom - top === 1) return windows;
  const hasMiddle = left < 0.5 && right >= 0.5 && top < 0.5 && bottom >= 0.5;
  return windows.map((window) => {
    const { part, showsText } = window.placement;
    const placement: Placement = {
      ...window.placement,
      aspect: (pictureAspect(window) * (bottom - top)) / (right - left),
      part: [...pointAt(wallPart, part[0], part[1]), ...pointAt(wallPart, part[2], part[3])],
      showsText: showsText && hasMiddle,
    };
    return { ...window, placement };
  });
}

export function pictureAspect({ display: { bounds }, placement }: Layout["windows"][number]): number {
  return (
    placement.aspect ?? (placement.rotate % 180 === 0 ? bounds.width / bounds.height : bounds.height / bounds.width)
  );
}

/** Decides which part of the picture each display shows. The primary display comes first in `displays`. */
export function layOut({ mode, screens, bezel }: Settings["display"], displays: readonly Display[]): Layout {
  const found = matchDisplays(screens, displays);
  const missing = screens.flatMap(({ label, at, id }, i) => (found[i] ? [] : label || (at ?? id!)));
  // If the settings match no display, every display is used, so that the wall is not left dark.
  const slots: Slot[] = found.some(Boolean)
    ? screens.map((screen, i) => ({ screen, display: found[i] }))
    : displays.map((display) => ({ display }));
  if (mode === "span" && displays.length > 0) return { windows: spanWindows(slots, bezel), missing };
  const windows = slots.flatMap(({ display, screen }) =>
    display ? { display, placement: { ...WHOLE_PICTURE, ...ownPlacement(screen) } } : [],
  );
  return { windows: mode === "mirror" ? windows : windows.slice(0, 1), missing };
}
