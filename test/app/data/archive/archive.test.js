import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { summarise } from "#app/data/archive/console-queries.ts";
import { archivePath, storedFormat } from "#app/data/archive/files.ts";
import { migrate, MIGRATIONS, PARTITION_TICKS } from "#app/data/archive/format.ts";
import { pragma } from "#app/data/archive/sqlite.ts";
import { bytesUsed, thinArchive } from "#app/data/archive/disk-budget.ts";
import { verifyArchive } from "#app/data/archive/verify.ts";
import { ArchiveWriter, CHECKPOINTS_KEPT } from "#app/data/archive/writer.ts";
import { decode, encode, packNumbers, unpackNumbers } from "#app/data/codec.ts";
import { chooseClips } from "#app/data/export/clips.ts";
import { findPeriod, floodplainPeriod } from "#app/data/export/period.ts";
import { groundOf } from "#core/ground/keyframe.ts";
import { GroundFiller } from "#core/history/ground-from-lines.ts";
import { FLOODPLAIN_MEMORY, RecentHistory } from "#core/history/recent-history.ts";
import { isLine } from "#core/history/records.ts";
import { Show } from "#core/show/show.ts";
import { batchesOf, fill, longShow, OPENING_DAY, read, storeFor } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { settingsWith } from "#support/settings.js";

const BATCHES = [...batchesOf(90)];
const RECORDS = BATCHES.flatMap(({ records }) => records);
const everything = (archive) => [...archive.records(-1, Infinity)];

function filled(batches = BATCHES) {
  const folder = scratchFolder();
  fill(folder, batches);
  return folder;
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
    expect(everything(archive)).toEqual(RECORDS);
    const cutoffs = BATCHES.flatMap((batch) => batch.cutoffs);
    expect(cutoffs.length).toBeGreaterThan(3);
    expect([...archive.cutoffs(0, Infinity)]).toMatchObject(
      cutoffs.map((one) => ({
        ...one,
        at: one.at.map((v) => expect.closeTo(v, 2)),
        length: expect.closeTo(one.length, 2),
      })),
    );
    expect(summarise(archive).hours).toMatchObject([{ time: OPENING_DAY, touch: 4, minutes: 1.5 }]);
    expect(archive.row("SELECT count(*) AS count FROM checkpoints").count).toBe(CHECKPOINTS_KEPT);
    expect(archive.resumeState().checkpoint).toEqual(decode(encode(BATCHES.at(-1).checkpoint)));
    expect(archive.resumeState(2).checkpoint.landscape.run.age).toBe(80 * 60);
    const points = RECORDS.filter(isLine).reduce((sum, record) => sum + record.points.length / 3, 0);
    expect(archive.row("SELECT sum(length(points)) AS bytes FROM strata").bytes / points).toBeLessThan(2);
  });
});

test("the occupancy grid from the archive is the one that the show had", () => {
  const batches = [...longShow(0.05)];
  const lived = new RecentHistory();
  for (const { records } of batches) lived.add(records);
  expect(read(filled(batches), (archive) => archive.resumeState().history.occupancy)).toEqual(lived.occupancy);
});

test("one partition holds enough records for a whole floodplain", () => {
  expect(FLOODPLAIN_MEMORY).toBeLessThanOrEqual(PARTITION_TICKS);
});

test("a batch sent twice is kept once", () => {
  expect(read(filled([BATCHES[0], ...BATCHES]), everything)).toEqual(RECORDS);
});

test(
  "a show that started without its archive is added after it, and the archived river is the one that resumes",
  { tags: ["slow"] },
  () => {
    const folder = filled();
    fill(folder, batchesOf(10, { start: OPENING_DAY + 1e6 }));
    expect(verifyArchive(archivePath(folder))).toEqual([]);
    const records = read(folder, everything);
    expect(records.slice(0, RECORDS.length)).toEqual(RECORDS);
    expect(records.length).toBeGreaterThanOrEqual(RECORDS.length + 10);
    expect(read(folder, (archive) => archive.resumeState())).toMatchObject({
      tick: 6000,
      checkpoint: { landscape: { run: { age: 5400 } } },
    });
  },
);

test(
  "thinning keeps the last 48 hours whole, every cutoff, and evenly spread partitions from every day",
  { tags: ["slow"] },
  () => {
    const archive = ArchiveWriter.open(archivePath(filled(longShow(6))));
    archive.database.exec("PRAGMA synchronous = OFF");
    const share = 0.5 * bytesUsed(archive);
    expect(thinArchive(archive, share, Infinity)).toBe(true);
    expect(bytesUsed(archive)).toBeLessThanOrEqual(share);
    expect(pragma(archive.database, "freelist_count")).toBe(0);

    const kept = archive.partitionsBetween(0, Infinity);
    expect(kept.filter((number) => number >= 4 * 144).length).toBe(2 * 144);
    const gaps = kept.slice(1).flatMap((number, i) => (number < 4 * 144 - 8 ? number - kept[i] : []));
    expect(Math.min(...gaps)).toBeGreaterThan(1);
    expect(Math.max(...gaps)).toBeLessThanOrEqual(2 * Math.min(...gaps));

    expect(thinArchive(archive, 0, Infinity)).toBe(false);
    expect([...archive.cutoffs(0, Infinity)].length).toBe(6 * 144);
    for (let day = 22; day <= 26; day++) {
      const { last } = floodplainPeriod(archive, findPeriod(archive, { at: `2027-03-${day}` }));
      expect(new Date(last.time).getDate()).toBe(day);
      expect(archive.historyAt(last.tick).records.length).toBeGreaterThanOrEqual(3);
    }
    const clips = chooseClips(archive, findPeriod(archive, {}), 20);
    expect(clips.length).toBe(8);
    for (const [from, to] of clips) expect([...archive.records(from, to)].length).toBeGreaterThan(0);
    archive.close();
  },
);

test("an archive from a newer version is refused untouched", async () => {
  const folder = filled();
  const database = new DatabaseSync(archivePath(folder));
  database.exec(`PRAGMA user_version = ${MIGRATIONS.length + 1}`);
  database.close();
  const before = readFileSync(archivePath(folder));
  await expect(storeFor(folder).add(BATCHES[0])).rejects.toThrow(/newer version/);
  expect(readFileSync(archivePath(folder)).equals(before)).toBe(true);
});

test("a migration is applied whole or not at all, and commits reach the disk on every system", () => {
  const database = new DatabaseSync(archivePath(filled()));
  const next = () => "CREATE TABLE added AS SELECT ticks FROM hourly_use";
  expect(() => migrate(database, [...MIGRATIONS, next, () => "NONSENSE"])).toThrow(/syntax/);
  expect(pragma(database, "user_version")).toBe(MIGRATIONS.length);
  migrate(database, [...MIGRATIONS, next]);
  expect(database.prepare("SELECT ticks FROM added").get()).toEqual({ ticks: 5400 });
  expect([pragma(database, "synchronous"), pragma(database, "fullfsync")]).toEqual([2, 1]);
  database.close();
});

test("only one writer has a folder at a time", async () => {
  const folder = filled();
  const [first, second] = [storeFor(folder), storeFor(folder)];
  await first.resume(0);
  await expect(second.resume(0)).rejects.toThrow(/a show is running/);
  first.close();
  expect((await second.resume(0)).tick).toBe(5400);
});

describe.each(MIGRATIONS.map((_, i) => i + 1))("the sample of format %i", (version) => {
  const sample = (ending) => join(import.meta.dirname, "samples", `format-${version}.${ending}`);
  const sum = (values) => values.reduce((total, value) => total + Math.abs(value), 0);
  function copied() {
    const folder = scratchFolder();
    copyFileSync(sample("sqlite"), archivePath(folder));
    return folder;
  }
  function expectWhole(archive) {
    const from = archive.resumeState();
    const show = new Show(settingsWith({ "show.seed": from.checkpoint.show.seed }), 16 / 9, from);
    expect({
      tick: show.tick,
      riverStartTick: show.landscape.riverStartTick,
      records: everything(archive).filter(isLine).length,
      geometry: sum(
        everything(archive)
          .filter(isLine)
          .map(({ points }) => sum(points)),
      ),
      occupancy: sum(from.history.occupancy.counts),
      cutoffs: [...archive.cutoffs(0, Infinity)].length,
      river: Math.round(sum(show.river.centerline.flat())),
      minutes: sum(summarise(archive).hours.map(({ minutes }) => minutes)),
    }).toEqual(JSON.parse(readFileSync(sample("json"), "utf8")));
  }

  test("has ground where its river has been, for the show and for a print", () => {
    read(copied(), (archive) => {
      const from = archive.resumeState();
      const { landscape } = new Show(settingsWith({ "show.seed": from.checkpoint.show.seed }), 16 / 9, from);
      const printed = groundOf(archive.historyAt(from.tick, { filler: new GroundFiller() }).groundAt(from.tick));
      for (const ground of [landscape.ground, printed]) {
        const bars = ground.valley.floor.filter((_, cell) => ground.heightOf(cell) < -1.5 && ground.ageOf(cell) < 60);
        expect(bars.length).toBeGreaterThan(400);
      }
    });
  });

  test("is read whole without being changed", () => {
    const folder = copied();
    read(folder, expectWhole);
    expect(verifyArchive(archivePath(folder))).toEqual([]);
    expect(readFileSync(archivePath(folder)).equals(readFileSync(sample("sqlite")))).toBe(true);
  });

  test("is upgraded whole, and the same river carries on in it", { tags: ["slow"] }, async () => {
    const folder = copied();
    const store = storeFor(folder);
    const from = await store.resume(0);
    await store.use(expectWhole);
    for (const batch of batchesOf(10, { from, changes: { "show.seed": from.checkpoint.show.seed } }))
      await store.add(batch);
    const { tick, checkpoint } = await store.resume(0);
    expect([tick, checkpoint.landscape.run.age]).toEqual([from.tick + 600, from.checkpoint.landscape.run.age + 600]);
    expect([verifyArchive(archivePath(folder)), store.recoveries]).toEqual([[], []]);
  });

  test("is copied as it was before any upgrade", async () => {
    const folder = copied();
    await storeFor(folder).resume(0);
    const copies = readdirSync(folder, { recursive: true }).filter((path) => /^set-aside.*sqlite$/.test(path));
    expect(copies.map((path) => storedFormat(join(folder, path)))).toEqual(
      version < MIGRATIONS.length ? [version] : [],
    );
    for (const path of copies) read(dirname(join(folder, path)), expectWhole);
  });
});

test(
  "thinning takes spare keyframes before any line, and leaves a flood that can still be drawn",
  { tags: ["slow"] },
  () => {
    const flooded = [...batchesOf(100, { changes: { "river.flood_minutes": 0.1 }, visited: false })];
    const later = [...longShow(3)].slice(1);
    const archive = ArchiveWriter.open(archivePath(filled([...flooded, ...later])));
    const ofKind = (wanted) => everything(archive).filter(({ kind }) => kind === wanted);
    const [water, scars] = [ofKind("water"), ofKind("scar")];
    expect(thinArchive(archive, bytesUsed(archive) - 1, Infinity)).toBe(true);
    expect([ofKind("scar").length, ofKind("water").length < water.length / 3]).toEqual([scars.length, true]);
    const { tick } = water[10];
    const history = archive.historyAt(tick, { filler: new GroundFiller() });
    expect(history.waterAround(tick)[0].level).toBeGreaterThan(0);
    expect(history.groundAt(tick).waits).toBe(true);
    archive.close();
  },
);
