import type { ShowEvent } from "#core/events/events.ts";
import type { Point, Rectangle } from "#core/geometry/geometry.ts";
import type { Pose } from "#core/geometry/camera.ts";
import type { LookName } from "#config/look-colours.ts";
import type { TownShape } from "#core/history/structure-shapes.ts";
import { FULL_POPULATION, type Town } from "#core/landscape/towns.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import { worldToMap } from "./on-map.ts";

/** The river at one moment: one line of a `.jsonl` file. */
export interface Sample {
  seconds: number;
  width: number;
  view: Rectangle;
  /** Moments from before looks were recorded have none. */
  look?: LookName;
  /** The archive does not keep it, so only `simulate` has it. */
  camera?: Pose;
  cutoffs: number;
  centerline: Point[];
  /** River years since this river began. */
  years: number;
  /** Those since the line before. The archive does not keep them, so only `simulate` has them. */
  events?: SampledEvent[];
  towns: { id: number; name: string; x: number; y: number; state: Town["state"]; water_m: number; people: number }[];
  /** The archive does not keep these either. */
  gauges?: { id: string | number; ground_m: number; water_m: number }[];
  /** Those cut off since the sample before. */
  lakes?: Point[][];
  /** It is written as `on_map` and `credit`. */
  realRiver?: RealRiver;
}

export type SampledEvent = { seconds: number; type: string } & Record<string, unknown>;

export function sampledTown({ id, name, at: [x, y], state, waterMetres, growth }: TownShape): Sample["towns"][number] {
  return { id, name, x, y, state, water_m: waterMetres, people: Math.round(growth * FULL_POPULATION) };
}

/** The published form of an event, with positions in the unit of `view`. Undefined for one that is not published. */
export function sampledEvent(event: ShowEvent, seconds: number): SampledEvent | undefined {
  const head = { seconds, type: event.type };
  switch (event.type) {
    case "caption":
    case "label":
      return { ...head, name: event.id, text: event.text };
    case "cutoff":
      return { ...head, x: event.at[0], y: event.at[1], visitor: event.visitor };
    case "touch":
      return { ...head, x: event.at[0], y: event.at[1] };
    case "town":
      return { ...head, id: event.id, name: event.name, x: event.at[0], y: event.at[1], state: event.state };
    case "levee":
      return { ...head, id: event.id, state: event.state };
    case "flood":
      return { ...head, phase: event.phase };
    case "cue":
      return { ...head, name: event.name };
    case "challenge":
      return { ...head, name: event.name, state: event.state, town: event.town, findings: event.findings };
    case "look":
    case "river":
    case "replay-over":
    case "real-river":
    case "earthwork":
    case "hint":
    case "nudge":
    case "replay":
    case "rock":
    case "tool":
    case "language":
      return undefined;
  }
}

function rounded(_key: string, value: unknown): unknown {
  return typeof value === "number" ? Math.round(value * 1e4) / 1e4 : value;
}

export async function* jsonLines(samples: Iterable<Sample> | AsyncIterable<Sample>): AsyncGenerator<string> {
  for await (const { realRiver, ...sample } of samples) {
    const line = JSON.stringify(sample, rounded);
    // Degrees need more decimals than the rest, so they are added afterwards.
    const onMap = realRiver && { on_map: sample.centerline.map(await worldToMap(realRiver)), credit: realRiver.credit };
    yield `${onMap ? JSON.stringify({ ...JSON.parse(line), ...onMap }) : line}\n`;
  }
}
