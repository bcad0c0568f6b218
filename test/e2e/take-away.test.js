// Prints on paper, and films of a given shape and length.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { cli, execute } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { pale, Picture } from "#support/pixels.js";

const BATCHES = [...batchesOf(60)];
let folder;
beforeEach(() => {
  folder = scratchFolder();
  fill(folder, BATCHES);
});
const run = (...args) => cli(["export", ...args, "--data-dir", folder], { cwd: folder });
const output = async (program, ...args) => (await execute(program, args, { cwd: folder })).stdout;
const isWhite = (colour) => colour.every((value) => value === 255);

test("a PNG on paper has its size, its resolution, a margin and a title", async () => {
  await run("--paper", "a4", "--dpi", "100", "--margin", "20", "--title", "Our river", "--out", "a.png");
  const print = new Picture(readFileSync(join(folder, "a.png")));
  expect([print.width, print.height]).toEqual([1169, 827]);
  expect([isWhite(print.at(78, 300)), isWhite(print.at(79, 300)), isWhite(print.at(300, 78))]).toEqual([
    true,
    false,
    true,
  ]);
  expect(print.where((colour) => !isWhite(colour), [0, 0.85, 0.4, 1]).length).toBeGreaterThan(300);
  expect(print.png.readUInt32BE(print.png.indexOf("pHYs") + 4)).toBe(3937);
});

test("a PDF is one page of its paper, which poppler draws", async () => {
  await run("--paper", "A5", "--portrait", "--dpi", "100", "--title", "Río (2027)", "--out", "a.pdf");
  expect(await output("pdfinfo", "a.pdf")).toMatch(
    /Title: +Río \(2027\)[^]*Pages: +1\n[^]*Page size: +419.5\d* x 595.2\d* pts/,
  );
  await output("pdftoppm", "-png", "-r", "100", "-singlefile", "a.pdf", "drawn");
  const page = new Picture(readFileSync(join(folder, "drawn.png")));
  // The river is turned to run down the page.
  for (const top of [0.15, 0.7]) expect(page.where(pale, [0.1, top, 0.9, top + 0.1]).length).toBeGreaterThan(100);
});

test.each([
  ["a.webm", ["--set", "show.aspect=9:16", "--width", "90"], "vp9,90,160,75"],
  ["a.mp4", ["--shape", "1:1", "--width", "128", "--no-date"], "h264,128,128,75"],
])("%s has the shape and exactly the length asked for", async (name, args, expected) => {
  expect(await run(...args, "--seconds", "2.5", "--out", name)).toMatchObject({ code: 0 });
  const entries = ["-count_frames", "-show_entries", "stream=codec_name,width,height,nb_read_frames:format=duration"];
  const [stream, duration] = (await output("ffprobe", "-v", "error", ...entries, "-of", "csv=p=0", name))
    .trim()
    .split("\n");
  expect([stream, Number(duration)]).toEqual([expected, expect.closeTo(2.5, 1)]);
});

test.each([
  [["--paper", "A0", "--dpi", "1200", "--out", "b.pdf"], /--dpi can be at most 41\d on paper of this size/],
  [["--paper", "A4", "--width", "900", "--out", "b.png"], /from --paper and --dpi, not from --width/],
  [["--margin", "200", "--out", "b.pdf"], /--margin can be at most 126 mm/],
  [["--shape", "tall", "--out", "b.mp4"], /--shape must be a ratio/],
  [["--set", "venue.logo=archive.sqlite", "--out", "b.svg"], /archive.sqlite is not a PNG, a JPEG or an SVG/],
])("export %j says what is wrong", async (args, reason) => {
  expect(await run(...args)).toMatchObject({ code: 1, stderr: expect.stringMatching(reason) });
});
