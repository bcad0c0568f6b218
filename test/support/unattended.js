import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "vitest";
import { asArguments, cli } from "./app.js";
import { scratchFolder } from "./folders.js";
import { crossings, distance, mean } from "./shapes.js";

const OPENING_SECONDS = 60;

/** The most that the line winds around its first point, in turns. A spiral makes one or more. */
function winding([[x0, y0], ...rest]) {
  const angles = rest.map(([x, y]) => Math.atan2(y - y0, x - x0));
  let turned = 0;
  const wound = angles
    .slice(1)
    .map((angle, i) => (turned += ((angle - angles[i] + 3 * Math.PI) % (2 * Math.PI)) - Math.PI));
  return (Math.max(0, ...wound) - Math.min(0, ...wound)) / (2 * Math.PI);
}

function measure({ view, centerline }) {
  const along = view[3] - view[1] > view[2] - view[0] ? 1 : 0;
  const span = view[along + 2] - view[along];
  const thirds = [0, 0, 0];
  let outside = 0;
  for (const [i, point] of centerline.slice(1).entries()) {
    const third = Math.floor((3 * (point[along] - view[along])) / span);
    if (third < 0 || third > 2) continue;
    const length = distance(centerline[i], point);
    thirds[third] += length / (span / 3);
    if (point[1 - along] < view[1 - along] || point[1 - along] > view[3 - along]) outside += length / (span / 3);
  }
  const length = thirds[0] + thirds[1] + thirds[2];
  return {
    thirds,
    sinuosity: (length * span) / 3 / Math.min(span, distance(centerline[0], centerline.at(-1))),
    outside: outside / length,
    winding: Math.max(winding(centerline), winding(centerline.toReversed())),
  };
}

/** Runs `simulate`, and measures its samples, one a second. */
export async function runUnattended(preset, aspect, seed, minutes) {
  const folder = scratchFolder();
  const file = join(folder, "river.jsonl");
  const settings = asArguments({ "show.aspect": aspect, "show.loop_minutes": 0 });
  const args = [
    "simulate",
    "--minutes",
    `${minutes}`,
    "--every",
    "1",
    "--out",
    file,
    "--preset",
    preset,
    "--seed",
    seed,
    ...settings,
  ];
  expect(await cli(args, { env: { XDG_DATA_HOME: folder } })).toMatchObject({ code: 0 });

  const measures = [];
  const figures = { preset, aspect, seed, broken: 0, crossings: 0 };
  for await (const line of createInterface(createReadStream(file))) {
    const sample = JSON.parse(line);
    if (!sample.centerline.flat().every(Number.isFinite)) figures.broken++;
    if (sample.seconds % 10 === 0) figures.crossings += crossings(sample.centerline);
    if (sample.cutoffs > 0) figures.firstCutoff ??= sample.seconds;
    figures.interval = (sample.seconds - figures.firstCutoff) / (sample.cutoffs - 1);
    measures.push(measure(sample));
  }
  const settled = measures.slice(OPENING_SECONDS);
  return {
    ...figures,
    outside: Math.max(...measures.map(({ outside }) => outside)),
    winding: Math.max(...measures.map((one) => one.winding)),
    sinuosity: mean(settled.map(({ sinuosity }) => sinuosity)),
    leastThird: Math.min(...[0, 1, 2].map((i) => mean(settled.map(({ thirds }) => thirds[i])))),
  };
}

export function expectHealthy(figures) {
  expect(figures).toMatchObject({ broken: 0, crossings: 0 });
  expect(figures.outside).toBeLessThanOrEqual(0.01);
  if (figures.preset === "classic") {
    expect(figures.winding).toBeLessThan(1);
    expect(figures.sinuosity).toBeGreaterThan(1.5);
  } else expect(figures.leastThird).toBeGreaterThan(1.8);
  expect(figures.firstCutoff).toBeGreaterThanOrEqual(15);
  expect(figures.firstCutoff).toBeLessThanOrEqual(45);
  expect(figures.interval).toBeGreaterThanOrEqual(4);
  expect(figures.interval).toBeLessThanOrEqual(15);
}
