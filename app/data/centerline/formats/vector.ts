// Every kind of map that GDAL reads for us.

import { quoted, UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { type Dataset, type Driver, isOnEarth, toDegrees, type VectorLayer, withDataset } from "./gdal.ts";
import type { Feature, Layer } from "./layer.ts";

/** A GPX file's routes and tracks are layers too, so these would give each of their points again. */
const REPEATED_LAYERS = ["route_points", "track_points"];
/** What a GeoPackage says of a layer that was given no projection. */
const UNDEFINED_PROJECTION = /^\w+\["Undefined/;
const CONFIG = { SHAPE_RESTORE_SHX: "YES", GML_SKIP_RESOLVE_ELEMS: "ALL", GML_DOWNLOAD_WFS_SCHEMA: "NO" };

/** As GDAL writes it. */
interface Geometry {
  type: string;
  coordinates?: unknown[];
  geometries?: (Geometry | null)[];
}

function featureOf({ geometry, properties }: { geometry: Geometry | null; properties: Feature["fields"] }): Feature {
  const feature: Required<Feature> = { fields: { ...properties }, lines: [], points: [], areas: [] };
  const add = (shape: Geometry | null): void => {
    const { type = "", coordinates = [], geometries = [] } = shape ?? {};
    for (const part of type.startsWith("Multi") ? coordinates : [coordinates]) {
      if (type.endsWith("LineString")) feature.lines.push(part as Point[]);
      if (type.endsWith("Polygon")) feature.areas.push(...(part as Point[][]).slice(0, 1));
      if (type.endsWith("Point") && (part as number[]).length > 0) feature.points.push(part as Point);
    }
    geometries.forEach(add);
  };
  add(geometry);
  return feature;
}

async function readLayer(dataset: Dataset, { name, geometryFields }: VectorLayer, driver: Driver): Promise<Layer> {
  const { wkt = "" } = geometryFields[0].coordinateSystem ?? {};
  const projection = wkt && !UNDEFINED_PROJECTION.test(wkt) ? wkt : undefined;
  // This names a projection that cannot be used, which ogr2ogr does not.
  if (projection) await toDegrees(projection);
  const options = ["-f", "GeoJSON", "-dim", "XY", "-nlt", "CONVERT_TO_LINEAR", "-lco", "COORDINATE_PRECISION=12"];
  const json = await dataset.convert("ogr2ogr", [...options, ...(projection ? ["-t_srs", "EPSG:4326"] : []), name]);
  const features = (JSON.parse(json.toString()) as { features: Parameters<typeof featureOf>[0][] }).features.map(
    featureOf,
  );
  for (const { points, lines } of features) {
    const stray = [points, ...lines].flat().find((point) => !isOnEarth(point));
    if (!stray) continue;
    if (projection) throw new UserError(`${quoted(stray)} is not a longitude and latitude. Export it in WGS 84`);
    throw new UserError(
      driver === "ESRI Shapefile"
        ? "it has no .prj, which says where on Earth it is. Keep the .shp, .dbf and .prj together, in one folder or one zip"
        : `its layer ${quoted(name)} has no projection. Export it again with one`,
    );
  }
  return { features, inDegrees: true, projection, names: [name] };
}

export function readVector(driver: Driver, parts: Record<string, Uint8Array | undefined>): Promise<Layer[]> {
  const read = async (dataset: Dataset): Promise<Layer[]> => {
    const layers: Layer[] = [];
    for (const layer of await dataset.layers())
      if (layer.geometryFields.length > 0 && !REPEATED_LAYERS.includes(layer.name))
        layers.push(await readLayer(dataset, layer, driver));
    return layers;
  };
  return withDataset(driver, parts, read, CONFIG);
}

/** Each sheet of a workbook, as text with tabs. Its cells are as they were typed, with no row taken for a header. */
export function readSheets(driver: "XLSX" | "ODS", bytes: Uint8Array): Promise<string[]> {
  const read = async (dataset: Dataset): Promise<string[]> => {
    const sheets: string[] = [];
    for (const { name } of await dataset.layers()) {
      const text = await dataset.convert("ogr2ogr", ["-f", "CSV", "-lco", "SEPARATOR=TAB", name]);
      // The first row is GDAL's own names for the columns.
      sheets.push(text.toString().replace(/^.*\n/, ""));
    }
    return sheets;
  };
  return withDataset(driver, { [`.${driver.toLowerCase()}`]: bytes }, read, { [`OGR_${driver}_HEADERS`]: "DISABLE" });
}
