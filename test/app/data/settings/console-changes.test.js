import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "#app/data/settings/load.ts";
import { SettingsFiles } from "#app/data/settings/settings-files.ts";
import { linesToTell } from "#config/story.ts";
import { scratchFolder } from "#support/folders.js";
import { servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

async function open(file, options = {}) {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, "settings.toml"), file);
  const files = new SettingsFiles(servicesWith(), { dataDir, ...options });
  const store = await files.openStore();
  const save = async (values) => files.saveConsoleChanges(store.checkForConsole(Object.entries(values)));
  return { dataDir, files, store, save };
}

test("a set-up chosen on the console fills in only what nobody has set, and ends no other change", async () => {
  const { dataDir, files, store, save } = await open('[show]\nsetup = "classroom"\n[story]\nscale = 2');
  await save({ "show.preset": "lidar" });
  await save({ "show.setup": "table" });
  for (const settings of [store.current, loadSettings({ dataDir }).settings])
    expect(settings).toMatchObject({
      show: { setup: "table", preset: "lidar", tools: true, loop_minutes: 10 },
      story: { scale: 2 },
    });
  await files.revertConsoleChanges(["show.setup"]);
  expect(store.current.show).toMatchObject({ setup: "classroom", preset: "lidar", tools: false, loop_minutes: 0 });
});

test("a set-up on the command line cannot be changed", async () => {
  const { store, save } = await open("", { setup: "table" });
  await expect(save({ "show.setup": "gallery" })).rejects.toThrow("command line");
  expect(store.current.show.setup).toBe("table");
});

test("several changes are taken together or not at all, and a controller may make none of staff's", async () => {
  const { store, save } = await open("");
  await expect(save({ "hours.daily": "10-17", "hours.monday": "soon" })).rejects.toThrow("hours.monday must be");
  await expect(save({ "hours.on_open": "reboot" })).rejects.toThrow("only be changed in the settings file.");
  await expect(save({ "console.host": "0.0.0.0" })).rejects.toThrow("needs console.password");
  for (const [name, value] of Object.entries({
    "hours.daily": "closed",
    "console.password": "x",
    "show.setup": "table",
  }))
    expect(() => store.setLive(name, value)).toThrow("or on the console");
  expect(store.current.hours.daily).toBe("00:00-24:00");
});

test("a change that cannot be saved still applies, and says so", async () => {
  const { dataDir, store, save } = await open("");
  mkdirSync(join(dataDir, "console-changes.json"));
  await expect(save({ "hours.daily": "closed" })).rejects.toThrow("lasts only until a restart");
  expect(store.current.hours.daily).toBe("closed");
});

test("a reworded caption applies only where the story still has the wording that it replaced", () => {
  const edits = [{ name: "straight", language: "en", was: "A river begins as a straight line.", text: "Ours." }];
  const first = (changes) => linesToTell(settingsWith({ "story.edits": edits, ...changes }).story)[0];
  expect(first()).toMatchObject({ en: "Ours.", de: "Ein Fluss beginnt als gerade Linie." });
  expect(first({ "story.lines": [{ name: "straight", when: "opening", en: "From the file." }] }).en).toBe(
    "From the file.",
  );
});

test("the console never leaves a presenter's password without one of its own", async () => {
  const { save } = await open("");
  await expect(save({ "console.presenter_password": "otter" })).rejects.toThrow("needs console.password");
  await save({ "console.presenter_password": "otter", "console.password": "heron" });
  await expect(save({ "console.password": "" })).rejects.toThrow("needs console.password");
});

test("a follower refuses what its leader would overwrite", async () => {
  const { store, save } = await open('cluster.role = "follower"');
  for (const change of [{ "show.preset": "lidar" }, { "hours.daily": "closed" }, { "sound.enabled": true }])
    await expect(save(change)).rejects.toThrow("on the leader's console");
  await save({ "display.mode": "span" });
  expect(store.current.display.mode).toBe("span");
});
