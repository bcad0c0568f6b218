import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { fromMap, toMap } from "#app/data/centerline/map-frame.ts";
import { Ruler } from "#app/data/centerline/measure.ts";
import { reportOnRiver } from "#app/data/centerline/report.ts";
import { requestFor } from "#app/data/centerline/request.ts";
import { DEFAULTS } from "#config/settings.ts";
import { suggestWidth } from "#app/data/centerline/suggest-width.ts";
import { inDegrees, LINE, WIDTH } from "#support/made-river.js";
import { csv, feature, folderWith, geoJson, loadRiver, worstGap } from "#support/river-files.js";
import { distance, trace } from "#support/shapes.js";

const RIVER = inDegrees(LINE);
const BESIDE = inDegrees(LINE.slice(0, 400), [-1.2, 52.1]);
const load = (content, more = "width_m = 100", name = "river") =>
  loadRiver(folderWith({ [name]: content }), name, more);
const clean = () => load(geoJson(feature(RIVER)));
const middleOf = async ({ course, map }) => (await toMap(map))(course[course.length >> 1]);
const metres = (a, b) => new Ruler(true).metres(a, b);

const SEVERAL = geoJson(
  feature(RIVER.slice(300), { name: "Río Weißwasser", "name:en": "Whitewater" }),
  feature(RIVER.slice(0, 301), { name: "RIO WEISSWASSER" }),
  feature(BESIDE, { name: "Weißwasser Creek" }),
  feature(inDegrees(LINE, [0, 50]), { name: "Weißwasser Road", highway: "primary" }),
  feature([...BESIDE.slice(0, 50), BESIDE[0]], { name: "Pond" }),
  feature(RIVER[0], { name: "Source" }, "Point"),
);

test.each([
  ["rio weiss", "Río Weißwasser"],
  ["RÍO", "Río Weißwasser"],
  ["ri\u0301o weißwasser ", "Río Weißwasser"],
  ["whitewater", "Whitewater"],
])("%j finds the river", async (name, shown) => {
  const { course, map } = await load(SEVERAL, `width_m = 100\nname = "${name}"`);
  expect([course, map.name]).toEqual([(await clean()).course, shown]);
});

test.each([
  ["", /it has 2 rivers. Set river.name to one of them: "Río Weißwasser", "Weißwasser Creek"/],
  ["wasser", /"wasser" is in the names of 2 rivers/],
  ["pond", /no river named "pond". It has "Río Weißwasser"/],
])("the name %j lists the rivers", async (name, message) => {
  expect((await load(SEVERAL, `name = "${name}"`)).errors).toEqual([expect.stringMatching(message)]);
});

test.each(["gnis_name", "NOM_C_EAU", "GEWAESSER"])("names are found in a field headed %s", async (key) => {
  const fields = (name, code) => ({ code, class: "Stream", [key]: name });
  const file = geoJson(feature(BESIDE, fields("Innbach", "A1")), feature(RIVER, fields("Inn", "A2")));
  const { course, map } = await load(file, 'width_m = 100\nname = "inn"');
  expect([course, map.name]).toEqual([(await clean()).course, "Inn"]);
});

test("reaches with names of their own still join, and a file with no names takes the one it is given", async () => {
  const reaches = geoJson(
    feature(RIVER.slice(0, 301), { name: "Upper" }),
    feature(RIVER.slice(300), { name: "Lower" }),
  );
  expect((await load(reaches)).course).toEqual((await clean()).course);
  expect((await load(geoJson(feature(RIVER)), 'name = "Ours"')).map.name).toBe("Ours");
});

test("the width is the setting's, or else that of most of the file's line, or else from the bends", async () => {
  const widthWith = async (most, few, more = "") =>
    (await load(geoJson(feature(RIVER.slice(0, 51), { width: few }), feature(RIVER.slice(50), { width: most })), more))
      .map.widthMetres;
  expect([await widthWith("120 m", 3, "width_m = 90"), await widthWith("120 m", 3), await widthWith("400 ft")]).toEqual(
    [90, 120, expect.closeTo(121.9, 1)],
  );
  expect(Math.abs((await widthWith(null, 3)) - WIDTH)).toBeLessThanOrEqual(WIDTH / 2);
  expect(
    (
      await load(
        csv(
          "x,y,Width (m)",
          LINE.map((point, i) => [...point, 110 + (i % 3)]),
        ),
        "",
      )
    ).map.widthMetres,
  ).toBe(111);
});

test("the suggested width grows with the river, whichever way it is turned", () => {
  const ruler = new Ruler(false);
  const usual = suggestWidth(LINE, ruler);
  fc.assert(
    fc.property(
      fc.double({ min: 0.02, max: 20, noNaN: true }),
      fc.double({ min: 0, max: 7, noNaN: true }),
      (scale, angle) => {
        const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
        const width = suggestWidth(
          LINE.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]),
          ruler,
        );
        expect(Math.abs(width / (scale * usual) - 1)).toBeLessThan(0.1);
      },
    ),
    { seed: 15, numRuns: 25 },
  );
});

test.each([
  ["one bend", inDegrees(trace(40, (t) => [1200 * t, 100 * Math.sin(3 * t)])), /too short for its width.*overpass/],
  ["a line from a small map", RIVER.filter((_, i) => i % 25 === 0), /too coarse for its width.*overpass/],
])("%s with no width says so", async (_, line, message) => {
  expect((await load(geoJson(feature(line)), "")).errors).toEqual([expect.stringMatching(message)]);
});

test("reverse turns the flow, and center chooses the reach and the part", async () => {
  const file = geoJson(feature(RIVER), feature(BESIDE));
  const reversed = await load(file, "width_m = 100\nreverse = true");
  expect(metres(reversed.map.origin, RIVER.at(-1))).toBeLessThan(1);
  const centred = (point) => load(file, `width_m = 100\ncenter = "${point.toReversed().join(", ")}"`);
  for (const point of [RIVER[300], BESIDE[200]])
    expect(metres(await middleOf(await centred(point)), point)).toBeLessThan(WIDTH);
  const { course } = await centred(RIVER[0]);
  expect(distance(course[0], course.at(-1))).toBeCloseTo(112, -1);
  expect((await centred(RIVER[300].toReversed())).errors.join()).toMatch(/km from the river. Give the latitude first/);
});

test("toMap undoes fromMap anywhere on Earth, and north is up", async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const cases = [between(-180, 180), between(-80, 80), between(5, 500), between(-700, 700), between(-700, 700)];
  await fc.assert(
    fc.asyncProperty(...cases, fc.boolean(), async (longitude, latitude, widthMetres, x, y, isInDegrees) => {
      const frame = { origin: [longitude, latitude], inDegrees: isInDegrees, widthMetres };
      const [there, back] = [await toMap(frame), await fromMap(frame)];
      expect(distance(back(there([x, y])), [x, y])).toBeLessThan(1e-5);
      expect(there([0, -10])[1]).toBeGreaterThan(latitude);
    }),
    { seed: 15, numRuns: 100 },
  );
});

const NODES = RIVER.map(([lon, lat], id) => ({ type: "node", id, lat, lon }));
const TAGS = { waterway: "river", name: "Avon" };
const HALVES = [NODES.slice(0, 301), NODES.slice(300)];
const SIDE_CHANNEL = [NODES[280], NODES[300]];
const positions = (nodes) => nodes.map(({ lat, lon }) => ({ lat, lon }));
const overpass = (elements) => JSON.stringify({ osm3s: { timestamp_osm_base: "2024-05-01T10:00:00Z" }, elements });
const tagsXml = Object.entries(TAGS)
  .map(([k, v]) => `<tag k="${k}" v="${v}"/>`)
  .join("");
const osmXml = (nodes, nd) =>
  `<?xml version="1.0"?>\n<osm><meta osm_base="2024-05-01T10:00:00Z"/>${nodes.map(({ id, lat, lon }) => `<node id="${id}" lat="${lat}" lon="${lon}"/>`).join("")}
  ${HALVES.map((half, id) => `<way id="${id}">${half.map(nd).join("")}${tagsXml}</way>`).join("")}
  <way id="9">${SIDE_CHANNEL.map(nd).join("")}<tag k="barrier" v="fence"/></way></osm>`;

test.each([
  [
    "JSON with geometry",
    overpass(HALVES.map((half, id) => ({ type: "way", id, tags: TAGS, geometry: [null, ...positions(half)] }))),
  ],
  [
    "JSON with nodes",
    overpass([
      ...HALVES.map((half, id) => ({ type: "way", id, tags: TAGS, nodes: half.map((node) => node.id) })),
      ...NODES,
    ]),
  ],
  [
    "JSON of a relation",
    overpass([
      {
        type: "relation",
        id: 1,
        tags: TAGS,
        members: [...HALVES, SIDE_CHANNEL].map((nodes, ref) => ({
          type: "way",
          ref,
          role: ref < 2 ? "main_stream" : "side_stream",
          geometry: positions(nodes),
        })),
      },
    ]),
  ],
  ["XML with nodes", osmXml(NODES, ({ id }) => `<nd ref="${id}"/>`)],
  ["XML with geometry", osmXml([], ({ id, lat, lon }) => `<nd ref="${id}" lat="${lat}" lon="${lon}"/>`)],
])("OpenStreetMap's %s gives the river, its year and its credit", async (_, content) => {
  const { course, map, errors } = await load(content);
  expect([errors, worstGap(course, (await clean()).course)]).toEqual([[], 0]);
  expect(map).toMatchObject({ name: "Avon", year: 2024, credit: "© OpenStreetMap contributors" });
});

test("the settings' year and credit win, and other data gets none", async () => {
  const { map } = await load(
    geoJson(feature(RIVER, { ...TAGS, date: "2001-02-03" })),
    'year = 1999\ncredit = "Our survey"',
  );
  expect([map.year, map.credit]).toEqual([1999, "Our survey"]);
  expect((await clean()).map).toEqual(expect.objectContaining({ name: "", credit: "" }));
});

const nested = (open, close, depth) => open.repeat(depth) + close.repeat(depth);
function zipThatUnderstates() {
  const zip = Buffer.from(zipSync({ "a.kml": new Uint8Array(61 * 2 ** 20) }, { level: 1 }));
  for (const offset of [22, zip.lastIndexOf("PK\x01\x02") + 24]) zip.writeUInt32LE(1000, offset);
  return zip;
}

test.each([
  [zipThatUnderstates, /unpacks to over the limit of 60 MB/],
  [() => zipSync({ "a.kml": zipSync({ "b.kml": Buffer.from("<kml/>") }) }), /A zip inside a zip is not opened/],
  [
    () => zipSync(Object.fromEntries(Array.from({ length: 1001 }, (_, i) => [i, Buffer.from("")]))),
    /limit of 1000 files/,
  ],
  [() => `<kml>${nested("<Folder>", "</Folder>", 100_000)}</kml>`, /nested too deeply. The limit is 64/],
  [() => `<kml>${"<a/>".repeat(500_000)}</kml>`, /limit of 500000 XML elements/],
  [
    () => zipSync({ "doc.kml": Buffer.from(`<kml>${"<!---->".repeat(8e6)}</kml>`) }, { level: 1 }),
    /limit of 500000 XML elements and comments/,
  ],
  [() => nested('{"features":[', "]}", 100_000), /Too many nested/],
  [() => `{"type":"LineString","coordinates":${nested("[", "]", 100_000)}}`, /river cannot be used/],
  [() => "<kml><Placemark><name>A", /damaged.*KML/],
  [() => "<!doctype html><html></html>", /it is a web page/],
  [() => '<?xml version="1.0"?><svg/>', /"svg" markup, not KML/],
  [() => '{"elements":[],"remark":"runtime error: Query timed out"}', /Overpass did not finish.*timed out/],
  [() => '{"elements":[null]}', /damaged/],
  [() => '{"type":"Point","coordinates":[1,2],"crs":{"properties":{"name":"EPSG:1"}}}', /projection, "EPSG:1"/],
  [() => "", /it is empty/],
])("bad file %# is refused with its cause", async (content, message) => {
  expect((await load(content())).errors).toEqual([expect.stringMatching(message)]);
});

test("a damaged file gives a river or a message, and never an exception", async () => {
  const kml = `<kml><Placemark><LineString><coordinates>${RIVER.join(" ")}</coordinates></LineString></Placemark></kml>`;
  const files = [SEVERAL, kml, csv("x,y", LINE), zipSync({ "doc.kml": Buffer.from(kml) })].map((file) =>
    Buffer.from(file),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('0e-.,"<[ \n\0'))), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...files), edits, async (file, changes) => {
      const damaged = Buffer.from(file);
      for (const [at, byte] of changes) damaged[at % damaged.length] = byte;
      const { course, errors } = await load(damaged, 'name = "rio"');
      expect([course.length > 0, course.flat().every(Number.isFinite)]).toEqual([errors.length === 0, true]);
    }),
    { seed: 15, numRuns: 80 },
  );
});

const cutUp = (line, size) =>
  Array.from({ length: Math.ceil((line.length - 1) / size) }, (_, i) => line.slice(i * size, (i + 1) * size + 1));
function reportOn(files, changes) {
  const folder = folderWith(files);
  const river = { ...DEFAULTS.river, centerline: Object.keys(files)[0], ...changes };
  return reportOnRiver(
    requestFor(river, () => folder, folder),
    16 / 9,
  );
}

test("a river with a gap near its source, and a side arm, is found whole in any order of its features", async () => {
  const arm = [[RIVER[300][0], RIVER[300][1] + 0.004], RIVER[300]];
  const features = [RIVER.slice(0, 6), ...cutUp(RIVER.slice(8), 146), arm].map((line) =>
    feature(line, { name: "Test" }),
  );
  const first = await load(geoJson(...features));
  expect(metres(first.map.origin, RIVER[0])).toBeLessThan(1);
  expect(Math.abs(first.course.length - (await clean()).course.length)).toBeLessThan(3);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(features, { minLength: features.length }), async (shuffled) => {
      expect(await load(geoJson(...shuffled))).toEqual(first);
    }),
    { seed: 15, numRuns: 15 },
  );
});

test.each([
  ["its distance from the mouth", (i) => ({ p_dist_out: 9e4 - 1e4 * i, river_name: "no_data" })],
  ["a field of direction", () => ({ flow: "in opposite direction", name: "None" })],
])("a river that is drawn upstream flows as %s says, and a word for no name is no name", async (_, fieldsOf) => {
  const { course, map } = await load(
    geoJson(...cutUp(RIVER, 150).map((line, i) => feature(line.toReversed(), fieldsOf(i)))),
  );
  expect([course, map.name]).toEqual([(await clean()).course, ""]);
});

test("years in the names of a zip's files make a history, and a projection's code is no year", async () => {
  const course = (east) => Buffer.from(geoJson(feature(RIVER.map(([x, y]) => [x + east, y]))));
  const { map } = await load(zipSync({ "cline_2003.geojson": course(0), "cline_1998.geojson": course(0.0003) }));
  expect([map.year, map.earlier.map(({ year }) => year), map.fit.rate > 0]).toEqual([2003, [1998], true]);
  expect((await load(course(0), "width_m = 100", "epsg2020.geojson")).map.year).toBeUndefined();
});

test("numbered points make a line, in any order", async () => {
  const points = RIVER.map((point, id) => feature(point, { id }, "Point"));
  expect(
    (await load(geoJson(...points.toSorted((a, b) => (a.properties.id % 7) - (b.properties.id % 7))))).course,
  ).toEqual((await clean()).course);
});

test.each([
  [
    "spaces in its coordinates",
    `<kml><Placemark><name>Weiße</name><LineString><coordinates>${RIVER.map((point) => `${point.join(", ")}, 0`).join("\n")}</coordinates></LineString></Placemark></kml>`,
  ],
  [
    "a prefix that is not declared, and a bare &",
    `<kml xsi:a="b"><Document><name>A & B</name><Placemark><name>Weiße</name><LineString><coordinates>${RIVER.join(" ")}</coordinates></LineString></Placemark></Document></kml>`,
  ],
  [
    "Latin-1",
    Buffer.from(
      `<?xml version="1.0" encoding="ISO-8859-1"?><kml><Placemark><name>Weiße</name><LineString><coordinates>${RIVER.join(" ")}</coordinates></LineString></Placemark></kml>`,
      "latin1",
    ),
  ],
  [
    "a track, with its name among its data",
    `<kml><Placemark><ExtendedData><Data name="river_name"><value>Weiße</value></Data></ExtendedData><gx:Track>${RIVER.map((point) => `<gx:coord>${point.join(" ")} 0</gx:coord>`).join("")}</gx:Track></Placemark></kml>`,
  ],
])("KML with %s is read rightly", async (_, content) => {
  const { course, map } = await load(content);
  expect([worstGap(course, (await clean()).course), map.name]).toEqual([0, "Weiße"]);
});

test(
  "a coarse line is smoothed with a note, a short one gets a weak guess, and lakes and streams come too",
  { tags: ["slow"] },
  async () => {
    const coarse = await reportOn(
      { "a.geojson": geoJson(feature(RIVER.filter((_, i) => i % 4 === 0))) },
      { width_m: 60 },
    );
    expect(coarse.notes.join()).toMatch(/line is smoothed/);
    expect(coarse.svg).toMatch(/8 chances in 10/);
    expect((await reportOn({ "a.geojson": geoJson(feature(RIVER.slice(0, 500))) })).notes.join()).toMatch(
      /too few bends.*set river.width_m/,
    );
    const [x, y] = RIVER[RIVER.length >> 1];
    const ring = trace(12, (t) => [x + 0.003 * Math.cos(6.2 * t), y + 0.02 + 0.002 * Math.sin(6.2 * t)]);
    const others = [
      feature([[...ring, ring[0]]], { natural: "water" }, "Polygon"),
      feature(
        [
          [x, y - 0.04],
          [x + 0.01, y - 0.02],
          [x, y],
        ],
        { name: "Brook" },
      ),
    ];
    const { map } = await load(geoJson(feature(RIVER, { name: "Ours" }), ...others), 'name = "ours"\nwidth_m = 100');
    expect([map.waters.lakes.length, map.waters.streams.length]).toEqual([1, 1]);
  },
);
