// OpenStreetMap's XML. GDAL's driver cannot read the kind that Overpass writes with `out geom`.

import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { UserError } from "#config/user-error.ts";
import type { Layer } from "./layer.ts";
import { type OsmData, type OsmElement, readOsm } from "./osm.ts";

const childrenOf = (parent: XmlElement, ...names: string[]): XmlElement[] =>
  parent.children.filter((child) => child instanceof XmlElement && names.includes(child.name)) as XmlElement[];
const attribute = ({ attributes }: XmlElement, name: string): string => attributes[name] ?? "";

const positionOf = (element: XmlElement): { lat: number; lon: number } => ({
  lat: parseFloat(attribute(element, "lat")),
  lon: parseFloat(attribute(element, "lon")),
});

function geometryOf(way: XmlElement): OsmElement["geometry"] {
  const nodes = childrenOf(way, "nd");
  return nodes.some((node) => "lat" in node.attributes) ? nodes.map(positionOf) : undefined;
}

function osmDataIn(root: XmlElement): OsmData {
  const elements = childrenOf(root, "node", "way", "relation")
    // An editor keeps what has been deleted in its file, until that is uploaded.
    .filter((element) => attribute(element, "action") !== "delete")
    .map((element) => ({
      type: element.name,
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
  const remark = childrenOf(root, "remark")[0]?.text;
  return { elements, remark, osm3s: meta && { timestamp_osm_base: attribute(meta, "osm_base") } };
}

export function readOsmXml(text: string): Layer {
  let root: XmlElement;
  try {
    root = parseXml(text.trimStart()).root!;
  } catch (error) {
    throw new UserError(`it is not valid XML (${(error as Error).message.split("\n")[0].slice(0, 200)})`);
  }
  return readOsm(osmDataIn(root));
}
