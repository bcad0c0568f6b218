// Two shows get the same commands. One of them is restarted from its archive again and again, and must not show it.
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { archivePath } from "#app/data/archive/files.ts";
import { ArchiveWriter } from "#app/data/archive/writer.ts";
import { decode, encode } from "#app/data/codec.ts";
import { Random } from "#core/basics/random.ts";
import { parseCommand } from "#core/commands/commands.ts";
import { PRESENTER_ACTOR, ROCKS_ACTOR } from "#core/events/actor.ts";
import { BatchCutter } from "#core/show/batches.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { SENDER } from "#support/actors.js";
import { OPENING_DAY } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { coursesAroundCutoff, realRiverSettings } from "#support/made-river.js";
import { settingsWith } from "#support/settings.js";

const SECONDS = 110;

/** The commands that are due at each step: strokes and tools throughout, and `cues`, which are [seconds, type, args, actor]. */
function scriptOf(random, cues) {
  const script = cues.map(([seconds, type, args, actor = SENDER]) => [60 * seconds, type, args, actor]);
  const place = () => ({ x: random.between(0.1, 0.9), y: random.between(0.3, 0.7) });
  for (let step = 600; step < 60 * (SECONDS - 20); step += Math.round(random.between(40, 200))) {
    const actor = { source: "touch", id: String(step % 3) };
    const [from, to] = [place(), place()];
    const at = (done) => ({ x: from.x + 0.3 * done * (to.x - from.x), y: from.y + done * (to.y - from.y), held: true });
    const name = ["bend", "bend", "town", "levee", "dig", "stone", "trees"][Math.floor(random.between(0, 7))];
    script.push([step, "tool", { name }, actor], [step, "perturb", at(0), actor], [step + 60, "lift", at(1), actor]);
    for (let i = 1; i < 20; i++) script.push([step + 3 * i, "drag", at(i / 20), actor]);
  }
  return Map.groupBy(script, ([step]) => step);
}

const rocks = (...xs) => ({ rocks: xs.map((x) => ({ x, y: 0.5 })) });
const VISITORS = [
  [9, "gauge", { id: "ford", x: 0.4, y: 0.5 }],
  [29, "tool", { name: "town" }],
  [29, "perturb", { x: 0.5, y: 0.62 }],
  [20, "rocks", rocks(0.3), ROCKS_ACTOR],
  [31, "flood"],
  [60, "camera", { pose: { x: 0.4, y: 0.5, widths: 40, tilt: 50, heading: 70 }, seconds: 8 }],
  [40, "pause", { paused: true }],
  [46, "pause", { paused: false }],
  [50, "language", { code: "es" }, { source: "touch", id: "button" }],
  [96, "new"],
  [108, "replay"],
];
const LESSON = [
  [25, "label", { name: "cut-bank", on: true }],
  [25, "label", { name: "section", on: true }],
  [26, "save-scene", { name: "mine" }],
  [27, "camera", { pose: { x: 0.5, y: 0.5, widths: 60, tilt: 30, heading: 0 }, seconds: 3 }],
  [28, "speed", { factor: 2 }],
  [30, "what-if", { on: true }],
  [33, "rocks", rocks(0.6), ROCKS_ACTOR],
  [38, "flood-of", { years: 1000 }],
  [42, "scrub", { seconds: 20 }],
  [47, "scene", { name: "straight" }],
  [52, "pause", { paused: false }],
  [55, "lock", { minutes: 0.1 }],
  [56, "pointer", { x: 0.2, y: 0.4 }],
  [65, "scene", { name: "mine" }],
  [70, "pause", { paused: false }],
  [80, "end-lesson", {}, PRESENTER_ACTOR],
  [97, "replay"],
];

test.each([
  [
    "at a table",
    () => ({ "show.setup": "table" }),
    VISITORS,
    ["heldTools", "rounds", "floodZones", "labels", "invitation", "sparks", "ripples", "caption", "flood", "gauges"],
  ],
  ["in a lesson", () => ({ "story.label_mode": "all" }), LESSON, ["comparison", "section", "pointer", "labels"]],
  ["on a real river", () => realRiverSettings(coursesAroundCutoff()[1]), LESSON, ["pointer"]],
])("%s, a restart at any tick changes no later snapshot", { tags: ["slow"] }, (name, changes, cues, mustBeSeen) => {
  const random = new Random(name, "restarts");
  const script = scriptOf(random, cues);
  const settings = settingsWith({ "show.tools": true, ...changes() });
  const steady = new InProcessShow(settings);
  let restarted = new InProcessShow(settings);
  let batches = new BatchCutter(restarted.show);
  const archive = ArchiveWriter.open(archivePath(scratchFolder()));
  archive.database.exec("PRAGMA synchronous = OFF");
  const scenes = [];
  const seen = new Set();
  let showsSomethingNew = false;
  for (let step = 1; step <= 60 * SECONDS; step++) {
    const [expected, report] = [steady, restarted].map((simulation) => {
      for (const [, type, args = {}, actor] of script.get(step) ?? [])
        simulation.router.submit(parseCommand(type, args), actor);
      return simulation.step(OPENING_DAY + (1000 * step) / 60);
    });
    const withoutNudges = ({ events, ...rest }) =>
      JSON.stringify([rest, events.filter(({ type }) => type !== "nudge")]);
    expect(withoutNudges(report)).toBe(withoutNudges(expected));
    const restarts = step > 1 && (random.chance(1 / 120) || showsSomethingNew);
    if (restarts) {
      archive.append(restarted.router.withIdleState(batches.take()));
      scenes.push(...restarted.show.scenes.takeChanges().map(({ name: key, scene }) => [key, decode(encode(scene))]));
      restarted = new InProcessShow(settings, undefined, archive.resumeState(), scenes);
      batches = new BatchCutter(restarted.show);
    }
    if (!restarts && step % 20 !== 0) continue;
    const [snapshot, other] = [steady, restarted].map(({ show }) => takeSnapshot(show));
    // Comparing is slow, so it is done in detail only where there is a difference.
    const isSame = isDeepStrictEqual(decode(encode(other)), decode(encode(snapshot)));
    expect({ step, ...(!isSame && other) }).toEqual({ step, ...(!isSame && snapshot) });
    const shown = mustBeSeen.filter((key) => snapshot[key] && snapshot[key].length !== 0);
    if (restarts) for (const key of shown) seen.add(key);
    showsSomethingNew = shown.some((key) => !seen.has(key));
  }
  archive.close();
  expect(seen).toEqual(new Set(mustBeSeen));
});
