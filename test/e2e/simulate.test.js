import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, ELECTRON_ENV, execute } from "#support/app.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { gdal } from "#support/river-files.js";
import { mean } from "#support/shapes.js";
import { expectHealthy, runUnattended } from "#support/unattended.js";

const inFolder = (cwd, ...args) => cli(args, { cwd, env: { XDG_DATA_HOME: cwd } });

// The `unattended` benchmark runs both looks in every shape.
test.each([
  ["night", "9:16"],
  ["night", "32:9"],
  ["classic", "16:9"],
])("%s at %s stays in view, sinuous and lively", { tags: ["slow"] }, async (preset, aspect) => {
  expectHealthy(await runUnattended(preset, aspect, "short", 5));
});

test("a seed gives the same samples every time, the first at second 0", async () => {
  const folder = scratchFolder();
  const simulate = async (seed) => {
    await inFolder(folder, "simulate", "--minutes", "0.25", "--every", "5", "--seed", seed, "--out", "out/river.JSONL");
    return readFileSync(join(folder, "out/river.JSONL"), "utf8");
  };
  const first = await simulate("a");
  const samples = first
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(samples.map(({ seconds }) => seconds)).toEqual([0, 5, 10, 15]);
  expect(Object.keys(samples[0])).toEqual([
    "seconds",
    "width",
    "view",
    "look",
    "camera",
    "cutoffs",
    "centerline",
    "years",
    "events",
    "towns",
    "gauges",
  ]);
  expect(await simulate("a")).toBe(first);
  expect(await simulate("b")).not.toBe(first);
});

test("GDAL reads the ground from simulate and from export, in metres, falling down the valley", async () => {
  const folder = scratchFolder();
  const run = ["--data-dir", folder, "--set", "river.flood_minutes=0"];
  await inFolder(folder, "simulate", ...run, "--minutes", "1", "--seed", "a", "--out", "live.asc");
  await inFolder(folder, "export", ...run, "--out", "kept.ASC");
  const [live, kept] = ["live.asc", "kept.ASC"].map((file) =>
    gdal(folder, ["gdal_translate", "-q", "-of", "XYZ", file, "/vsistdout/"])
      .trim()
      .split("\n")
      .map((line) => line.split(" ").map(Number)),
  );
  expect([live.length, live[0].slice(0, 2)]).toEqual([200 * 114, [-12_437.5, 7062.5]]);
  const meanHeight = (isChosen) => mean(live.filter(([x, y]) => isChosen(x, y)).map((cell) => cell[2]));
  const [upstream, downstream] = [-10_000, 10_000].map((along) => meanHeight((x) => Math.abs(x - along) < 2500));
  expect((upstream - downstream) / 20_000).toBeCloseTo(3e-4, 4);
  expect(meanHeight((_, y) => Math.abs(y) > 6800) - meanHeight((_, y) => Math.abs(y) < 3000)).toBeGreaterThan(5);
  expect(mean(live.map((cell, i) => Math.abs(cell[2] - kept[i][2])))).toBeLessThan(0.1);
  expect(await inFolder(folder, "simulate", "--minutes", "0.1", "--preset", "classic", "--out", "a.asc")).toMatchObject(
    {
      code: 1,
      stderr: expect.stringContaining("the classic look has none"),
    },
  );
});

test("an SVG has the river over its lakes and scars", async () => {
  const folder = scratchFolder();
  await inFolder(folder, "simulate", "--minutes", "0.75", "--seed", "a", "--out", "river.svg");
  const layers = readFileSync(join(folder, "river.svg"), "utf8").split("<g ").slice(2);
  expect(layers.map((layer) => /id="(\w+)"/.exec(layer)[1])).toEqual(["scars", "lakes", "river"]);
  for (const layer of layers) expect(layer).toContain("<polyline");
});

test.each([
  [["--minutes", "soon", "--out", "a.svg"], /--minutes.*must be a number/],
  [["--minutes", "1", "--out", "a.pdf"], /must end in .jsonl or .svg/],
  [["--minutes", "1", "--out", "a.svg", "--preset", "nite"], /show.preset must be one of/],
])("simulate %j says what is wrong, and writes nothing", async (args, message) => {
  const folder = scratchFolder();
  expect(await inFolder(folder, "simulate", ...args)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(join(folder, "a.svg"))).toBe(false);
});

test("the progress bar appears on a terminal, and only there", async () => {
  const cwd = scratchFolder();
  const args = ["simulate", "--minutes", "0.1", "--out", "a.svg"];
  const command = `node ${join(ROOT, "build/the-bend.js")} ${args.join(" ")}`;
  expect((await execute("script", ["-qec", command, "/dev/null"], { cwd, env: ELECTRON_ENV })).stdout).toContain(
    "100%",
  );
  expect((await inFolder(cwd, ...args)).stderr).not.toContain("%");
});

test("check prints the effective settings, or names each fault", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "good.toml"), "[osc]\nport = 7000\n");
  const { stdout } = await inFolder(folder, "check", "--config", "good.toml", "--preset", "classic");
  expect(JSON.parse(stdout)).toMatchObject({ osc: { port: 7000 }, show: { preset: "classic" } });
  writeFileSync(join(folder, "bad.toml"), "[osc]\nprot = 7000\n");
  expect(await inFolder(folder, "check", "--config", "bad.toml")).toEqual({
    code: 1,
    stdout: "",
    stderr: 'bad.toml:2: "osc.prot" is not a setting. Did you mean osc.port?\n',
  });
});

test("Chromium's switches are left to Electron, and any other unknown option is refused", async () => {
  const folder = scratchFolder();
  const { stdout } = await inFolder(
    folder,
    "--use-angle=gl",
    "check",
    "--remote-debugging-port=0",
    "--preset",
    "classic",
  );
  expect(JSON.parse(stdout)).toMatchObject({ show: { preset: "classic" } });
  expect(await inFolder(folder, "check", "--use-angel=gl")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("unknown option '--use-angel=gl'"),
  });
});

test("with no display, the show says so and names what works", async () => {
  expect(await cli([])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/No display[^]*npm run web[^]*simulate/),
  });
});

test("the built library imports by its name in plain Node", async () => {
  const script = `import { Meander } from "the-bend/river";
    const river = Meander.line({ from: [0, 0], to: [2000, 0], seed: 7, width: 26 });
    river.step(200);
    console.log(river.sinuosity);`;
  const { stdout } = await execute("node", ["--input-type=module", "-e", script], { cwd: ROOT, env: ELECTRON_ENV });
  expect(Number(stdout)).toBeGreaterThan(1.3);
});
