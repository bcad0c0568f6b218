import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettingsAndCourse } from "#app/data/settings/load.ts";
import { Meander } from "#core/river/meander.ts";
import { Show } from "#core/show/show.ts";
import { scratchFolder } from "#support/folders.js";
import { planform } from "#support/planform.js";
import { distance } from "#support/shapes.js";

const grown = Meander.line({ from: [0, 0], to: [21_000, 28_000], width: 100, seed: 3, memoryLength: 200 });
grown.step(260);
/** A made river 100 m wide, in metres east and north. */
const LINE = grown.centerline
  .filter((_, i) => i % 2 === 0)
  .map(([x, y]) => [Number((x + 500_000).toFixed(1)), Number((y + 4000).toFixed(1))]);
const DEGREES = LINE.map(([x, y]) => [
  179.9 + (x - 500_000) / 111_195 / Math.cos((60.15 * Math.PI) / 180),
  60 + y / 111_195,
]).map(([lon, lat]) => [lon > 180 ? lon - 360 : lon, lat]);

function load(content, more = "width_m = 100", name = "river.csv") {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, name), content);
  writeFileSync(join(dataDir, "settings.toml"), `[river]\ncenterline = "${name}"\n${more}\n`);
  return loadSettingsAndCourse({ dataDir });
}
const rows = (format, line = LINE) => line.map(format).join("\n");
const comma = (value) => String(value).replace(".", ",");
const CLEAN = `x,y\n${rows((point) => point.join())}`;
const geo = (value) => load(JSON.stringify(value), undefined, "river.geojson");
const multi = (...coordinates) => geo({ type: "MultiLineString", coordinates });

test.each([
  ["no header", rows((point) => point.join())],
  ["capitals, swapped columns, a mark and CRLF", `\uFEFFY, X\r\n${rows(([x, y]) => `${y}, ${x}\r`)}`],
  ["semicolons and decimal commas", `X;Y\n${rows((point) => point.map(comma).join(";"))}`],
  ["those with no header", rows((point) => point.map(comma).join(";"))],
  ["thousands separators", rows((point) => point.map((value) => value.toLocaleString("de")).join("\t"))],
  ["quoted thousands", rows((point) => point.map((value) => `"${value.toLocaleString("en")}"`).join())],
  ["spaces", rows(([x, y]) => `  ${x}   ${y}`)],
  [
    "a title, blank rows and a note",
    `Survey of 1998,2,3\n\nx,y\n,\n${rows((point) => `${point.join()}\n`)}\nSource: ours`,
  ],
  ["extra columns", `id\tEasting (m)\tdepth\tNorthing (m)\tnote\n${rows(([x, y], i) => `${i}\t${x}\t3.5\t${y}\tok`)}`],
  ["row numbers and no header", rows((point, i) => `${i + 1},${point.join()}`)],
  [
    "mixed line ends and a full-width digit",
    CLEAN.replace("\n", "\r\n")
      .replace("\n5", "\n５")
      .replace(/\n(?=.*$)/, "\r"),
  ],
  ["repeated points", rows((point) => `${point.join()}\n${point.join()}`)],
])("a table with %s reads like a clean one", async (_, content) => {
  const { settings, errors } = await load(content);
  expect(errors).toEqual([]);
  expect(settings.river.course).toEqual((await load(CLEAN)).settings.river.course);
});

test("GeoJSON across the date line is the same river, bare, wrapped, or in pieces out of order", async () => {
  const line = { type: "LineString", coordinates: DEGREES };
  const { course } = (await geo(line)).settings.river;
  const fromTable = (await load(CLEAN)).settings.river.course;
  expect(distance(course.at(-1), fromTable.at(-1))).toBeLessThan(0.01 * distance(course[0], course.at(-1)));
  const features = [
    { type: "Feature", geometry: { type: "Point", coordinates: [0, 0] } },
    { type: "Feature", geometry: line },
  ];
  expect((await geo({ type: "FeatureCollection", features })).settings.river.course).toEqual(course);
  expect(
    (await multi(DEGREES.slice(200, 301).toReversed(), DEGREES.slice(300), DEGREES.slice(0, 201))).settings.river
      .course,
  ).toEqual(course);
});

test.each([
  [() => load(rows((point) => point.join(), DEGREES.slice(0, 50))), /look like degrees/],
  [() => geo({ type: "LineString", coordinates: LINE }), /not a longitude and latitude/],
  [() => load(CLEAN, "width_m = 1"), /too coarse for a river 1 m wide/],
  [() => load(CLEAN, "width_m = 5000"), /settings.toml:2: .*too short for a river 5 km wide.*overpass-turbo/],
  [() => load(CLEAN.replace(String(LINE[0][0]), "#N/A")), /row 2 should have a number/],
  [() => load(CLEAN.replace(String(LINE[8][1]), "n/a")), /row 10 should have a number/],
  [() => load(rows((point) => `${point.join()},7.5`)), /3 columns of numbers, and no header/],
  [() => geo({ type: "Polygon", coordinates: [DEGREES] }), /it has no line.*overpass-turbo/],
  [() => load(Buffer.from(CLEAN, "utf16le")), /not UTF-8/],
  [() => load(Buffer.alloc(21 * 2 ** 20, "1,2\n")), /over the limit of 20480 KB/],
])("fault %# names its cause, and the show starts straight", async (loading, reason) => {
  const { settings, errors } = await loading();
  expect([errors, settings.river.course]).toEqual([[expect.stringMatching(reason)], []]);
});

test.each(["16:9", "9:16", "32:9"])(
  "at %s it is turned to fit, keeps its shape and its hand, and migrates from there",
  async (aspect) => {
    const { settings } = await load(CLEAN, `width_m = 100\n[show]\naspect = "${aspect}"`);
    const show = new Show(settings);
    const inView = () => show.river.channel.points(...show.landscape.world.visibleRange(show.river.channel));
    const [before, across] = [inView(), show.landscape.world.portrait ? 0 : 1];
    expect(Math.max(...before.map((point) => Math.abs(point[across])))).toBeLessThan(show.landscape.world.breadth / 2);
    const [shown, real] = [planform([before], show.river.width), planform([LINE], 100)];
    expect(shown.arc / real.arc).toBeCloseTo(1, 0);
    expect(Math.sign(shown.skew)).toBe(Math.sign(real.skew));
    show.landscape.skipTo("future");
    for (let i = 0; i < 2400; i++) show.step();
    const moved = inView().map((point) => Math.min(...before.map((other) => distance(point, other))));
    expect(Math.max(...moved)).toBeGreaterThan(1);
    expect(show.story.state.began["@straight"]).toBeUndefined();

    const resumed = new Show(settings, 1, { tick: 2400, time: 0, history: undefined, checkpoint: show.save() });
    for (const one of [show, resumed]) for (let i = 0; i < 60; i++) one.step();
    expect(resumed.river.centerline).toEqual(show.river.centerline);
  },
);

test("a bend to the north of an eastward river is at the top of the screen, and reach picks the stretch", async () => {
  const bump = Array.from({ length: 2001 }, (_, i) => [50 * i, 800 * Math.exp(-(((i - 280) / 12) ** 2))]);
  const top = async (reach) => {
    const { settings } = await load(
      rows((point) => point.join(), bump),
      `width_m = 100\nreach = ${reach}`,
    );
    return Math.min(...new Show(settings).river.centerline.filter(([x]) => Math.abs(x) < 5).map(([, y]) => y));
  };
  expect([await top(0), await top(1)]).toEqual([expect.closeTo(-4, 0), expect.closeTo(0, 1)]);
});

test("a table of longitude and latitude is the same river as GeoJSON", async () => {
  const { course } = (await geo({ type: "LineString", coordinates: DEGREES })).settings.river;
  const table = `Latitude (N);Longitude (E)\n${rows((point) => point.toReversed().map(comma).join(";"), DEGREES)}`;
  expect((await load(table)).settings.river.course).toEqual(course);
});
