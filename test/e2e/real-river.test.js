// What the wall and the exports show of a real river, and of the venue's name.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { cli, execute, launchShow } from "#support/app.js";
import { scratchFolder } from "#support/folders.js";
import { Picture } from "#support/pixels.js";

/** A river 100 m wide that winds north along the meridian, across the equator. */
const LINE = Array.from({ length: 801 }, (_, i) => [0.006 * Math.sin(i / 9), (i - 400) * 0.0004]);

function plainPng(colour) {
  const png = new PNG({ width: 8, height: 8 });
  png.data.fill(Buffer.from([...colour, 255]));
  return PNG.sync.write(png);
}

function venue() {
  const folder = scratchFolder();
  writeFileSync(join(folder, "river.geojson"), JSON.stringify({ type: "LineString", coordinates: LINE }));
  writeFileSync(join(folder, "map.png"), plainPng([255, 0, 0]));
  writeFileSync(join(folder, "logo.png"), plainPng([0, 0, 255]));
  writeFileSync(
    join(folder, "settings.toml"),
    `[river]
    centerline = "river.geojson"
    name = "Testwater"
    width_m = 100
    year = 2020
    credit = "© <Mappers> & Co"
    picture = "map.png"
    picture_corners = [[0.1, -0.1], [0, 0.1]]
    places = [{ name = "Eastham", latitude = -0.02, longitude = 0.015, kind = "town" }]
    [show]
    programme = "none"
    [venue]
    logo = "logo.png"
    credit = "The <River> Museum"`,
  );
  const run = (...args) => cli([...args, "--data-dir", "."], { cwd: folder });
  return { folder, run, file: (name) => readFileSync(join(folder, name)) };
}

const isRed = ([red, green]) => red > 200 && green < 40;
const isBlue = ([red, , blue]) => blue > 200 && red < 40;

/** North is to the right, and the picture covers the north half. */
function expectMapAndLogo(picture) {
  const share = (box) => picture.where(isRed, box).length / (0.3 * 0.5 * picture.width * picture.height);
  expect([share([0.1, 0.25, 0.4, 0.75]), share([0.6, 0.25, 0.9, 0.75]) > 0.6]).toEqual([0, true]);
  expect(picture.where(isBlue, [0.85, 0.75, 1, 1]).length).toBeGreaterThan(100);
}

test("the wall shows the venue's picture, logo and town where a map puts them", async () => {
  const show = await launchShow({
    folder: venue().folder,
    args: ["--preset", "aerial"],
    settings: { "show.captions": false },
  });
  await expect.poll(async () => expectMapAndLogo(await show.picture())).toBeUndefined();
  const { x, y, width } = await show.page("view").getByText("Eastham").boundingBox();
  expect([(x + width / 2) / 960, y > 330]).toEqual([expect.closeTo(0.28, 1), true]);
});

test("exports lie on the map, and carry the credits as text", { tags: ["slow"] }, async () => {
  const { folder, run, file } = venue();
  await run("simulate", "--minutes", "1", "--out", "a.jsonl");
  const [first] = String(file("a.jsonl"))
    .split("\n", 1)
    .map((line) => JSON.parse(line));
  const inView = first.on_map.filter((_, i) => Math.abs(first.centerline[i][0]) < 50);
  const offCourse = inView.map(([longitude, latitude]) =>
    Math.abs(longitude - 0.006 * Math.sin((latitude / 0.0004 + 400) / 9)),
  );
  expect([inView.length > 200, Math.max(...offCourse) * 111_000 < 10, first.credit]).toEqual([
    true,
    true,
    "© <Mappers> & Co",
  ]);

  await run("export", "--out", "a.geojson", "--every", "10");
  const listing = (await execute("ogrinfo", ["-al", "-q", join(folder, "a.geojson")])).stdout;
  expect(listing).toMatch(/year \(Real\) = 2020\n\s*simulated \S+ = 0[^]*simulated \S+ = 1[^]*Eastham/);
  expect(/POINT \((.*)\)/.exec(listing)[1].split(" ").map(Number)).toEqual([
    expect.closeTo(0.015, 4),
    expect.closeTo(-0.02, 4),
  ]);
  const fans = JSON.parse(file("a.geojson")).features.filter(({ properties }) => properties.kind === "fan");
  expect(fans.map(({ properties }) => properties.years_ahead)).toEqual([10, 30, 100]);
  const offMeridian = fans[0].geometry.coordinates.flat(2).map(([longitude]) => Math.abs(longitude));
  expect(Math.max(...offMeridian)).toBeCloseTo(0.006, 2);

  await run("export", "--out", "a.svg");
  expect(String(file("a.svg"))).toMatch(
    /width="594mm" height="420mm"[^]*© &lt;Mappers&gt; &amp; Co · The &lt;River&gt; Museum[^]*<image/,
  );
  await run("export", "--out", "a.png", "--width", "960", "--preset", "aerial");
  expectMapAndLogo(new Picture(file("a.png")));
  expect(await run("simulate", "--minutes", "0", "--preset", "classic", "--out", "b.geojson")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/needs a real river/),
  });
});

test("a simulation's GeoJSON has every lake, however far apart its samples are", { tags: ["slow"] }, async () => {
  const { run, file } = venue();
  const { stderr } = await run("simulate", "--minutes", "11", "--every", "660", "--seed", "a", "--out", "a.geojson");
  const lakes = JSON.parse(file("a.geojson")).features.filter(({ properties }) => properties.kind === "lake");
  expect(lakes.length).toBeGreaterThanOrEqual(Number(/(\d+) cutoffs/.exec(stderr)[1]));
});
