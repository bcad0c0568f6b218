import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packNumbers, unpackNumbers } from "../../../app/archive/codec.ts";
import { archiveIn, backUp, backupsIn } from "../../../app/archive/files.ts";
import { migrate, MIGRATIONS, pragma } from "../../../app/archive/format.ts";
import { bytesUsed, thin } from "../../../app/archive/thinning.ts";
import { verify } from "../../../app/archive/verify.ts";
import { CHECKPOINTS, Writer } from "../../../app/archive/writer.ts";
import { clipsOf } from "../../../app/export/clips.ts";
import { lastWindow, periodOf } from "../../../app/export/period.ts";
import { Past } from "../../../renderer/show/past.ts";
import { Show } from "../../../renderer/show/show.ts";
import { batchesOf, fill, keeperOf, longShow, OPENING_DAY, read } from "../../support/archive.js";
import { scratchFolder } from "../../support/folders.js";
import { settingsWith } from "../../support/settings.js";

const BATCHES = [...batchesOf(90)];
const STRATA = BATCHES.flatMap(({ strata }) => strata);
const everything = (archive) => [...archive.strata(-1, Infinity)];

function filled(batches = BATCHES) {
  const folder = scratchFolder();
  fill(folder, batches);
  return folder;
}

function scribble(file, at, length = 200) {
  writeFileSync(file, readFileSync(file).fill(0x55, at, at + length));
}

test.each([
  [Int16Array, fc.int16Array()],
  [Uint32Array, fc.uint32Array()],
])("any %o is packed and unpacked unchanged", (Kind, arrays) => {
  fc.assert(
    fc.property(arrays, (values) => {
      expect(unpackNumbers(packNumbers(values), Kind)).toEqual(values);
    }),
    { seed: 1 },
  );
});

test("what is written is what is read, in under two bytes a point", () => {
  read(filled(), (archive) => {
    expect(everything(archive)).toEqual(STRATA);
    const cutoffs = BATCHES.flatMap((batch) => batch.cutoffs);
    expect(cutoffs.length).toBeGreaterThan(3);
    expect([...archive.cutoffs(0, Infinity)]).toMatchObject(
      cutoffs.map((one) => ({
        ...one,
        at: one.at.map((v) => expect.closeTo(v, 2)),
        length: expect.closeTo(one.length, 2),
      })),
    );
    expect(archive.row("SELECT sum(touch) AS touches, sum(ticks) AS ticks FROM hours")).toEqual({
      touches: 4,
      ticks: 5400,
    });
    expect(archive.row("SELECT count(*) AS count FROM checkpoints").count).toBe(CHECKPOINTS);
    expect(archive.resumption().checkpoint).toEqual(JSON.parse(JSON.stringify(BATCHES.at(-1).checkpoint)));
    expect(archive.resumption(2).checkpoint.age).toBe(80 * 60);
    const points = STRATA.reduce((sum, stratum) => sum + stratum.points.length / 3, 0);
    expect(archive.row("SELECT sum(length(points)) AS bytes FROM strata").bytes / points).toBeLessThan(2);
  });
});

test("deep time from the archive is the deep time that the show had", () => {
  const batches = [...longShow(0.05)];
  const lived = new Past();
  for (const { strata } of batches) lived.add(strata);
  expect(read(filled(batches), (archive) => archive.resumption().past.deep)).toEqual(lived.deep);
});

test("a batch sent twice is kept once", () => {
  expect(read(filled([BATCHES[0], ...BATCHES]), everything)).toEqual(STRATA);
});

test("a show that had to start without its archive is added after what was there", () => {
  const folder = filled();
  fill(folder, batchesOf(10, { start: OPENING_DAY - 1e9 }));
  verify(archiveIn(folder));
  const strata = read(folder, everything);
  expect(strata.slice(0, STRATA.length)).toEqual(STRATA);
  expect(strata.length).toBeGreaterThanOrEqual(STRATA.length + 10);
});

test("thinning keeps the last 48 hours whole, every cutoff, and evenly spread runs from every day", () => {
  const archive = Writer.open(archiveIn(scratchFolder()));
  archive.database.exec("PRAGMA synchronous = OFF");
  for (const batch of longShow(6)) archive.append(batch);
  const share = 0.5 * bytesUsed(archive);
  expect(thin(archive, share, Infinity)).toBe(true);
  expect(bytesUsed(archive)).toBeLessThanOrEqual(share);
  expect(pragma(archive.database, "freelist_count")).toBe(0);

  const runs = archive.runsBetween(0, Infinity);
  expect(runs.filter((run) => run >= 4 * 144).length).toBe(2 * 144);
  const gaps = runs.slice(1).flatMap((run, i) => (run < 4 * 144 - 8 ? run - runs[i] : []));
  expect(Math.min(...gaps)).toBeGreaterThan(1);
  expect(Math.max(...gaps)).toBeLessThanOrEqual(2 * Math.min(...gaps));

  expect(thin(archive, 0, Infinity)).toBe(false);
  expect([...archive.cutoffs(0, Infinity)].length).toBe(6 * 144);
  for (let day = 22; day <= 26; day++) {
    const { last } = lastWindow(archive, periodOf(archive, { at: `2027-03-${day}` }));
    expect(new Date(last.time).getDate()).toBe(day);
    expect(archive.pastAt(last.tick).strata.length).toBeGreaterThanOrEqual(3);
  }
  const clips = clipsOf(archive, periodOf(archive, {}), 20);
  expect(clips.length).toBe(8);
  for (const [from, to] of clips) expect([...archive.strata(from, to)].length).toBeGreaterThan(0);
  archive.close();
});

test.each([
  ["its header", 0],
  ["its tables", 16_384, 120_000],
])("with %s damaged, an archive is set aside and the latest good backup is used", (_, ...place) => {
  const folder = filled(BATCHES.slice(0, 6));
  backUp(folder);
  fill(folder, BATCHES.slice(6, 9));
  backUp(folder);
  fill(folder, BATCHES.slice(9));
  scribble(backupsIn(folder)[0], 0);
  scribble(archiveIn(folder), ...place);
  const damaged = readFileSync(archiveIn(folder));

  const keeper = keeperOf(folder);
  expect(keeper.resume(0).tick).toBe(BATCHES[5].tick);
  keeper.close();
  expect(keeper.problems.damage).toMatch(/damaged.*set-aside.*archive-1-.*has taken its place/);
  const [shelf] = readdirSync(join(folder, "set-aside"));
  expect(readFileSync(archiveIn(join(folder, "set-aside", shelf))).equals(damaged)).toBe(true);
});

test("one flipped bit in a scar fails verification, and costs no good backup", () => {
  const folder = filled();
  for (let i = 0; i < 3; i++) backUp(folder);
  const backups = backupsIn(folder);
  expect(backups.map((file) => /archive-(\d)/.exec(file)[1])).toEqual(["3", "2"]);
  const bytes = readFileSync(archiveIn(folder));
  bytes[bytes.indexOf(packNumbers(STRATA[70].points)) + 100] ^= 4;
  writeFileSync(archiveIn(folder), bytes);
  expect(() => backUp(folder)).toThrow(/cannot be unpacked/);
  expect(backupsIn(folder)).toEqual(backups);
});

test("an archive from a newer version is refused untouched", () => {
  const folder = filled();
  const database = new DatabaseSync(archiveIn(folder));
  database.exec(`PRAGMA user_version = ${MIGRATIONS.length + 1}`);
  database.close();
  const before = readFileSync(archiveIn(folder));
  const keeper = keeperOf(folder);
  expect(() => keeper.append(BATCHES[0])).toThrow(/newer version/);
  keeper.close();
  expect(readFileSync(archiveIn(folder)).equals(before)).toBe(true);
});

test("a migration is applied whole or not at all", () => {
  const database = new DatabaseSync(archiveIn(filled()));
  const next = "ALTER TABLE hours ADD COLUMN keys INTEGER";
  expect(() => migrate(database, [...MIGRATIONS, next, "NONSENSE"])).toThrow(/syntax/);
  expect(pragma(database, "user_version")).toBe(MIGRATIONS.length);
  migrate(database, [...MIGRATIONS, next]);
  expect(database.prepare("SELECT keys, ticks FROM hours").get()).toEqual({ keys: null, ticks: 5400 });
  database.close();
});

test("only one writer has a folder at a time", () => {
  const folder = filled();
  const [first, second] = [keeperOf(folder), keeperOf(folder)];
  first.resume(0);
  expect(() => second.resume(0)).toThrow(/a show is running/);
  first.close();
  expect(second.resume(0).tick).toBe(5400);
  second.close();
});

test.each(MIGRATIONS.map((_, i) => i + 1))("the sample of format %i opens whole, and its river runs on", (version) => {
  const folder = scratchFolder();
  const sample = (ending) => join(import.meta.dirname, "samples", `format-${version}.${ending}`);
  copyFileSync(sample("sqlite"), archiveIn(folder));
  const keeper = keeperOf(folder);
  const from = keeper.resume(0);
  keeper.close();
  verify(archiveIn(folder));
  const show = new Show(settingsWith({ "show.seed": from.checkpoint.seed }), 16 / 9, from);
  const sum = (values) => values.reduce((total, value) => total + Math.abs(value), 0);
  const found = read(folder, (archive) => ({
    tick: show.tick,
    born: show.born,
    strata: everything(archive).length,
    geometry: sum(everything(archive).map(({ points }) => sum(points))),
    deepTime: sum(from.past.deep.counts),
    cutoffs: [...archive.cutoffs(0, Infinity)].length,
    river: Math.round(sum(show.river.centerline.flat())),
  }));
  expect(found).toEqual(JSON.parse(readFileSync(sample("json"), "utf8")));
  for (let i = 0; i < 120; i++) show.step();
  expect(show.sinuosity).toBeGreaterThan(1.5);
});
