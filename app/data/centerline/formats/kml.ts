// GDAL's plain KML driver is strict, and reads only a placemark's name and description. This mends what Google Earth
// accepts, and carries the other fields through in the description.

import type { Layer } from "./layer.ts";
import { readVector } from "./vector.ts";

const FIELD =
  /<(?:Simple)?Data name="([^"]*)">(?:\s*<displayName>[^<]*<\/displayName>)?\s*(?:<value>)?([^<]*)|<(when|begin)>([^<]*)/g;
const SEPARATOR = "|";

/** Calls `change` on each stretch from `open` to `close`. Unlike a lazy pattern, it is quick if they are never closed. */
function within(text: string, open: RegExp, close: string, change: (inside: string) => string): string {
  const parts = text.split(close);
  const changed = parts.slice(0, -1).map((part) => {
    const start = part.search(open);
    return start < 0 ? part + close : part.slice(0, start) + change(part.slice(start) + close);
  });
  return changed.join("") + parts.at(-1);
}

function trackAsLine(track: string): string {
  const points = Array.from(track.matchAll(/<gx:coord>([^<]*)/g), ([, point]) => point.trim().split(/\s+/).join());
  return `<LineString><coordinates>${points.join(" ")}</coordinates></LineString>`;
}

function withFieldsInDescription(placemark: string): string {
  const fields = Array.from(placemark.matchAll(FIELD), ([, name, value, time, date]) => [
    name ?? "time",
    time ? date : value,
  ]);
  const bare = within(placemark, /<description>/, "</description>", () => "");
  return bare.replace(
    "</Placemark>",
    () =>
      `<description>${fields
        .flat()
        .map((cell) => cell.replaceAll(SEPARATOR, " "))
        .join(SEPARATOR)}</description></Placemark>`,
  );
}

export async function readKml(bytes: Buffer): Promise<Layer[]> {
  // Latin-1 keeps every byte, so the file's own encoding still holds.
  let text = bytes.toString("latin1").replace(/^(\xef\xbb\xbf)?\s+/, "");
  text = text.replaceAll(/<!\[CDATA\[[^]*?(?:\]\]>|$)|&(?!#?\w+;)/g, (found) => (found === "&" ? "&amp;" : found));
  text = within(text, /<gx:Track\b/, "</gx:Track>", trackAsLine).replaceAll("gx:MultiTrack", "MultiGeometry");
  // GDAL would take each number of "10, 50, 0" for a point.
  text = within(text, /<coordinates>/, "</coordinates>", (list) =>
    list.replaceAll(/\s+/g, " ").replaceAll(/ ?, ?/g, ","),
  );
  text = within(text, /<Placemark\b/, "</Placemark>", withFieldsInDescription);
  const layers = await readVector("KML", { ".kml": Buffer.from(text, "latin1") });
  for (const feature of layers.flatMap(({ features }) => features)) {
    const { Description: text } = feature.fields;
    const cells = typeof text === "string" ? text.split(SEPARATOR) : [];
    const others = cells.flatMap((cell, i) => (i % 2 === 0 && cell ? [[cell, cells[i + 1]]] : []));
    feature.fields = { name: feature.fields.Name, ...Object.fromEntries(others) };
  }
  return layers;
}
