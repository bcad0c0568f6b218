import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { CourseCache, startCourseWorker } from "../../../app/centerline/course-cache.ts";
import { Problems } from "../../../app/health/problems.ts";
import { SettingsFiles } from "../../../app/settings/settings-files.ts";
import { SYSTEM_CLOCK } from "../../../app/time/clock.ts";
import { ROOT, scratchFolder } from "../../support/folders.js";
import { trace } from "../../support/shapes.js";

const RIVER = trace(2000, (t) => `${Math.round(60_000 * t)},${Math.round(500 * Math.sin(90 * t))}`).join("\n");

test("a centreline is read off the main thread, only when it or its settings change, and survives its file going missing", async () => {
  const dataDir = scratchFolder();
  const save = (rest) => writeFileSync(join(dataDir, "settings.toml"), `[river]\ncenterline = "r.csv"\n${rest}`);
  writeFileSync(join(dataDir, "r.csv"), RIVER);
  save("width_m = 100");
  let reads = 0;
  const courses = new CourseCache(SYSTEM_CLOCK, (request) => {
    reads++;
    return startCourseWorker(join(ROOT, "dist/app/centerline.js"), request);
  });
  const problems = new Problems(SYSTEM_CLOCK, () => {});
  const files = new SettingsFiles(problems, { dataDir }, courses);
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
});
