import { expect, test } from "vitest";
import { verifyArchive } from "#app/data/archive/verify.ts";
import { archivePath } from "#app/data/archive/files.ts";
import { batchesOf, fill, read } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { coursesAroundCutoff, realRiverSettings } from "#support/made-river.js";

const [, LATEST] = coursesAroundCutoff();

test(
  "each run starts on clean land, in the archive too, and older land can still be printed",
  { tags: ["slow"] },
  () => {
    const folder = scratchFolder();
    const resume = (seconds, changes) => {
      const from = read(folder, (archive) => archive.resumeState());
      fill(folder, batchesOf(seconds, { from, changes, visited: false }));
    };
    fill(folder, batchesOf(40));
    resume(100, { ...realRiverSettings(LATEST, { credit: "© Someone" }), "show.loop_minutes": 0.5 });
    resume(10);
    expect(verifyArchive(archivePath(folder))).toEqual([]);
    read(folder, (archive) => {
      const [before, first, again, after] = [40, 41, 140, 150].map((seconds) => archive.historyAt(60 * seconds));
      const total = ({ occupancy }) => occupancy.counts.reduce((sum, count) => sum + count, 0);
      expect([before.realRiver, before.records[0].tick <= 60]).toEqual([undefined, true]);
      expect([first.clearedAt, first.records[0].tick, first.realRiver.credit]).toEqual([2401, 2401, "© Someone"]);
      expect(total(first)).toBeLessThan(total(before) / 5);
      expect(again.clearedAt).toBeGreaterThan(2401);
      expect(again.records[0].tick).toBe(again.clearedAt);
      expect([after.realRiver, after.clearedAt]).toEqual([undefined, again.clearedAt]);
      expect(archive.row("SELECT count(*) AS count FROM real_rivers").count).toBe(1);
    });
  },
);
