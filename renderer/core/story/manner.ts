// How talkative the story may be at this moment.

import { VISIT_GAP } from "../events/events.ts";
import { hasLand } from "../models/river-constants.ts";
import { pointsOfRecord } from "../history/lines.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { ticks } from "../basics/ticks.ts";
import { type Side, sidesInUse } from "../geometry/sides.ts";

const DAY_MS = 86_400_000;
/** By set-up: the built-in story shows no line twice within this time. */
const MIN_REPEATS = { gallery: ticks(300), table: ticks(140), classroom: 0 };
/** A gallery also waits this long after any line before one of those that repeat. */
const GALLERY_GAP = ticks(22);
const SIDE_TURN = ticks(13);
/** The opening keeps other lines back for at most this long. */
const MAX_OPENING = ticks(120);

export interface Manner {
  /** Whether only lines that are called for are shown; and whether that holds for the opening too. */
  isQuiet: boolean;
  isSilent: boolean;
  mayInvite: boolean;
  /** In ticks: before any line comes again, and after any line before one that repeats. */
  minRepeat: number;
  gap: number;
  /** The one side that a line faces, if it is not shown to all. */
  side?: Side;
  /** The number for a line's `fact`. Undefined if it is not worth saying, or not known. */
  factOf(fact: string): number | undefined;
}

export const TALKATIVE: Manner = {
  isQuiet: false,
  isSilent: false,
  mayInvite: true,
  minRepeat: 0,
  gap: 0,
  factOf: () => undefined,
};

interface Teller extends ShowContext {
  readonly firstTime: number | undefined;
  readonly hasToldOpening: boolean;
  readonly recorder: { time: number };
  readonly fingers: { state: { tapped: { lastTouches: Partial<Record<Side, number>> } } };
  readonly director: { state: { isManual: boolean } };
}

/** Whether a gallery's river is still in its five opening lines, which nothing else may interrupt. */
export function isInOpening({
  settings,
  landscape,
  hasToldOpening,
}: Pick<Teller, "settings" | "landscape" | "hasToldOpening">): boolean {
  return settings.show.setup === "gallery" && landscape.run.state.age < MAX_OPENING && !hasToldOpening;
}

function factOf(show: Teller, fact: string): number | undefined {
  const { history, camera, settings, recorder, firstTime = recorder.time } = show;
  const daysSince = (time: number): number => Math.floor((recorder.time - time) / DAY_MS);
  const oldestInView = (): number | undefined =>
    history.relics.find((lake) => pointsOfRecord(lake).every((point) => camera.shows(point)))?.time;
  // `lidar` shows no ancient lakes.
  const showsOld = hasLand(settings) && settings.show.preset !== "lidar";
  const value =
    fact === "day"
      ? 1 + daysSince(firstTime)
      : fact === "lakes"
        ? show.cutoffs
        : showsOld
          ? daysSince(oldestInView() ?? recorder.time)
          : 0;
  return value >= 2 ? value : undefined;
}

/** That of the latest touch. While nobody plays, the sides take turns. */
function readerSide({ settings, tick, lastTouch, fingers }: Teller): Side {
  const sides = sidesInUse(settings.story);
  const touched = sides.find((side) => fingers.state.tapped.lastTouches[side] === lastTouch.any);
  return tick - lastTouch.any < VISIT_GAP && touched !== undefined
    ? touched
    : sides[Math.floor(tick / SIDE_TURN) % sides.length];
}

export function mannerOf(show: Teller): Manner {
  const { settings, overrides, tick, lastTouch } = show;
  const [{ setup }, isBuiltIn] = [settings.show, !settings.story.file];
  return {
    isQuiet: overrides.isQuiet || isInOpening(show),
    isSilent: show.director.state.isManual,
    mayInvite: settings.show.touchable && tick - lastTouch.any >= VISIT_GAP,
    minRepeat: isBuiltIn ? MIN_REPEATS[setup] : 0,
    gap: isBuiltIn && setup === "gallery" ? GALLERY_GAP : 0,
    side: setup === "table" ? readerSide(show) : undefined,
    factOf: (fact) => factOf(show, fact),
  };
}
