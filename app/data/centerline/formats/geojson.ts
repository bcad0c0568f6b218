import { asList, checkCollectionDepth, type Feature, featureOf, type Layer, WGS_84 } from "./layer.ts";

export interface GeoJson {
  features?: unknown;
  geometry?: unknown;
  properties?: unknown;
  /** From the format of 2008, which GDAL and QGIS still write. */
  crs?: { properties?: { name?: unknown } };
  /** Overpass Turbo adds these two. */
  copyright?: unknown;
  timestamp?: unknown;
}

function featuresIn(value: unknown, depth: number): Feature[] {
  checkCollectionDepth(depth);
  const { features, geometry, properties } = (value ?? {}) as GeoJson;
  return features
    ? asList(features).flatMap((child) => featuresIn(child, depth + 1))
    : [featureOf(geometry ?? value, properties)];
}

export function readGeoJson(json: GeoJson): Layer {
  const name = json.crs?.properties?.name;
  const projection =
    typeof name !== "string" || /CRS:*8[34]$/i.test(name) ? WGS_84 : name.replace(/.*EPSG\b.*\b(?=\d+$)/i, "EPSG:");
  return { features: featuresIn(json, 0), projection, copyright: json.copyright, date: json.timestamp };
}
