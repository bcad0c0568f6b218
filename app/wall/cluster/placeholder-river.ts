import { DEFAULTS, type Settings, withSeed } from "#config/settings.ts";
import { lookFromSettings } from "#core/picture/look.ts";
import { type MapKey, mapKeyFromSettings } from "#core/picture/map-key.ts";
import { ticks } from "#core/basics/ticks.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { snapshotFromHistory } from "#core/show/take-snapshot.ts";
import type { Picture } from "./snapshot-feed.ts";

/** By this age a river has bends, scroll bars and a lake or two. */
const AGE = ticks(50);
const TICKS_AT_ONCE = ticks(2);

/** A still river with no text. Call `next` until it is done. Every follower grows the same one, so their parts meet. */
export function* growPlaceholder(settings: Settings, aspect: number): Generator<void, Picture> {
  const simulation = new InProcessShow(withSeed(DEFAULTS, "stand-in"), aspect);
  const { show } = simulation;
  while (show.tick < AGE) {
    simulation.step();
    if (show.tick % TICKS_AT_ONCE === 0) yield;
  }
  const { history } = show;
  const mapKey: MapKey = { ...mapKeyFromSettings(settings), years: false, scaleBar: false, legend: "none" };
  return { snapshot: snapshotFromHistory(history, show.tick, { look: lookFromSettings(settings), mapKey }), history };
}
