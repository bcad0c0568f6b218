import { copyFileSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { listBackups, makeBackup } from "#app/data/archive/backups.ts";
import { archivePath } from "#app/data/archive/files.ts";
import { CorruptionError } from "#app/data/archive/format.ts";
import { ArchiveWriter } from "#app/data/archive/writer.ts";
import { encode } from "#app/data/codec.ts";
import { DAY_MS } from "#app/system/time/clock.ts";
import { isLine } from "#core/history/records.ts";
import { batchesOf, fill, OPENING_DAY, read, storeFor } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";

const BATCHES = [...batchesOf(90)];
const numbersOfBackups = (folder) => listBackups(folder).map((file) => Number(/archive-(\d+)/.exec(file)[1]));
const setAsideFiles = (folder) =>
  readdirSync(join(folder, "set-aside"), { recursive: true }).filter((name) => name.endsWith(".sqlite"));

/** An archive of 18 batches, with backups of the first 6 and the first 9. */
async function backedUp() {
  const folder = scratchFolder();
  fill(folder, BATCHES.slice(0, 6));
  await makeBackup(folder, OPENING_DAY);
  fill(folder, BATCHES.slice(6, 9));
  await makeBackup(folder, OPENING_DAY);
  fill(folder, BATCHES.slice(9));
  return { folder, file: archivePath(folder) };
}

function scribble(file, at, length = 200) {
  writeFileSync(file, readFileSync(file).fill(0x55, at, at + length));
}

function runSql(file, sql) {
  const database = new DatabaseSync(file);
  database.exec(sql);
  database.close();
}

test.each([
  ["its header", 0],
  ["its tables", 16_384, 120_000],
])("with %s damaged, an archive is set aside and the latest good backup is used", async (_, ...place) => {
  const { folder, file } = await backedUp();
  scribble(listBackups(folder)[0], 0);
  scribble(file, ...place);
  const damaged = readFileSync(file);
  const store = storeFor(folder);
  expect((await store.resume(0)).tick).toBe(BATCHES[5].tick);
  expect(store.recoveries.at(-1)).toMatch(/damaged.*set-aside.*archive-1-.*has been restored/);
  expect(readFileSync(join(folder, "set-aside", setAsideFiles(folder)[0])).equals(damaged)).toBe(true);
});

test.each([
  ["was empty", (file) => truncateSync(file, 0)],
  ["was missing", (file) => rmSync(file)],
  ["was older than its backup", (file, folder) => copyFileSync(listBackups(folder)[1], file)],
  ["was older than its backup", (file, folder) => (rmSync(file), fill(folder, []))],
])("an archive that %s is restored and reported, once", async (what, spoil) => {
  const { folder, file } = await backedUp();
  spoil(file, folder);
  const store = storeFor(folder);
  expect((await store.resume(0)).tick).toBe(BATCHES[8].tick);
  store.close();
  await store.resume(0);
  expect(store.recoveries).toEqual([expect.stringMatching(`The archive ${what}.*archive-2-.*has been restored`)]);
});

test("an archive that is deleted under a running show is noticed at the next write", async () => {
  const { folder, file } = await backedUp();
  const store = storeFor(folder);
  await store.resume(0);
  rmSync(file);
  await store.add(BATCHES[9]);
  expect([read(folder, ({ end }) => end.tick), store.recoveries.length]).toEqual([BATCHES[9].tick, 1]);
});

test("a backup is never deleted for one that lacks its history, even a longer one", { tags: ["slow"] }, async () => {
  const { folder, file } = await backedUp();
  rmSync(file);
  fill(folder, batchesOf(60, { start: OPENING_DAY + DAY_MS, changes: { "show.seed": "another" } }));
  const results = [];
  for (let day = 0; day < 4; day++) results.push(await makeBackup(folder, OPENING_DAY + day * DAY_MS));
  expect(results.map((result) => Boolean(result.setAside))).toEqual([true, true, false, false]);
  expect([numbersOfBackups(folder), setAsideFiles(folder).length]).toEqual([[6, 5], 2]);
});

test.each([
  ["garbled", "x'0011'"],
  ["of the wrong shape", `x'${encode({ seed: "a", river: 7 }).toString("hex")}'`],
  ["of a later version", `x'${encode({ ...BATCHES[0].checkpoint, version: 999 }).toString("hex")}'`],
])("a checkpoint that is %s costs five seconds, not the archive", async (_, blob) => {
  const { folder, file } = await backedUp();
  runSql(file, `UPDATE checkpoints SET state = ${blob} WHERE tick = 5400`);
  const store = storeFor(folder);
  expect(await store.resume(0)).toMatchObject({ tick: 5400, checkpoint: { landscape: { run: { age: 5100 } } } });
  expect(store.recoveries).toEqual([]);
});

test("damaged scars cost no backup and no other record, and are restored from a backup where one has them", async () => {
  const { folder, file } = await backedUp();
  const count = () => read(folder, (archive) => [...archive.records(-1, Infinity)].filter(isLine).length);
  const before = count();
  runSql(file, `UPDATE strata SET points = x'0011' WHERE id IN (3, ${before})`);
  const store = storeFor(folder);
  expect((await store.resume(0)).history.linesBetween(-1).length).toBe(before - 2);

  const { outcome, rows } = await makeBackup(folder, OPENING_DAY);
  expect([outcome, numbersOfBackups(folder)]).toEqual(["damaged records", [2, 1]]);
  await store.repair(rows);
  expect([count(), store.recoveries]).toEqual([before - 1, [expect.stringMatching(/1 were restored.*1 were removed/)]]);
  expect([await makeBackup(folder, OPENING_DAY), numbersOfBackups(folder)]).toEqual([{ outcome: "done" }, [3, 2]]);
});

test("a scar whose towns are damaged is noticed, and kept without them", async () => {
  const { folder, file } = await backedUp();
  const count = () => read(folder, (archive) => [...archive.records(-1, Infinity)].filter(isLine).length);
  const before = count();
  runSql(file, "UPDATE strata SET structures = x'0011' WHERE id = 3");
  const { rows } = await makeBackup(folder, OPENING_DAY);
  expect(rows).toMatchObject([{ column: "structures", key: 3 }]);
  await storeFor(folder).repair(rows);
  expect([count(), await makeBackup(folder, OPENING_DAY)]).toEqual([before, { outcome: "done" }]);
});

test("a copy that comes out corrupt is a failed backup, and is not blamed on the archive", async () => {
  const { folder } = await backedUp();
  const copy = join(folder, "backups", "next.partial");
  const realExec = Object.getOwnPropertyDescriptor(DatabaseSync.prototype, "exec").value;
  // The copy is spoiled at the last step before it is verified.
  const exec = vi.spyOn(DatabaseSync.prototype, "exec").mockImplementation(function (sql) {
    if (sql.includes("journal_mode = DELETE")) scribble(copy, 16_384, 120_000);
    return realExec.call(this, sql);
  });
  onTestFinished(() => exec.mockRestore());
  await expect(makeBackup(folder, OPENING_DAY)).rejects.toThrow(CorruptionError);
  expect(readdirSync(join(folder, "backups"))).toEqual([basename(listBackups(folder)[0])]);
});

test("an archive that cannot be opened for writing still gives its river", async () => {
  const { folder } = await backedUp();
  const open = vi.spyOn(ArchiveWriter, "open").mockImplementation(() => {
    throw new Error("database or disk is full");
  });
  onTestFinished(() => open.mockRestore());
  expect(await storeFor(folder).resume(0)).toMatchObject({
    tick: 5400,
    checkpoint: { landscape: { run: { age: 5400 } } },
  });
});

test("rubbish in the lock file is not taken for damage to the archive", async () => {
  const { folder } = await backedUp();
  writeFileSync(join(folder, "archive.lock"), "x".repeat(5000));
  const store = storeFor(folder);
  expect([(await store.resume(0)).tick, store.recoveries]).toEqual([5400, []]);
});

test("if no checkpoint can be read, staff are told that the river is a new one", async () => {
  const folder = scratchFolder();
  fill(folder, BATCHES.slice(0, 2));
  const store = storeFor(folder);
  await store.use(({ database }) => database.exec("UPDATE checkpoints SET state = x'00'"));
  expect([(await store.resume(0)).checkpoint, store.recoveries]).toEqual([
    undefined,
    [expect.stringContaining("a new one")],
  ]);
});
