import { expect } from "vitest";
import { stemOf } from "#config/story.ts";
import { VISIT_GAP } from "#core/events/events.ts";
import { Random } from "#core/basics/random.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { FINGER } from "./actors.js";
import { settingsWith } from "./settings.js";

/** Runs a table's show with groups of visitors coming and going. Returns the longest that anyone arriving waits for each thing. */
export function longestWaits(minutes, changes) {
  const simulation = new InProcessShow(settingsWith({ "show.setup": "table", ...changes }));
  const random = new Random("arrivals", "visitors");
  const seen = { invitation: [], idea: [], cutoff: [] };
  let [playingUntil, lastTouch, restarts] = [0, -Infinity, 0];
  for (let tick = 1; tick <= 3600 * minutes; tick++) {
    if (random.chance(1 / 3600 / 9)) playingUntil = tick + 60 * random.between(5, 200);
    if (tick < playingUntil && random.chance(1 / 150)) {
      simulation.router.submit(
        { type: "perturb", x: random.between(0, 1), y: random.between(0, 1), strength: 1 },
        FINGER,
      );
      lastTouch = simulation.show.tick;
    }
    const { riverStartTick } = simulation.show.landscape;
    const { events, replaying } = simulation.step();
    if (simulation.show.landscape.riverStartTick !== riverStartTick)
      expect(tick - lastTouch, `restart ${++restarts}`).toBeGreaterThanOrEqual(36_000);
    // A line counts once it has been on long enough to read.
    const { name, age, duration, interruption } = simulation.show.story.state.showing ?? {};
    if (age === duration - 60 && interruption !== "under way") seen[stemOf(name)]?.push([tick - age, tick]);
    // Someone at play is invitation enough.
    if (tick - lastTouch < VISIT_GAP) seen.invitation.push([tick, tick]);
    if (!replaying && events.some(({ type }) => type === "cutoff")) seen.cutoff.push([tick, tick]);
  }
  // The unluckiest arrival comes just after one showing has begun, and waits for the end of the next.
  const longest = (showings) =>
    showings.reduce((most, [, end], i) => Math.max(most, end - (showings[i - 1]?.[0] ?? 0)), 0) / 60;
  return {
    ...Object.fromEntries(
      Object.entries(seen).map(([name, showings]) => [name, showings.length > 0 ? longest(showings) : Infinity]),
    ),
    restarts,
  };
}

export function expectPrompt({ invitation, idea, cutoff }) {
  for (const wait of [invitation, idea, cutoff]) expect(wait).toBeLessThanOrEqual(90);
}
