import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../../config/change.ts";
import type { TrackerSettings } from "../../../config/controllers.ts";
import type { Position } from "../../../renderer/protocol.ts";
import type { Point } from "../../../renderer/river/geometry.ts";
import { placeAt } from "../../../renderer/show/world.ts";
import { fromSquare, UNIT_SQUARE } from "./calibration.ts";
import { describes, type Table } from "./table.ts";

/** Targets stand this far in from the corners, where a finger can reach them. */
const INSET = 0.1;
const PATIENCE_MS = 60_000;
/** A finger that bounces lands twice. The next target is a good way off. */
const LEAST_APART = 0.05;

/** Shows four targets in turn, and works out from where they are touched what a tracker sees at its area's corners. */
export async function calibrate(
  settings: TrackerSettings,
  table: Table,
  show: (target: Position, step: number) => void,
): Promise<TrackerSettings> {
  const seen: Point[] = [];
  for (const [step, corner] of UNIT_SQUARE.entries()) {
    const [x, y] = placeAt(settings.area, ...(corner.map((side) => INSET + side * (1 - 2 * INSET)) as Point));
    show({ x, y }, step + 1);
    seen.push(await nextLanding(settings, table, seen.at(-1)));
  }
  const outward = (side: number): number => (side - INSET) / (1 - 2 * INSET);
  return { ...settings, corners: UNIT_SQUARE.map(([u, v]) => fromSquare([outward(u), outward(v)], seen)) };
}

async function nextLanding(settings: TrackerSettings, table: Table, last: Point | undefined): Promise<Point> {
  for (const { tracker } of table.trackers.values()) tracker.landed = undefined;
  for (let waited = 0; waited < PATIENCE_MS; waited += 50) {
    await sleep(50);
    for (const {
      identity,
      tracker: { landed },
    } of table.trackers.values()) {
      const fresh = landed && (!last || Math.hypot(landed[0] - last[0], landed[1] - last[1]) > LEAST_APART);
      if (fresh && describes(settings, identity)) return landed;
    }
  }
  throw new Refusal("No touch came from that tracker for a minute, so nothing has changed. Check that it is sending.");
}
