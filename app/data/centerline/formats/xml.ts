// KML, GPX and OSM XML.

import { gpx, kml } from "@tmcw/togeojson";
import { type Document, DOMParser, type Element } from "@xmldom/xmldom";
import { quoted, UserError } from "#config/user-error.ts";
import { readGeoJson } from "./geojson.ts";
import type { Layer } from "./layer.ts";
import { type OsmData, type OsmElement, readOsm } from "./osm.ts";

const MAX_DEPTH = 64;
const MAX_ELEMENTS = 500_000;
const HEAD_LENGTH = 1000;
/** Finds where elements open and close. Comments and character data are matched so as to be skipped. */
const TAG_EDGES = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|(<\/|\/>)|(<[^!?])/g;

/** The parser holds the whole tree in memory, so its size is checked first. */
function checkSize(text: string): void {
  let [depth, count] = [0, 0];
  for (const [, closes, opens] of text.matchAll(TAG_EDGES)) {
    if (closes) depth = Math.max(0, depth - 1);
    if (!opens) continue;
    if (++depth > MAX_DEPTH) throw new UserError(`it is nested too deeply. The limit is ${MAX_DEPTH} levels`);
    if (++count > MAX_ELEMENTS)
      throw new UserError(`it is over the limit of ${MAX_ELEMENTS} XML elements. Export only the river`);
  }
}

function parseXml(text: string): Document {
  checkSize(text);
  try {
    // Google Earth opens files with small faults, such as a bare & in a name. Fatal ones still throw.
    return new DOMParser({ onError: () => {} }).parseFromString(text.trimStart(), "text/xml");
  } catch (error) {
    throw new UserError(`it is not valid XML (${(error as Error).message.split("\n")[0].slice(0, 200)})`);
  }
}

const childrenOf = (parent: Element, ...names: string[]): Element[] =>
  [...parent.childNodes].filter(({ nodeName }) => names.includes(nodeName)) as Element[];
const attribute = (element: Element, name: string): string => element.getAttribute(name) ?? "";

const positionOf = (element: Element): { lat: number; lon: number } => ({
  lat: parseFloat(attribute(element, "lat")),
  lon: parseFloat(attribute(element, "lon")),
});

function geometryOf(way: Element): OsmElement["geometry"] {
  const nodes = childrenOf(way, "nd");
  return nodes.some((node) => node.hasAttribute("lat")) ? nodes.map(positionOf) : undefined;
}

function osmDataIn(root: Element): OsmData {
  const elements = childrenOf(root, "node", "way", "relation")
    // An editor keeps what has been deleted in its file, until that is uploaded.
    .filter((element) => attribute(element, "action") !== "delete")
    .map((element) => ({
      type: element.nodeName,
      id: attribute(element, "id"),
      ...positionOf(element),
      tags: Object.fromEntries(childrenOf(element, "tag").map((tag) => [attribute(tag, "k"), attribute(tag, "v")])),
      nodes: childrenOf(element, "nd").map((node) => attribute(node, "ref")),
      geometry: geometryOf(element),
      members: childrenOf(element, "member").map((member) => ({
        type: attribute(member, "type"),
        ref: attribute(member, "ref"),
        role: attribute(member, "role"),
        geometry: geometryOf(member),
      })),
    }));
  const [meta] = childrenOf(root, "meta");
  const remark = childrenOf(root, "remark")[0]?.textContent ?? undefined;
  return { elements, remark, osm3s: meta && { timestamp_osm_base: attribute(meta, "osm_base") } };
}

export function readXml(text: string): Layer {
  const document = parseXml(text);
  const root = document.documentElement!;
  const kind = root.localName!.toLowerCase();
  if (kind === "osm") return readOsm(osmDataIn(root));
  const convert = { kml, gpx }[kind];
  if (!convert) throw new UserError(`it is ${quoted(kind)} markup, not KML, GPX or OSM XML`);
  // A file that credits its source does so near its top.
  return { ...readGeoJson(convert(document)), copyright: text.slice(0, HEAD_LENGTH) };
}
