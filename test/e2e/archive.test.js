import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ALL_FORMATS, BufferSource, Input } from "mediabunny";
import { expect, test } from "vitest";
import { makeBackup } from "#app/data/archive/backups.ts";
import { summarise } from "#app/data/archive/console-queries.ts";
import { PALETTES } from "#config/look-colours.ts";
import { cli, execute, launchShow, launchSmall } from "#support/app.js";
import { batchesOf, fill, OPENING_DAY, read } from "#support/archive.js";
import { pidOf } from "#support/faults.js";
import { scratchFolder } from "#support/folders.js";
import { killRepeatedly } from "#support/kills.js";
import { message } from "#support/osc.js";
import { Picture } from "#support/pixels.js";

const BATCHES = [...batchesOf(130)];

function archived() {
  const folder = scratchFolder();
  fill(folder, BATCHES);
  const run = (...args) => cli([...args, "--data-dir", folder], { cwd: folder, env: { TZ: "Asia/Tokyo" } });
  return { folder, run, file: (name) => readFileSync(join(folder, name)) };
}

const problemsOf = async (show) => (await show.status()).problems.join("\n");

test("each kill leaves an archive that verifies, and a river that resumes", { tags: ["slow"] }, async () => {
  expect(await killRepeatedly(3)).toBeLessThanOrEqual(10);
});

test("a quit waits for the batch that is being written, and logs no fault", { tags: ["slow"] }, async () => {
  const show = await launchSmall();
  await show.runFor(330);
  const pid = await pidOf(show, "Archive");
  process.kill(pid, "SIGSTOP");
  const { tick } = await show.status();
  await show.runFor(330);
  const ended = once(show.app.process(), "exit");
  await fetch(`${show.url}/api/quit`, { method: "POST" });
  await expect.poll(() => show.page("simulator")).toBeUndefined();
  process.kill(pid, "SIGCONT");
  await ended;
  expect(read(show.folder, (archive) => archive.end.tick)).toBeGreaterThan(tick);
  expect(readFileSync(join(show.folder, "logs", "the-bend.log"), "utf8")).not.toMatch(/cannot be written/);
});

test("touches in the last moments before a quit reach the archive", async () => {
  const show = await launchSmall();
  for (let i = 0; i < 20; i++) await show.send(message("/bend/perturb", "ff", i / 20, i % 2 ? 0.2 : 0.8));
  await expect.poll(async () => (await show.status()).perturbations.osc).toBe(20);
  await show.close();
  expect(read(show.folder, summarise).hours.reduce((sum, { osc }) => sum + osc, 0)).toBe(20);
});

test(
  "a quit stops an export, and leaves the whole run in archive.sqlite, with the look that it had",
  { tags: ["slow"] },
  async () => {
    const { folder, run, file } = archived();
    const show = await launchSmall({ folder, args: ["--setup", "table"], settings: { "sound.enabled": false } });
    await show.runFor(120);
    const commandLine = (pid) => readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "");
    const exporters = async () =>
      (await Promise.all(readdirSync("/proc").map(commandLine))).filter(
        (line) => line.includes(folder) && line.includes("--out="),
      );
    fetch(`${show.url}/api/export/webm?seconds=600`).catch(() => {});
    await expect.poll(exporters).not.toEqual([]);
    const { tick } = await show.status();
    const ended = once(show.app.process(), "exit");
    await fetch(`${show.url}/api/quit`, { method: "POST" });
    await ended;
    expect(await exporters()).toEqual([]);

    const copy = scratchFolder();
    writeFileSync(join(copy, "archive.sqlite"), file("archive.sqlite"));
    expect(read(copy, (archive) => archive.end.tick)).toBeGreaterThanOrEqual(tick);

    const groundOf = async (...args) => {
      await run("export", "--out", "a.svg", ...args);
      return /<rect [^>]*fill="(#\w+)"/.exec(file("a.svg").toString())[1];
    };
    const earlier = ["--at", new Date(OPENING_DAY + 100_000).toISOString()];
    expect([await groundOf(), await groundOf(...earlier), await groundOf("--preset", "survey")]).toEqual(
      [PALETTES.aerial, PALETTES.night, PALETTES.survey].map(({ ground }) => ground),
    );
  },
);

test("commands read and write dates in hours.time_zone, and say plainly that a disk is full", async () => {
  const { folder, run } = archived();
  const honolulu = ["--set", "hours.time_zone=Pacific/Honolulu"];
  expect((await run("export", "--at", "2027-03-20", "--out", "a.svg", ...honolulu)).stderr).toMatch(
    /Wrote a.svg: 2027-03-20T23:00:01-10:00/,
  );
  symlinkSync("/dev/full", join(folder, "full.svg.partial"));
  expect((await run("export", "--out", "full.svg")).stderr).toBe("full.svg cannot be written: the disk is full.\n");
});

test(
  "after a restart the screen shows the same river on the same floodplain, as does a print made meanwhile",
  { tags: ["slow"] },
  async () => {
    const { folder, run, file } = archived();
    const settings = { "look.grain": 0, "show.captions": false, "show.pace": 0.1, "idle.enabled": false };
    await run("export", "--out", "before.png", "--width", "960", "--set", "look.grain=0");
    const before = new Picture(file("before.png"));
    const show = await launchShow({ folder, settings, paused: true });
    await expect.poll(async () => (await show.picture()).difference(before)).toBeLessThan(2.5);
    await show.send(message("/bend/pause", "i", 0));

    expect(await run("archive", "backup", "copy.sqlite")).toMatchObject({ code: 0 });
    expect(await run("archive", "verify", "copy.sqlite")).toMatchObject({ code: 0, stdout: "copy.sqlite is sound.\n" });
    expect((await run("archive", "restore", "copy.sqlite")).stderr).toMatch(/a show is running/);

    await show.send(message("/bend/replay"));
    await expect.poll(async () => (await show.status()).replaying).toBe(true);
    await expect.poll(async () => (await show.picture()).difference(before)).toBeGreaterThan(10);
    await show.page("view").mouse.click(5, 5);
    // Left alone, the replay would last 40 s.
    await expect.poll(async () => (await show.status()).replaying, { timeout: 10_000 }).toBe(false);
    await show.send(message("/bend/preset", "s", "survey"));
    await expect.poll(() => show.page("view").locator("#map-key canvas").count()).toBe(2);
  },
);

test(
  "a folder that cannot be written and a full disk are reported, and nothing is lost when they clear",
  { tags: ["slow"] },
  async () => {
    const blocker = join(scratchFolder(), "not-a-folder");
    writeFileSync(blocker, "");
    const folder = join(blocker, "data");
    const show = await launchSmall({ folder });
    await expect.poll(() => problemsOf(show)).toMatch(/archive.*cannot be written/);
    await show.runFor(320);
    rmSync(blocker);
    await expect.poll(() => problemsOf(show)).not.toMatch(/archive/);

    const { pid } = await show.app.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === "Archive"));
    await execute("prlimit", [`--pid=${pid}`, "--fsize=1:"]);
    await expect.poll(() => problemsOf(show)).toMatch(/archive.*cannot be written/);
    await execute("prlimit", [`--pid=${pid}`, "--fsize=unlimited:"]);
    await expect.poll(() => problemsOf(show)).not.toMatch(/archive/);
    const seconds = () =>
      read(folder, (archive) =>
        [...archive.records(0, Infinity)].flatMap(({ kind, tick }) =>
          kind === "scar" && tick % 60 === 0 ? tick / 60 : [],
        ),
      );
    await expect.poll(() => seconds().length).toBeGreaterThanOrEqual(20);
    expect(seconds().every((second, i) => second === i + 1)).toBe(true);
  },
);

test("simulate carries on an archive, and restore keeps the one that it replaces", { tags: ["slow"] }, async () => {
  const { folder, run } = archived();
  const info = async () => JSON.parse((await run("archive", "info")).stdout);
  await run("archive", "backup", "copy.sqlite");
  expect((await run("archive", "backup", "copy.sqlite")).stderr).toMatch(/exists already/);
  await run("simulate", "--minutes", "0.2", "--out", "a.svg");
  await makeBackup(folder, OPENING_DAY);
  expect(await info()).toMatchObject({
    format: 3,
    seconds: 142,
    from: "2027-03-21T18:00:01+09:00",
    touches: { touch: 6 },
  });
  expect(await run("archive", "restore", "a.svg")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/a.svg is damaged/),
  });
  expect(await run("archive", "restore", "copy.sqlite")).toMatchObject({ code: 0 });
  expect((await info()).seconds).toBe(130);
  expect(await run("archive", "verify")).toMatchObject({ code: 0 });
  expect(readdirSync(join(folder, "set-aside")).length).toBe(1);
});

test("a print made of tiles has no seams", async () => {
  const { run, file } = archived();
  expect(
    await run("export", "--out", "a.png", "--width", "2400", "--preset", "lidar", "--set", "look.grain=0"),
  ).toMatchObject({ code: 0 });
  const print = new Picture(file("a.png"));
  expect([print.width, print.height]).toEqual([2400, 1350]);
  const stepAt = (x) =>
    Array.from({ length: 1350 }, (_, y) => Math.abs(print.at(x, y)[2] - print.at(x - 1, y)[2])).reduce((a, b) => a + b);
  expect(stepAt(1200)).toBeLessThan(1.15 * Math.max(stepAt(1198), stepAt(1202)));
});

test("a print's legend is in the show's language", async () => {
  const { run, file } = archived();
  const survey = ["export", "--width", "640", "--preset", "survey"];
  await run(...survey, "--out", "en.png");
  await run(...survey, "--out", "ja.png", "--set", "story.language=ja");
  const english = new Picture(file("en.png"));
  const rows = new Picture(file("ja.png"))
    .where((pixel, x, y) => String(pixel) !== String(english.at(x, y)))
    .map(([, y]) => y);
  expect(rows.length).toBeGreaterThan(50);
  expect(rows.length / english.width).toBeLessThan(0.1 * english.height);
});

test("a period is exported as lines, layers and a film, in local time", async () => {
  const { run, file } = archived();
  const period = ["--since", "2027-03-21 18:01:00", "--until", "2027-03-21T09:01:59Z"];
  await run("export", ...period, "--out", "a.jsonl");
  const samples = String(file("a.jsonl"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(samples[0]).toMatchObject({ seconds: 0, width: 1, time: "2027-03-21T09:01:00.000Z" });
  expect(samples.at(-1).time).toMatch(/09:01:59/);
  expect(samples.flatMap(({ cuts }) => cuts).length).toBe(samples.at(-1).cutoffs - samples[0].cutoffs);
  expect(samples.flatMap(({ lakes }) => lakes).length).toBeGreaterThan(2);

  await run("export", ...period, "--out", "a.svg");
  const layers = String(file("a.svg")).split("<g ").slice(2);
  expect(layers.map((layer) => [/id="(\w+)"/.exec(layer)[1], layer.includes("<polyline")])).toEqual([
    ["scars", true],
    ["lakes", true],
    ["river", true],
  ]);

  await run("export", ...period, "--out", "a.webm", "--width", "320");
  const film = new Input({ source: new BufferSource(file("a.webm")), formats: ALL_FORMATS });
  expect(await film.computeDuration()).toBeCloseTo(2, 0);
  expect(await film.getPrimaryVideoTrack()).toMatchObject({ codec: "vp9", displayWidth: 320, displayHeight: 180 });
});

test.each(["a.png", "a.webm"])(
  "%s is refused, not left blank, if the graphics stop part-way",
  { tags: ["slow"] },
  async (name) => {
    const { folder, run } = archived();
    const exported = run("export", "--out", name, "--width", name === "a.png" ? "12000" : "3840");
    // Its GPU process is the one in this folder with a compositor, and 3 s of CPU mean that it is drawing.
    const busyGpu = () =>
      readdirSync("/proc").find((pid) => {
        try {
          const about = (file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
          if (readlinkSync(`/proc/${pid}/cwd`) !== folder) return false;
          const drawing = readdirSync(`/proc/${pid}/task`).some((task) => /Viz/.test(about(`task/${task}/comm`)));
          return drawing && Number(about("stat").split(") ")[1].split(" ")[11]) > 300;
        } catch {
          return false;
        }
      });
    await expect.poll(busyGpu).toBeDefined();
    process.kill(Number(busyGpu()), "SIGKILL");
    expect(await exported).toMatchObject({ code: 1, stderr: expect.stringMatching(/graphics driver stopped/) });
    expect(readdirSync(folder)).not.toContain(name);
  },
);

test.each([
  [["--at", "2027-03-22"], /nothing at 2027-03-22. It holds 2027-03-21T18:00:01\+09:00 to 2027-03-21T18:02:10\+09:00/],
  [["--since", "2020-01-01", "--until", "2020-02-01"], /nothing in that period. It holds 2027/],
  [["--since", "2027-03-22", "--until", "2027-03-21"], /is later than/],
  [["--width", "50000"], /--width can be at most 21845/],
])("export %j says what is wrong", async (args, reason) => {
  expect(await archived().run("export", "--out", "a.png", ...args)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(reason),
  });
});
