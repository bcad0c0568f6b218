// Data folders that the second release wrote, with the seed "test". The figures are those that it read back itself.
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launchSmall } from "#support/app.js";
import { read } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";

function copyOf(name) {
  const folder = scratchFolder();
  cpSync(join(import.meta.dirname, "samples", `second-release-${name}`), folder, { recursive: true });
  return folder;
}

async function expectCarriesOn(folder, { tick, years }) {
  const startTick = ({ tick: last, checkpoint }) => last - checkpoint.landscape.run.age;
  const began = startTick(read(folder, (archive) => archive.resumeState()));
  const show = await launchSmall({ folder });
  const api = async (path) => (await fetch(`${show.url}/api/${path}`)).json();
  await show.runFor(60);
  const status = await show.status();
  expect([status.tick > tick, status.years > years, status.preset]).toEqual([true, true, "survey"]);
  expect((await api("settings")).changed).toEqual(["show.preset", "staff.pin", "story.scale", "story.edits"]);
  expect((await api("captions"))[0].texts.en).toBe("Our own first line.");
  const { savedScenes } = (await api("presenter/status")).lesson;
  await show.close();
  const { checkpoint, history, ...end } = read(folder, (archive) => archive.resumeState());
  expect(startTick({ ...end, checkpoint })).toBe(began);
  return { savedScenes, history, problems: status.problems.filter((problem) => !problem.includes("in software")) };
}

test("a table carries on with its river, towns, scene and console changes", async () => {
  const folder = copyOf("table");
  // The changelog's step for a table that has reworded the general story.
  appendFileSync(join(folder, "settings.toml"), '[story]\naudience = "general"');
  const { savedScenes, history, problems } = await expectCarriesOn(folder, { tick: 2903, years: 956.9 });
  expect([savedScenes, problems]).toEqual([["Year five"], []]);
  const { towns, earthworks } = history.structuresAt(2940);
  expect([towns.map(({ name }) => name), earthworks.length > 0]).toEqual([
    ["Birch", "Maple", "Crane", "Aspen", "Willow"],
    true,
  ]);
});

test("a real river carries on, even if the settings file is broken at the upgrade", async () => {
  const folder = copyOf("real-river");
  appendFileSync(join(folder, "settings.toml"), "[show");
  const { history, problems } = await expectCarriesOn(folder, { tick: 672, years: 10.5 });
  expect([history.realRiver.lastYear, problems]).toEqual([2017, [expect.stringContaining("last good settings")]]);
});
