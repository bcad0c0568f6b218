import { mkdirSync, readdirSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ExportJobs } from "#app/control/console/export-jobs.ts";
import { parseExportRequest } from "#app/control/console/export-request.ts";
import { scratchFolder } from "#support/folders.js";

const parse = (fields) => parseExportRequest(fields, "Asia/Tokyo", Date.UTC(2027, 2, 21));

test("a file is named for its local time, and each option stays one word", () => {
  const print = { format: "pdf", at: "2027-03-21T05:30:05.250Z", title: "--out=a b", dpi: 150, portrait: true };
  expect(parse({ ...print, "no-date": "false", out: "elsewhere.pdf" })).toEqual({
    name: "the-bend-2027-03-21-143005.pdf",
    args: ["--at=2027-03-21T05:30:05.250Z", "--dpi=150", "--title=--out=a b", "--portrait"],
  });
  expect(parse({ format: "mp4", since: "2027-03-20" }).name).toBe(
    "the-bend-2027-03-20-000000-to-2027-03-21-090000.mp4",
  );
  expect(() => parse({ format: "exe" })).toThrow("format must be one of");
  expect(() => parse({ format: "jsonl" })).toThrow("at most three hours");
  expect(parse({ format: "jsonl", since: "2027-03-20T23:50Z" }).args).toEqual(["--since=2027-03-20T23:50Z"]);
});

test("the latest eight files are kept, under different names, and nobody else's file is touched", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "exports"));
  for (const file of ["made.svg", "exports/ours.svg"]) writeFileSync(join(folder, file), "<svg/>");
  const jobs = new ExportJobs(folder, { run: (_, { useFile }) => useFile(join(folder, "made.svg")) });
  for (let count = 0; count < 10; count++) {
    jobs.start(parse({ format: "svg" }));
    await vi.waitFor(async () => expect((await jobs.list())[0].state).toBe("ready"), 30_000);
  }
  expect(await new ExportJobs(folder).list()).toHaveLength(8);
  await jobs.remove("ours.svg");
  expect(readdirSync(join(folder, "exports"))).toContain("ours.svg");
  expect(jobs.pathOf("../made.svg")).toBeUndefined();
});

test("older files go once the exports hold 2 GB", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "exports"));
  for (const day of [1, 2, 3]) {
    const file = join(folder, "exports", `the-bend-2027-01-0${day}-120000.mp4`);
    writeFileSync(file, "");
    truncateSync(file, 0.9e9);
    utimesSync(file, day, day);
  }
  writeFileSync(join(folder, "made.svg"), "<svg/>");
  const jobs = new ExportJobs(folder, { run: (_, { useFile }) => useFile(join(folder, "made.svg")) });
  jobs.start(parse({ format: "svg" }));
  await vi.waitFor(async () => expect((await jobs.list())[0].state).toBe("ready"), 30_000);
  expect((await jobs.list()).map(({ name }) => name.slice(9, 19))).toEqual(["2027-03-21", "2027-01-03", "2027-01-02"]);
});
