// Files that are cut short, moved away or half copied. None may be taken for an empty one.
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { loadSettings } from "#app/data/settings/load.ts";
import { SettingsFiles } from "#app/data/settings/settings-files.ts";
import { SceneStore } from "#app/wall/simulator/scene-store.ts";
import { sceneOf } from "#core/lesson/scene.ts";
import { Show } from "#core/show/show.ts";
import { FakeClock } from "#support/fake-clock.js";
import { ROOT } from "#support/folders.js";
import { folderWith } from "#support/river-files.js";
import { eventually, servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

const STAFF_CHANGES = { "console.password": "new", "staff.pin": "1234", "hours.daily": "10:00-18:00" };
const KEPT = { console: { password: "new" }, staff: { pin: "1234" }, hours: { daily: "10:00-18:00" } };

async function start(dataDir, services = servicesWith()) {
  const files = new SettingsFiles(services, { dataDir });
  const store = await files.openStore();
  const save = (values) => files.saveConsoleChanges(Object.entries(values));
  await files.settled();
  return { store, save, settled: () => files.settled(), problems: () => services.problems.all.join("\n") };
}

const cutShort = (file) => truncateSync(file, statSync(file).size - 2);
const setAside = (folder, name) =>
  readdirSync(join(folder, "set-aside"), { recursive: true })
    .filter((path) => path.endsWith(name))
    .map((path) => readFileSync(join(folder, "set-aside", path), "utf8"));

test.each([
  ["is damaged", cutShort],
  ["is damaged", (file) => writeFileSync(file, "")],
  ["is damaged", (file) => writeFileSync(file, "[1]")],
  ["is missing", rmSync],
  ["cannot be read", (file) => (rmSync(file), mkdirSync(file))],
])("if console-changes.json %s, its copy is used, and the next change loses nothing (%#)", async (fault, spoil) => {
  const dataDir = folderWith({});
  await (await start(dataDir)).save(STAFF_CHANGES);
  spoil(join(dataDir, "console-changes.json"));
  expect(loadSettings({ dataDir })).toMatchObject({ settings: KEPT, errors: [expect.stringContaining(fault)] });
  const { store, save, problems } = await start(dataDir);
  expect(store.current).toMatchObject(KEPT);
  expect(problems()).toContain(`console-changes.json ${fault}`);
  await save({ "show.pace": 2 });
  expect(loadSettings({ dataDir })).toMatchObject({ settings: { ...KEPT, show: { pace: 2 } }, errors: [] });
});

test("a damaged file with no copy is kept, and staff are told what the show is running without", async () => {
  const text = '{ "staff.pin": { "value": "1234" ';
  const dataDir = folderWith({ "console-changes.json": text });
  const { save, problems } = await start(dataDir);
  await save({ "show.pace": 2 });
  expect(problems()).toMatch(/no good copy, so the show is running without .*passwords/);
  expect(setAside(dataDir, "console-changes.json")).toEqual([text]);
});

test("scenes outlast a file that is cut short, and the next scene that is saved", async () => {
  const folder = folderWith({});
  const { landscape, history } = new Show(settingsWith());
  const scene = sceneOf(landscape, history);
  const first = new SceneStore(servicesWith(), folder);
  first.apply({ name: "one", scene });
  await first.settled();
  cutShort(join(folder, "scenes.json"));
  const services = servicesWith();
  const second = new SceneStore(services, folder);
  second.apply({ name: "two", scene });
  await second.settled();
  expect(services.problems.all).toEqual([expect.stringContaining("scenes.json is damaged")]);
  expect(new SceneStore(servicesWith(), folder).load().map(([name]) => name)).toEqual(["one", "two"]);
  expect(setAside(folder, "scenes.json")).toHaveLength(1);
});

test("a change that could not be written is a problem, and is written when it can be", async () => {
  const dataDir = folderWith({});
  const clock = new FakeClock(0);
  const { save, settled, problems } = await start(dataDir, servicesWith(clock));
  mkdirSync(join(dataDir, "console-changes.json"));
  await expect(save(STAFF_CHANGES)).rejects.toThrow("lasts only until a restart");
  expect(problems()).toContain("cannot be written");
  rmSync(join(dataDir, "console-changes.json"), { recursive: true });
  await clock.advance(30_000, settled);
  expect([problems(), loadSettings({ dataDir }).settings]).toMatchObject(["", KEPT]);
});

test.each([
  ["is missing", (file) => renameSync(file, `${file}~`)],
  ["is empty", (file) => writeFileSync(file, "")],
])(
  "while settings.toml %s, the passwords and staff's changes stay, even over a restart",
  { tags: ["slow"] },
  async (fault, spoil) => {
    const text = '[console]\npassword = "retired"\npresenter_password = "teacher"\n';
    const dataDir = folderWith({ "settings.toml": text });
    const { store, save, problems } = await start(dataDir);
    await save(STAFF_CHANGES);
    spoil(join(dataDir, "settings.toml"));
    await eventually(() => expect(problems()).toMatch(new RegExp(`settings.toml ${fault}[^]*last good`)));
    for (const { current } of [store, (await start(dataDir)).store])
      expect(current).toMatchObject({ ...KEPT, console: { password: "new", presenter_password: "teacher" } });
    writeFileSync(join(dataDir, "settings.toml"), text);
    await eventually(() => expect(problems()).toBe(""));
    expect(store.current).toMatchObject(KEPT);
  },
);

test("neither a set-up nor a file that is half written ends staff's changes", { tags: ["slow"] }, async () => {
  const text = '[show]\npace = 2\n[console]\npassword = "retired"\n';
  const dataDir = folderWith({ "settings.toml": text });
  const { store, save } = await start(dataDir);
  await save({ ...STAFF_CHANGES, "show.preset": "lidar", "story.scale": 2 });
  for (const [edited, show] of [
    [`show.setup = "classroom"\n${text.replace("[show]\npace = 2\n", "")}`, { setup: "classroom" }],
    ["[show]\npace = 3\n", { setup: "gallery", pace: 3 }],
    [text, { pace: 2 }],
  ]) {
    writeFileSync(join(dataDir, "settings.toml"), edited);
    await eventually(() => expect(store.current.show).toMatchObject(show));
    expect(store.current).toMatchObject({ ...KEPT, show: { preset: "lidar" }, story: { scale: 2 } });
  }
});

test("a story file that has been emptied is an error", () => {
  const dataDir = folderWith({ "settings.toml": 'story.file = "ours.toml"', "ours.toml": "" });
  expect(loadSettings({ dataDir }).errors).toEqual([expect.stringContaining("ours.toml is empty")]);
});

const PICTURES = {
  png: PNG.sync.write(new PNG({ width: 64, height: 64 })),
  jpg: readFileSync(join(ROOT, "renderer/console/pictures/night.jpg")),
};
const logoErrors = (name, content) =>
  loadSettings({ dataDir: folderWith({ "settings.toml": `venue.logo = "${name}"`, [name]: content }) }).errors;

test.each(Object.entries(PICTURES))("a .%s that was only partly copied is an error", (type, whole) => {
  const half = whole.subarray(0, whole.length >> 1);
  expect(logoErrors(`logo.${type}`, whole)).toEqual([]);
  // Some tools make the file its full size first.
  for (const bytes of [half, Buffer.concat([half], whole.length)])
    expect(logoErrors(`logo.${type}`, bytes)).toEqual([expect.stringContaining("only partly copied")]);
});

test("a logo that a browser would not draw is an error, and one with entities of its own is not", () => {
  const svg = (text, namespace = "http://www.w3.org/2000/svg") =>
    `<svg xmlns="${namespace}"><text>${text}</text></svg>`;
  for (const broken of [svg("Arts & Crafts"), svg("a").slice(0, -3), "<svg><text>a</text></svg>"])
    expect(logoErrors("logo.svg", broken)).toEqual([expect.stringContaining("is not a valid SVG")]);
  const doctype = '<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg">]>';
  expect(logoErrors("logo.svg", doctype + svg("Arts &amp; Crafts", "&ns_svg;"))).toEqual([]);
});
