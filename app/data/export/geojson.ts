import { stageAt } from "#core/real-river/real-river.ts";
import { contains, type Point } from "#core/geometry/geometry.ts";
import type { Sample } from "./json-lines.ts";
import { worldToMap } from "./on-map.ts";

export const NEEDS_REAL_RIVER = "A .geojson file needs a real river, which has a place on a map.";

function feature(type: "LineString" | "Point", coordinates: Point | Point[], properties: object): string {
  return JSON.stringify({ type: "Feature", properties, geometry: { type, coordinates } });
}

/** The course in view and the new lakes of each sample, and the last one's towns. Invented rivers are left out. */
async function* featuresOf(samples: Iterable<Sample> | AsyncIterable<Sample>): AsyncGenerator<string> {
  let lastTowns: string[] = [];
  for await (const { realRiver, seconds, years, view, centerline, lakes = [], towns } of samples) {
    if (!realRiver) continue;
    const onMap = await worldToMap(realRiver);
    const properties = {
      name: realRiver.name,
      seconds: Number(seconds.toFixed(2)),
      year: Number((realRiver.firstYear + years).toFixed(1)),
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
