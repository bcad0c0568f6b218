// OpenStreetMap's own data, as Overpass gives it in JSON, which GDAL does not read. osm-xml.ts brings OSM XML to the same shape.

import { UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { type Feature, type Layer } from "./layer.ts";

type Id = number | string;
/** A node that was left out of the download has no position. */
type Position = { lat?: number; lon?: number } | null | undefined;

export interface OsmElement {
  type: string;
  id: Id;
  tags?: Record<string, string>;
  lat?: number;
  lon?: number;
  /** A way has the ids of its nodes, or their positions, or both. */
  nodes?: Id[];
  geometry?: Position[];
  members?: { type: string; ref: Id; role?: string; geometry?: Position[] }[];
}

export interface OsmData {
  elements: OsmElement[];
  osm3s?: { timestamp_osm_base?: string };
  /** Overpass reports a failed query here, after whatever it had found by then. */
  remark?: string;
}

const hasPosition = (node: Position): boolean => Number.isFinite(node?.lon) && Number.isFinite(node?.lat);

/** A way is broken wherever a node is missing. */
function linesThrough(nodes: Position[]): Point[][] {
  const lines: Point[][] = [[]];
  for (const node of nodes) {
    if (hasPosition(node)) lines.at(-1)!.push([node!.lon!, node!.lat!]);
    else lines.push([]);
  }
  return lines;
}

export function readOsm({ elements, osm3s, remark }: OsmData): Layer {
  if (remark?.includes("error"))
    throw new UserError(`Overpass did not finish its query (${remark.trim().slice(0, 200)}). Ask for a smaller area`);
  const ofType = (wanted: string): OsmElement[] => elements.filter(({ type }) => type === wanted);
  const nodes = new Map(ofType("node").map((node) => [node.id, node]));
  const ways = new Map(ofType("way").map((way) => [way.id, way]));
  // A river's relation names the ways in it, and says which of them are side channels.
  for (const { members = [], tags } of ofType("relation").filter((relation) => relation.tags?.waterway))
    for (const { type, ref, role, geometry } of members) {
      if (type !== "way" || role === "tributary") continue;
      const way = ways.get(ref);
      if (role === "side_stream") ways.delete(ref);
      else ways.set(ref, { type, id: ref, geometry, ...way, tags: { ...tags, ...way?.tags } });
    }

  const waterways = [...ways.values()].filter(({ tags }) => tags?.waterway ?? tags?.natural === "water");
  const lines = (waterways.length > 0 ? waterways : [...ways.values()]).map((way): Feature => ({
    fields: way.tags ?? {},
    lines: linesThrough(way.geometry ?? way.nodes?.map((id) => nodes.get(id)) ?? []),
    points: [],
  }));
  const points = ofType("node")
    .filter((node) => node.tags && hasPosition(node))
    .map(({ tags, lon, lat }): Feature => ({ fields: tags!, lines: [], points: [[lon!, lat!]] }));
  return {
    features: [...lines, ...points],
    inDegrees: true,
    copyright: "OpenStreetMap",
    date: osm3s?.timestamp_osm_base,
  };
}
