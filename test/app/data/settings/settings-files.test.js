import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test, vi } from "vitest";
import { CourseCache, startCourseWorker } from "#app/data/centerline/course-cache.ts";
import { loadSettings } from "#app/data/settings/load.ts";
import { SettingsFiles } from "#app/data/settings/settings-files.ts";
import { SYSTEM_CLOCK } from "#app/system/time/clock.ts";
import { riverChoiceSchema } from "#config/river-settings.ts";
import { Show } from "#core/show/show.ts";
import { ROOT, scratchFolder } from "#support/folders.js";
import { servicesWith } from "#support/services.js";
import { folderWith } from "#support/river-files.js";
import { trace } from "#support/shapes.js";

const RIVER = trace(2000, (t) => `${Math.round(60_000 * t)},${Math.round(500 * Math.sin(90 * t))}`).join("\n");

test(
  "a centreline is read off the main thread, only when it or its settings change, and survives its file going missing",
  { tags: ["slow"] },
  async () => {
    const dataDir = scratchFolder();
    const save = (rest) => writeFileSync(join(dataDir, "settings.toml"), `[river]\ncenterline = "r.csv"\n${rest}`);
    writeFileSync(join(dataDir, "r.csv"), RIVER);
    save("width_m = 100");
    let reads = 0;
    const courses = new CourseCache(SYSTEM_CLOCK, (request) => {
      reads++;
      return startCourseWorker(join(ROOT, "dist/app/centerline.js"), request);
    });
    const { clock, problems } = servicesWith();
    const files = new SettingsFiles({ clock, problems }, { dataDir }, courses);
    const store = await files.openStore();
    const { length } = store.current.river.course;
    expect(length).toBeGreaterThan(1000);

    await files.saveConsoleChange("show.pace", 2);
    save("width_m = 100\nswell = 0");
    await vi.waitFor(() => expect(store.current.river.swell).toBe(0), 10_000);
    expect([reads, store.current.show.pace]).toEqual([1, 2]);

    rmSync(join(dataDir, "r.csv"));
    await vi.waitFor(() => expect(problems.all.join()).toMatch(/r.csv cannot be read[^]*last good/), 10_000);
    expect([reads, store.current.river.course.length]).toEqual([2, length]);
  },
);

function openFiles(dataDir, set) {
  const courses = new CourseCache(SYSTEM_CLOCK, (job) => startCourseWorker(join(ROOT, "dist/app/centerline.js"), job));
  return new SettingsFiles(servicesWith(), { dataDir, set }, courses);
}

test("the places and a picture's world file are watched too, even before they exist", { tags: ["slow"] }, async () => {
  const dataDir = folderWith({
    "r.csv": RIVER,
    "map.png": PNG.sync.write(new PNG({ width: 10, height: 10 })),
    "settings.toml": '[river]\ncenterline = "r.csv"\nplaces = "places.csv"\npicture = "map.png"',
  });
  const store = await openFiles(dataDir).openStore();
  expect([store.current.river.course.length > 0, store.current.river.map.picture]).toEqual([true, undefined]);
  writeFileSync(join(dataDir, "places.csv"), "name,x,y\nMill,30000,0");
  await vi.waitFor(() => expect(store.current.river.map.places).toHaveLength(1), 20_000);
  writeFileSync(join(dataDir, "map.pgw"), "1000\n0\n0\n-1000\n25000\n5000");
  await vi.waitFor(() => expect(store.current.river.map.picture?.corners).toHaveLength(3), 20_000);
});

test(
  "the console's river lasts until the file names another, and never overrules the command line",
  { tags: ["slow"] },
  async () => {
    const toml = (file) => `[river]\ncenterline = "${file}"\nwidth_m = 100`;
    const dataDir = folderWith({ "a.csv": RIVER, "b.csv": RIVER, "c.csv": RIVER, "settings.toml": toml("a.csv") });
    const choice = riverChoiceSchema.parse({ name: "Ours", width_m: 80 });
    const files = openFiles(dataDir);
    const store = await files.openStore();
    await files.saveRiver(join(dataDir, "b.csv"), choice);
    expect(store.current.river).toMatchObject({ centerline: "b.csv", map: { name: "Ours", widthMetres: 80 } });
    writeFileSync(join(dataDir, "settings.toml"), toml("c.csv"));
    await vi.waitFor(() => expect(store.current.river.map).toMatchObject({ name: "", widthMetres: 100 }), 20_000);
    expect(files.changedOnConsole).toEqual([]);

    const fixed = openFiles(dataDir, ["river.width_m=90"]);
    await fixed.openStore();
    await expect(fixed.saveRiver(join(dataDir, "b.csv"), choice)).rejects.toThrow(/--set river.width_m/);
  },
);

test(
  "a console's change that an edit of the file has ended stays ended when the edit is undone",
  { tags: ["slow"] },
  async () => {
    const dataDir = scratchFolder();
    const files = new SettingsFiles(servicesWith(), { dataDir });
    const store = await files.openStore();
    await files.saveConsoleChange("console.password", "forgotten");
    for (const [text, password] of [
      ['[console]\npassword = "new"', "new"],
      ["# none", ""],
    ]) {
      writeFileSync(join(dataDir, "settings.toml"), text);
      await vi.waitFor(() => expect(store.current.console.password).toBe(password), 10_000);
    }
  },
);

test("a centreline whose reading crashed is read again", async () => {
  const results = [() => Promise.reject(new Error("it crashed")), () => Promise.resolve({ errors: [] })];
  const courses = new CourseCache(SYSTEM_CLOCK, () => ({ result: results.shift()(), stop() {} }));
  const { river } = loadSettings({ dataDir: scratchFolder(), set: ["river.centerline=r.csv"] });
  expect((await courses.read(river)).errors[0].message).toMatch(/it crashed/);
  expect((await courses.read(river)).errors).toEqual([]);
});

test(
  "a river that was put on the wall from the console is the same river after a restart",
  { tags: ["slow"] },
  async () => {
    const dataDir = folderWith({ "b.csv": RIVER });
    const files = openFiles(dataDir);
    const store = await files.openStore();
    await files.saveRiver(join(dataDir, "b.csv"), riverChoiceSchema.parse({ width_m: 80, year: 2017 }));
    const show = new Show(store.current);
    while (show.landscape.years === 0) show.step();
    const from = { tick: show.tick, time: 0, history: show.history, checkpoint: show.save() };
    expect(new Show((await openFiles(dataDir).openStore()).current, 16 / 9, from).landscape.years).toBe(
      show.landscape.years,
    );
  },
);

test("the console can name no programme file but the settings file's own", async () => {
  const dataDir = folderWith({
    "settings.toml": '[show]\nprogramme = "ours.toml"',
    "ours.toml": '[[programme]]\nname = "ours"\n[[programme.cue]]\nat = 0\ndo = ["/bend/preset aerial"]',
    "private.toml": "a secret",
  });
  const files = openFiles(dataDir);
  const store = await files.openStore();
  await expect(files.saveConsoleChange("show.programme", "private.toml")).rejects.toThrow(/built-in programme/);
  for (const name of ["still", "none", "ours.toml"]) {
    await files.saveConsoleChange("show.programme", name);
    expect(store.current.show.programme).toBe(name);
  }
});
