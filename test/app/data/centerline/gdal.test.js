// The formats and projections, as GDAL's own programs write them.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { toMap } from "#app/data/centerline/map-frame.ts";
import { readMapFile } from "#app/data/centerline/map-file.ts";
import { Ruler } from "#app/data/centerline/measure.ts";
import { inDegrees, LINE } from "#support/made-river.js";
import { csv, feature, folderWith, gdal, geoJson, loadRiver, worstGap } from "#support/river-files.js";

const SETTINGS = 'name = "mamore"\nwidth_m = 100';
const FORMATS = {
  "copy.geojson": [],
  "copy.shp": [],
  "copy.shp.zip": [],
  "copy.gpkg": [],
  "3d.gpkg": ["-dim", "XYZM", "-nlt", "PROMOTE_TO_MULTI"],
  "3d.shp": ["-dim", "XYZ", "-lco", "ENCODING=UTF-8"],
  "copy.kml": ["-f", "KML"],
  "copy.kmz": ["-f", "LIBKML"],
  "copy.gml": [],
  "curves.gpkg": ["-nlt", "MULTICURVE"],
  "route.gpx": [],
  "track.gpx": ["-lco", "FORCE_GPX_TRACK=YES"],
};

/** A river in two pieces that run opposite ways, and another river. */
function sourceFolder(origin) {
  const line = inDegrees(LINE, origin);
  const other = line.slice(0, 300).map(([longitude, latitude]) => [longitude + 0.2, latitude]);
  const name = "Río Mamoré";
  const pieces = [feature(line.slice(0, 201).toReversed(), { name }), feature(line.slice(200), { name })];
  return folderWith({ "source.geojson": geoJson(feature(other, { name: "Other" }), ...pieces) });
}

async function expectSameRiver(folder, file) {
  const source = await loadRiver(folder, "source.geojson", SETTINGS);
  const copy = await loadRiver(folder, file, SETTINGS);
  expect([file, copy.errors, copy.map.name]).toEqual([file, [], "Río Mamoré"]);
  expect(worstGap(copy.course, source.course), file).toBeLessThan(0.1);
  // A ten-thousandth of a degree is about a tenth of a width.
  expect(worstGap([copy.map.origin], [source.map.origin]), file).toBeLessThan(0.00009);
}

test.each(Object.entries(FORMATS))(
  "%s is the same river within a tenth of a width",
  { tags: ["slow"] },
  async (file, options) => {
    const folder = sourceFolder();
    gdal(folder, ["ogr2ogr", ...options, file, "source.geojson"]);
    await expectSameRiver(folder, file);
  },
);

test.each([
  ["UTM with negative northings", 32620, [-65, -15]],
  ["the British grid", 27700, [-1.6, 52.1]],
  ["web Mercator", 3857, [15, 65]],
  ["a state plane in feet", 2263, [-74, 40.6]],
  ["Gauss-Krüger, northing first on an old datum", 31467, [9, 50]],
  ["Lambert from the meridian of Paris", 27572, [2, 47]],
  ["polar stereographic", 3413, [-50, 70]],
])("in %s it is the same river in the same place", { tags: ["slow"] }, async (_, code, origin) => {
  const folder = sourceFolder(origin);
  for (const file of ["copy.shp", "copy.gpkg", "copy.geojson"]) {
    gdal(folder, ["ogr2ogr", "-t_srs", `EPSG:${code}`, file, "source.geojson"]);
    await expectSameRiver(folder, file);
  }
});

test("a zip from a Mac, with a folder, capitals and hidden twins, reads like the Shapefile in it", async () => {
  const folder = sourceFolder();
  gdal(folder, ["ogr2ogr", "-t_srs", "EPSG:27700", "copy.shp", "source.geojson"]);
  const entries = readdirSync(folder)
    .filter((name) => name.startsWith("copy"))
    .flatMap((name) => [
      [`Rivers/${name.toUpperCase()}`, readFileSync(join(folder, name))],
      [`__MACOSX/Rivers/._${name}`, Buffer.from("\0\x05\x16\x07")],
    ]);
  writeFileSync(join(folder, "mac.zip"), zipSync(Object.fromEntries(entries)));
  await expectSameRiver(folder, "mac.zip");
});

test("a Shapefile or GeoPackage that is incomplete says what is wrong", async () => {
  const folder = sourceFolder();
  const errorFor = async (file) => (await loadRiver(folder, file, SETTINGS)).errors.join();
  const halve = (file) => {
    const bytes = readFileSync(join(folder, file));
    writeFileSync(join(folder, file), bytes.subarray(0, bytes.length >> 1));
  };
  for (const file of ["a.shp", "b.shp", "c.shp", "d.shp", "e.gpkg", "f.shp.zip"])
    gdal(folder, ["ogr2ogr", "-t_srs", "EPSG:27700", file, "source.geojson"]);
  rmSync(join(folder, "a.prj"));
  writeFileSync(join(folder, "d.prj"), 'PROJCS["Ours",PROJECTION["Unheard_Of"]]');
  ["b.shp", "c.dbf", "e.gpkg", "f.shp.zip"].forEach(halve);
  expect(await errorFor("a.shp")).toMatch(/has no .prj/);
  expect(await errorFor("b.shp")).toMatch(/.shp is cut short/);
  expect(await errorFor("c.shp")).toMatch(/.dbf is cut short/);
  expect(await errorFor("d.shp")).toMatch(/projection, "Ours", is not one that can be read/);
  expect(await errorFor("e.gpkg")).toMatch(/damaged.*GeoPackage/);
  expect(await errorFor("f.shp.zip")).toMatch(/damaged.*zip/);
});

test.each(["places.shp", "places.gpkg", "places.kml", "places.gpx"])("%s puts places where GDAL does", async (file) => {
  const folder = sourceFolder();
  const at = [-1.45, 52.23];
  writeFileSync(join(folder, "places.geojson"), geoJson(feature(at, { name: "Café" }, "Point")));
  const projection = /shp|gpkg/.test(file) ? ["-t_srs", "EPSG:32630"] : [];
  gdal(folder, ["ogr2ogr", ...projection, file, "places.geojson"]);
  const { map } = await loadRiver(folder, "source.geojson", `${SETTINGS}\nplaces = "${file}"`);
  expect(map.places.map(({ name }) => name)).toEqual(["Café"]);
  expect((await toMap(map))(map.places[0].at)).toEqual(at.map((degrees) => expect.closeTo(degrees, 4)));
});

test("a picture's corners are where GDAL has them, by a .prj or in the river's own projection", async () => {
  const folder = sourceFolder();
  gdal(folder, ["ogr2ogr", "-t_srs", "EPSG:27700", "river.shp", "source.geojson"]);
  writeFileSync(join(folder, "map.png"), PNG.sync.write(new PNG({ width: 40, height: 30 })));
  writeFileSync(join(folder, "map.pgw"), "400\r\n30\r\n20\r\n-400\r\n430000\r\n264000\r\n");
  const { upperLeft, upperRight, lowerLeft } = JSON.parse(
    gdal(folder, ["gdalinfo", "-json", "map.png"]),
  ).cornerCoordinates;
  const transform = ["gdaltransform", "-s_srs", "EPSG:27700", "-t_srs", "EPSG:4326", "-output_xy"];
  const expected = gdal(folder, transform, [upperLeft, upperRight, lowerLeft].map((xy) => xy.join(" ")).join("\n"))
    .trim()
    .split(/\s+/)
    .map((degrees) => expect.closeTo(Number(degrees), 4));
  const cornersWith = async (river) => {
    const { map, errors } = await loadRiver(folder, river, `${SETTINGS}\npicture = "map.png"`);
    return errors[0] ?? map.picture.corners.flatMap(await toMap(map));
  };
  expect(await cornersWith("river.shp")).toEqual(expected);
  expect(await cornersWith("source.geojson")).toMatch(/Put its .prj beside it/);
  writeFileSync(join(folder, "map.prj"), readFileSync(join(folder, "river.prj")));
  expect(await cornersWith("source.geojson")).toEqual(expected);
});

// Each is an EPSG code, and a longitude and latitude inside it.
const GRIDS =
  `2053 29.5 -28.7; 24047 100.3 15.5; 2154 2.5 46; 28992 5.2 52; 31370 4.4 50.6; 2056 8 46.8; 21781 8 46.8; 31287 14 47.4;
  25832 9 51; 3006 15 60; 3067 25 62; 2180 19 52; 5514 16 49.5; 23700 19.5 47; 3844 25 46; 2100 22 39; 3003 10 44; 23030 -4 40;
  3763 -8.2 39.5; 29903 -8 53; 2193 172 -43.5; 28355 146 -36; 30169 139.5 36; 5186 127.3 37; 3826 120.8 24; 2039 35 31.6;
  22185 -60 -34; 29193 -45 -20; 3116 -74 4.6; 2157 -8 53.2`
    .split(";")
    .map((row) => row.trim().split(" ").map(Number));

/** A short named line, as ogr2ogr writes it into a Shapefile. */
async function throughShapefile(origin, name, options) {
  const line = inDegrees(LINE.slice(0, 20), origin);
  const folder = folderWith({ "source.geojson": geoJson(feature(line, { name })) });
  gdal(folder, ["ogr2ogr", ...options, "copy.shp", "source.geojson"]);
  const [{ lines, fields }] = (await readMapFile(join(folder, "copy.shp"), { rowsAre: "line" })).features;
  return { name: fields.name, metres: Math.max(...line.map((point, i) => new Ruler(true).metres(point, lines[0][i]))) };
}

test.each(GRIDS)("a line in EPSG:%s comes back within 5 m", { tags: ["slow"] }, async (code, ...origin) => {
  expect((await throughShapefile(origin, "Ours", ["-t_srs", `EPSG:${code}`])).metres).toBeLessThan(5);
});

test.each([
  ["CP932", "石狩川"],
  ["CP936", "汉江"],
  ["CP949", "한강"],
  ["CP950", "淡水河"],
  ["CP874", "แม่น้ำปิง"],
  ["CP1250", "Łyna"],
  ["CP1251", "Волга"],
  ["CP1253", "Πηνειός"],
  ["CP1256", "دجلة"],
  ["LDID/19", "石狩川"],
])("a name in %s comes back", { tags: ["slow"] }, async (encoding, name) => {
  expect((await throughShapefile([9, 50], name, ["-lco", `ENCODING=${encoding}`])).name).toBe(name);
});

test.each(["xlsx", "ods"])("a table saved as %s is the same river", async (ending) => {
  const folder = folderWith({ "table.csv": csv("x,y", LINE) });
  gdal(folder, ["ogr2ogr", "-oo", "AUTODETECT_TYPE=YES", `table.${ending}`, "table.csv"]);
  const [saved, clean] = [
    await loadRiver(folder, `table.${ending}`, SETTINGS),
    await loadRiver(folder, "table.csv", SETTINGS),
  ];
  expect(worstGap(saved.course, clean.course)).toBeLessThan(0.02);
});

test("a GeoTIFF lies where its world file put the picture, and a JPEG's rotation turns its corners", async () => {
  const folder = sourceFolder();
  const worldFile = "0.005\n0\n0\n-0.005\n-1.6\n52.3\n";
  const image = new PNG({ width: 60, height: 50 });
  image.data.set(image.data.map((_, i) => i % 251));
  writeFileSync(join(folder, "map.png"), PNG.sync.write(image));
  for (const name of ["map.pgw", "turned.jgw"]) writeFileSync(join(folder, name), worldFile);
  gdal(folder, ["gdal_translate", "-a_srs", "EPSG:4326", "-ot", "UInt16", "map.png", "map.tif"]);
  gdal(folder, ["gdal_translate", "-b", "1", "-mo", "EXIF_Orientation=6", "map.png", "turned.jpg"]);
  const pictureOf = async (file) => {
    const { map, errors } = await loadRiver(folder, "source.geojson", `${SETTINGS}\npicture = "${file}"`);
    expect(errors).toEqual([]);
    return map.picture;
  };
  const [{ corners }, tiff, turned] = [
    await pictureOf("map.png"),
    await pictureOf("map.tif"),
    await pictureOf("turned.jpg"),
  ];
  expect([worstGap(tiff.corners, corners) < 0.01, PNG.sync.read(readFileSync(tiff.file)).width]).toEqual([true, 60]);
  expect(turned.corners.slice(0, 2)).toEqual([corners[2], corners[0]]);
});
