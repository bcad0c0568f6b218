// Runs in a page: the scenes that the strict shaders must pass. A new layer needs its data in `withEveryLayer`.
import { CLIMATES, LOOK_NAMES } from "#config/look-colours.ts";
import { ticks } from "#core/basics/ticks.ts";
import { FLOODPLAIN_MEMORY } from "#core/history/recent-history.ts";
import { EARTHWORK_KINDS } from "#core/events/events.ts";
import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import { floodLevels } from "#core/water/flood-zones.ts";
import { openContext } from "../../../renderer/view/gl/context.ts";
import { Programs } from "../../../renderer/view/gl/program.ts";
import { SceneRenderer } from "../../../renderer/view/scene-renderer.ts";
import { FINGER } from "../actors.js";
import { trace } from "../shapes.js";
import {
  begin,
  buildRibbon,
  plainLook,
  RecentHistory,
  ribbonPath,
  snapshotFromHistory,
  takeSnapshot,
} from "../studio.js";
import { DrawWatcher } from "./watch-draws.js";

const [WIDTH, HEIGHT] = [384, 216];
/** In world units: the size of a pixel in a print 12,000 pixels wide. */
const PRINT_PIXEL = 100 / 12_000;
const EVERY_LOOK = [
  ...LOOK_NAMES.filter((name) => name !== "aerial").map((name) => plainLook(name, { "look.speed": true })),
  ...CLIMATES.map((climate) => plainLook("aerial", { "look.climate": climate, "look.speed": true })),
];

function openWatched() {
  const gl = openContext(new OffscreenCanvas(WIDTH, HEIGHT));
  return { gl, watcher: new DrawWatcher(gl) };
}

const { gl, watcher } = openWatched();
const renderer = new SceneRenderer(gl);
const simulation = begin({ "show.replay_minutes": 0, "show.loop_minutes": 0, "river.flood_minutes": 0 });
const { show } = simulation;

/** Visitors leave their marks meanwhile. */
function runUntil(isDone) {
  while (!isDone()) {
    if (show.tick % ticks(20) === 0) simulation.router.submit({ type: "perturb", x: 0.4, y: 0.4, strength: 1 }, FINGER);
    simulation.step();
  }
}

/** Adds all that a plain river lacks, around a point. Each thing comes at the start and at the end of its life. */
function withEveryLayer(snapshot, [x, y]) {
  const line = (offset) => trace(40, (t) => [x + 24 * t - 12, y + offset + Math.sin(9 * t)]);
  const ribbon = (offset, width, taper) => buildRibbon(ribbonPath(line(offset), 1, 2), { width, swell: 0, taper });
  const lives = [0, 0.5, 1];
  const sprites = Float32Array.from(lives.flatMap((life) => [x + life, y, life]));
  const town = (state, i) => ({
    id: i + 1,
    at: [x - 9 * i, y],
    state,
    fields: Array.from({ length: 12 }, (_, direction) => direction % 5),
    growth: 1 - lives[i],
    waterMetres: i,
    opacity: 1,
  });
  const earthworks = EARTHWORK_KINDS.flatMap((kind) =>
    lives.map((life) => ({ kind, points: line(3 * life), opacity: life })),
  );
  return {
    ...snapshot,
    chutes: [...snapshot.chutes, ribbon(-4, 0, 0), ribbon(-5, 0.5, 0)],
    ghosts: [...snapshot.ghosts, ...lives.map((life) => ({ ribbon: ribbon(-3 * life, 1, 7), life, opacity: life }))],
    sparks: sprites,
    rocks: { sprites, radius: 2 },
    ripples: lives.map((life) => ({ at: [x, y], life, colour: 1 })),
    structures: { towns: ["standing", "stranded", "lost"].map(town), earthworks },
    unbuiltRivers: [ribbon(5, 1, 3)],
    floodZones: { levels: floodLevels(show.landscape.ground), bounds: show.landscape.ground.grid.bounds },
  };
}

/** Only frames fade from one look to the next. */
function drawEveryLook(scene, { asFrames = false } = {}) {
  for (const [i, look] of EVERY_LOOK.entries()) {
    const inLook = { ...scene, snapshot: { ...scene.snapshot, look } };
    if (asFrames) renderer.drawFrame(inLook, 500 * i);
    else renderer.drawStill(inLook);
  }
}

function wholeRiver(history = show.history) {
  const snapshot = withEveryLayer(takeSnapshot(show), [0, 0]);
  return { snapshot, history, bounds: snapshot.world };
}

const growOld = () => runUntil(() => show.tick > FLOODPLAIN_MEMORY + ticks(30));

/** They share one river, which only grows older. */
const SCENES = {
  "a new river"() {
    drawEveryLook(wholeRiver(), { asFrames: true });
    drawEveryLook(wholeRiver());
  },

  "a real river on its map"() {
    runUntil(() => show.tick > ticks(8));
    const history = new RecentHistory(structuredClone(show.history));
    const corners = [
      [-40, -20],
      [40, -25],
      [-35, 20],
    ];
    const outline = trace(200, (t) => [100 * t - 50, 4 * Math.sin(30 * t)]);
    const ring = [...corners, corners[0]];
    history.realRiver = {
      outline,
      placement: { scale: 1 },
      firstYear: 2000,
      lastYear: 2000,
      picture: { corners },
      waters: { lakes: [ring], streams: [outline] },
      fans: [{ years: 100, areas: [[ring]] }],
    };
    drawEveryLook({ ...wholeRiver(history), baseMap: new ImageData(4, 4) });
  },

  "an old river with relics"() {
    growOld();
    if (show.history.relics.length === 0) throw new Error("The river has left no relic.");
    drawEveryLook(wholeRiver());
  },

  "a flood"() {
    growOld();
    const { floods } = show.landscape;
    floods.start(1000);
    for (const isDue of [
      ({ level }) => level > 0.3,
      ({ state }) => state.phase === "falling",
      ({ faded }) => faded > 0.3,
    ]) {
      runUntil(() => floods.flood && isDue(floods.flood));
      drawEveryLook(wholeRiver());
    }
  },

  "a tilted camera, by day and night, at rest and in a move"() {
    growOld();
    const scene = wholeRiver();
    const poses = [
      [5, { x: 0.5, y: 0.5, widths: 4, tilt: 85, heading: 90 }],
      [19.9, { x: 0.45, y: 0.5, widths: 12, tilt: 60, heading: 200 }],
      [0, { x: 1, y: 0, widths: 1000, tilt: 80, heading: 0 }],
      [12, { x: 0.5, y: 0.5, widths: 30, tilt: 1e-6, heading: 0 }],
    ];
    for (const look of EVERY_LOOK.filter(({ name }) => !["classic", "survey"].includes(name))) {
      const at = (sun, cameraMove) => ({
        ...scene,
        snapshot: { ...scene.snapshot, look: { ...look, sun }, cameraMove },
      });
      for (const [sun, pose] of poses) renderer.drawStill(at(sun, { from: pose, to: pose, age: 0, length: 0 }));
      for (const age of [1, 30])
        renderer.drawFrame(at(12, { from: poses[3][1], to: poses[1][1], age, length: 60 }), age);
    }
  },

  "a print of its tightest bend"() {
    growOld();
    const { history } = show.recorder;
    const snapshot = snapshotFromHistory(history, show.tick, takeSnapshot(show));
    const points = Array.from({ length: snapshot.river.length / RIBBON_STRIDE }, (_, i) =>
      snapshot.river.subarray(i * RIBBON_STRIDE),
    );
    const [[x, y]] = points.toSorted((a, b) => Math.abs(b[3]) - Math.abs(a[3]));
    const [across, down] = [WIDTH, HEIGHT].map((pixels) => (pixels * PRINT_PIXEL) / 2);
    const bounds = [x - across, y - down, x + across, y + down];
    // A cutoff can leave a corner tighter than any bend, and a river's ends narrow to nothing.
    const coil = trace(60, (t) => [x + (0.9 - 0.7 * t) * Math.cos(9 * t), y + (0.9 - 0.7 * t) * Math.sin(9 * t)]);
    const coiled = { ...snapshot, river: buildRibbon(ribbonPath(coil), { width: 1, swell: 0, taper: 3 }) };
    for (const one of [withEveryLayer(snapshot, [x, y]), coiled])
      drawEveryLook({ snapshot: one, history, bounds, pictureBounds: snapshot.world });
  },
};

export const SCENE_NAMES = Object.keys(SCENES);

export function faultsOfScene(name) {
  SCENES[name]();
  return watcher.takeFaults();
}

/** Links every program that the renderer has, so that one that no scene has drawn is listed too. */
export function allPrograms() {
  for (const name of LOOK_NAMES) renderer.prepareLook(name);
  return watcher.programs;
}

let spare;

/** Draws three vertices with other shaders, on a context of their own. */
export function tryShaders(vertex, fragment, uniforms) {
  spare ??= openWatched();
  new Programs(spare.gl).add(vertex, fragment).use({ uniforms, blend: "replace" });
  spare.gl.drawArrays(spare.gl.TRIANGLES, 0, 3);
  return { faults: spare.watcher.takeFaults(), hasDrawn: spare.watcher.programs.at(-1).hasDrawn };
}
