// Places, the picture and earlier courses.
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { toMap } from "#app/data/centerline/map-frame.ts";
import { EARLIER_LINE, inDegrees, LINE } from "#support/made-river.js";
import { csv, feature, folderWith, geoJson, loadRiver, worstGap } from "#support/river-files.js";
import { distance } from "#support/shapes.js";

const [RIVER, EARLIER] = [inDegrees(LINE), inDegrees(EARLIER_LINE)];
const RIVERS = { "river.geojson": geoJson(feature(RIVER)), "river.csv": csv("x,y", LINE) };
const load = (more, files = {}, river = "river.geojson") =>
  loadRiver(folderWith({ ...RIVERS, ...files }), river, `width_m = 100\n${more}`);
const near = (point) => point.map((value) => expect.closeTo(value, 4));
const png = (width, height) => PNG.sync.write(new PNG({ width, height }));

const TYPED_PLACES = `
[[river.places]]
name = "Évry, old town"
latitude = 52.225
longitude = -1.455
kind = "Town"
[[river.places]]
name = "Far away"
lat = 48.125
lon = 2.125`;

test("places are where their latitudes and longitudes put them, however far", async () => {
  const { map, errors } = await load(TYPED_PLACES);
  const convert = await toMap(map);
  expect([errors, map.places.map(({ name, kind, at }) => [name, kind, convert(at)])]).toEqual([
    [],
    [
      ["Évry, old town", "town", near([-1.455, 52.225])],
      ["Far away", "marker", near([2.125, 48.125])],
    ],
  ]);
});

test.each([
  ['name,latitude,longitude,kind\n"Évry, old town",52.225,-1.455,town\nFar away,48.125,2.125,'],
  [
    "\uFEFFOur places\r\n\r\nType;Lon;Lat;Name\r\nTown.;−1,455;52,225;E\u0301vry, old town\r\n;2,125;48,125;Far away\r\n;;;\r\nSource: ours",
  ],
  ["id\tX\tY\tplace\ttitle\n1\t-1.455\t52.225\tvillage\tÉvry, old town\n2\t2.125\t48.125\t\tFar away"],
  [
    geoJson(
      feature([-1.455, 52.225], { name: "Évry, old town", place: "city" }, "Point"),
      feature([0, 0], {}, "Point"),
      feature([2.125, 48.125], { name: "Far away" }, "Point"),
    ),
  ],
])("file of places %# reads like the same places typed", async (content) => {
  const { map, errors } = await load('places = "places"', { places: content });
  expect([errors, map.places]).toEqual([[], (await load(TYPED_PLACES)).map.places]);
});

test("a table's places are in its own x and y, and of very many the nearest are kept", async () => {
  const rows = Array.from({ length: 300 }, (_, i) => [`P${300 - i}`, 10_500 + 1000 * (300 - i), 14_000]);
  const { map } = await load('places = "places"', { places: csv("name,x,y", rows) }, "river.csv");
  expect([map.places.length, map.places[0].name]).toEqual([256, "P256"]);
  expect(distance((await toMap(map))(map.places.at(-1).at), [11_500, 14_000])).toBeLessThan(1);
});

test("a picture is placed by two corners or by three", async () => {
  const cornersFrom = async (corners) => {
    const { map } = await load(`picture = "map.png"\npicture_corners = ${corners}`, { "map.png": png(4, 3) });
    return map.picture.corners.map(await toMap(map));
  };
  const expected = [near([-1.5, 52.3]), near([-1.4, 52.3]), near([-1.5, 52.2])];
  expect(await cornersFrom("[[52.3, -1.5], [52.2, -1.4]]")).toEqual(expected);
  expect(await cornersFrom('["52.3, -1.5", "52.3, -1.4", "52.2, -1.5"]')).toEqual(expected);
});

const earlier = (file, year) => `[[river.earlier]]\nfile = "${file}"\nyear = ${year}\n`;
const gapTo = (line) => (point) => Math.min(...line.map((other) => distance(point, other)));

test("an earlier course is cut to the reach, flows the same way and lies where it did", async () => {
  const { course, map, errors } = await load(
    `year = 2020\nreach = 0\n${earlier("old", 1990)}`,
    { old: csv("x,y", EARLIER_LINE.toReversed()) },
    "river.csv",
  );
  const [{ year, course: old }] = map.earlier;
  expect([errors, year, map.year]).toEqual([[], 1990, 2020]);
  expect(Math.max(distance(old[0], course[0]), distance(old.at(-1), course.at(-1)))).toBeLessThan(3);
  expect(Math.max(...old.map(await toMap(map)).map(gapTo(EARLIER_LINE)))).toBeLessThan(60);
  expect(Math.max(...old.map(gapTo(course)))).toBeGreaterThan(0.5);
});

test.each([
  geoJson(feature(RIVER, { name: "Now", YEAR: 2020 }), feature(EARLIER.toReversed(), { name: "Then", YEAR: 1990 })),
  geoJson(
    feature(EARLIER.slice(0, 201), { date: "1990-07-01" }),
    feature(EARLIER.slice(200), { date: "2/8/1990" }),
    feature(RIVER, { date: 20200131 }),
  ),
  csv("year,lon,lat", [
    ...EARLIER.map((point) => [1990, ...point]),
    ...RIVER.map((point, i) => [i ? "" : 2020, ...point]),
  ]),
])("dated lines in one file (%#) read like separate files", async (dated) => {
  const separate = await load(`year = 2020\n${earlier("old", 1990)}`, { old: geoJson(feature(EARLIER)) });
  const { course, map, errors } = await load("", { dated }, "dated");
  expect([errors, course, map.year, map.earlier]).toEqual([[], separate.course, 2020, separate.map.earlier]);
  expect(map.earlier).toHaveLength(1);
});

test("pieces that were only surveyed in different years are one course", async () => {
  const dated = geoJson(feature(RIVER.slice(0, 401), { year: 2004 }), feature(RIVER.slice(400), { year: 2011 }));
  const { course, map } = await load("", { dated }, "dated");
  expect([worstGap(course, (await load("")).course), map.year, map.earlier]).toEqual([0, 2011, []]);
});

const picture = (corners) => `picture = "map.png"\npicture_corners = ${corners}`;
const MAP = { "map.png": png(4, 3) };

test.each([
  ['places = "nowhere.csv"', {}, /settings.toml:4: .*nowhere.csv cannot be read/],
  ['places = "p"', { p: "name,lat,lon\nA,52.2,-1.4\nB,52°12′N,1°24′W" }, /row 3 should have a number/],
  ['places = "p"', { p: Buffer.from("name,lat,lon\nÉvry,52.2,-1.4", "latin1") }, /not UTF-8/],
  ['places = "p"', { p: "name,x,y\nA,430000,260000" }, /not a longitude and latitude/],
  ['places = "p"', { p: "52.2,-1.4" }, /no named points/],
  ['[[river.places]]\nname = "A"\nlatitude = 106\nlongitude = 6', {}, /:4: .*latitude must be a number from -90 to 90/],
  ['[[river.places]]\nname = "A"\nlatitude = "6 N"\nlongitude = 6', {}, /whose latitude is a number/],
  ['[[river.places]]\nname = "A"\nlatitude = 6', {}, /with latitude and longitude, or with x and y/],
  [picture("[]"), MAP, /no world file/],
  [picture("[]"), { ...MAP, "map.wld": "1 2 3" }, /six numbers/],
  [picture("[]"), { "map.png": "GIF89a and so on" }, /not a PNG, a JPEG or a TIFF/],
  [picture("[]"), { "map.png": png(8193, 1) }, /8193 by 1 pixels, and the limit is 8192/],
  [picture("[[52.2, -1.5], [52.3, -1.4]]"), MAP, /mirror/],
  [picture("[[42.3, -1.5], [42.2, -1.4]]"), MAP, /does not cross it/],
  [earlier("river.geojson", 1990), {}, /Set river.year/],
  [`year = 1980\n${earlier("river.geojson", 1990)}`, {}, /1990 is not before 1980/],
  [
    `year = 2020\n${earlier("old", 1990)}`,
    { old: geoJson(feature(inDegrees(LINE, [3, 50]))) },
    /does not run through the reach/,
  ],
])("fault %# names its cause, and leaves the river in place", async (more, files, message) => {
  const { course, errors } = await load(more, files);
  expect([errors, course.length > 100]).toEqual([[expect.stringMatching(message)], true]);
});

test("a latitude means nothing on a table of x and y", async () => {
  expect((await load(TYPED_PLACES, {}, "river.csv")).errors[0]).toMatch(/"Évry, old town" cannot be used.*own x and y/);
});

test("a place with no position leaves the others", async () => {
  const folder = folderWith({
    river: geoJson(feature(inDegrees(LINE))),
    p: "name,lat,lon\nA,52.2,-1.4\nB,52.21,\n,,\nC,tbc,tbc\nD,52.22,-1.41",
  });
  expect((await loadRiver(folder, "river", 'places = "p"')).map.places.map(({ name }) => name)).toEqual(["A", "D"]);
});
