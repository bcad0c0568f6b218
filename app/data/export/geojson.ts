import { FAN_CHANCE } from "#config/river-map.ts";
import { type RealRiver, stageAt } from "#core/real-river/real-river.ts";
import { contains, type Point } from "#core/geometry/geometry.ts";
import type { Sample } from "./json-lines.ts";
import { worldToMap } from "./on-map.ts";

export const NEEDS_REAL_RIVER = "A .geojson file needs a real river, which has a place on a map.";

function feature(type: "LineString" | "Point" | "MultiPolygon", coordinates: unknown[], properties: object): string {
  return JSON.stringify({ type: "Feature", properties, geometry: { type, coordinates } });
}

/** The course in view and the new lakes of each sample, and the last one's towns and fans. Invented rivers are left out. */
async function* featuresOf(samples: Iterable<Sample> | AsyncIterable<Sample>): AsyncGenerator<string> {
  let lastTowns: string[] = [];
  let last: RealRiver | undefined;
  for await (const { realRiver, seconds, years, view, centerline, lakes = [], towns } of samples) {
    if (!realRiver) continue;
    last = realRiver;
    const onMap = await worldToMap(realRiver);
    const properties = {
      name: realRiver.name,
      seconds: Number(seconds.toFixed(2)),
      [realRiver.isUndated ? "years_ahead" : "year"]: Number(
        ((realRiver.isUndated ? 0 : realRiver.firstYear) + years).toFixed(1),
      ),
      simulated: stageAt(realRiver, years) === "future",
      credit: realRiver.credit,
    };
    const isInView = (point: Point): boolean => contains(view, ...point);
    const course = centerline.slice(centerline.findIndex(isInView), centerline.findLastIndex(isInView) + 1);
    yield feature("LineString", course.map(onMap), { kind: "course", ...properties });
    for (const lake of lakes) yield feature("LineString", lake.map(onMap), { kind: "lake", ...properties });
    lastTowns = towns.map(({ name, state, x, y }) =>
      feature("Point", onMap([x, y]), { kind: "town", ...properties, name, state }),
    );
  }
  yield* lastTowns;
  if (!last?.fans) return;
  const onMap = await worldToMap(last);
  for (const { years, areas } of last.fans) {
    const properties = {
      kind: "fan",
      name: last.name,
      years_ahead: years,
      chance: FAN_CHANCE,
      simulated: true,
      credit: last.credit,
    };
    yield feature(
      "MultiPolygon",
      areas.map((rings) => rings.map((ring) => ring.map(onMap))),
      properties,
    );
  }
}

export async function* geoJson(samples: Iterable<Sample> | AsyncIterable<Sample>): AsyncGenerator<string> {
  yield '{"type":"FeatureCollection","features":[';
  let separator = "";
  for await (const text of featuresOf(samples)) {
    yield `${separator}\n${text}`;
    separator = ",";
  }
  yield "\n]}\n";
}
