import { z } from "zod";
import { lastTick, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { isStaff } from "../events/actor.ts";
import { type EventBody, VISIT_GAP } from "../events/events.ts";
import type { Point } from "../geometry/geometry.ts";
import { nearestOnRiver } from "../models/near-river.ts";
import { hasTools } from "../models/river-constants.ts";
import { findNeck } from "../story/features.ts";
import { labelWording } from "../story/labels.ts";
import { innerEdge, trayButtons } from "../visitors/trays.ts";
import { type ChallengeContext, challengeLine, praise, wordingOf } from "./challenge-lines.ts";
import type { Rounds } from "./rounds.ts";

/** After a first touch, the tray's town is pointed out. Whoever has not taken it is then asked for a lake. */
const TOWN_HINT_AFTER = ticks(2);
const LAKE_OFFER_AFTER = ticks(14);
const TIME_TO_MAKE_A_LAKE = ticks(45);
/** A lake is earned if it comes this soon after a stroke or a ditch. A tap's bend becomes one by itself. */
const EARNED_WITHIN = ticks(6);
/** A straighter river has no loop to cut. */
const LEAST_SINUOSITY = 1.25;
const LAKE_TOPIC = "lake";

export const newcomersSchema = z.object({
  /** For each side where someone plays without a town: their first and last touch, and where that was. */
  waiting: listOf(z.object({ side: z.number(), since: z.number(), lastTouch: z.number(), at: pointSchema })),
  lake: z.object({ name: z.string(), began: z.number(), at: pointSchema, side: z.number() }).optional(),
  lakeEndedAt: lastTick,
});

/** Finds something to do for visitors who have no town: to found one, or else to make a lake. */
export class Newcomers {
  state = newcomersSchema.parse({});

  constructor(private readonly show: ChallengeContext & { rounds: Rounds; isInLesson: boolean }) {}

  onEvent(event: EventBody): void {
    const { tick, lastTouch } = this.show;
    const { waiting, lake } = this.state;
    if (event.type === "touch" && !isStaff(event.actor)) {
      const { side, at } = event;
      const known = waiting.find((one) => one.side === side);
      if (known) Object.assign(known, { lastTouch: tick, at });
      else waiting.push({ side, since: tick, lastTouch: tick, at });
    }
    if (lake && event.type === "cutoff" && event.visitor && tick - lastTouch.stroke < EARNED_WITHIN)
      this.#end("won", event.at);
  }

  step(): void {
    const { show, state } = this;
    const { tick, settings, rounds } = show;
    const isPlayable = hasTools(settings) && !show.isInLesson;
    if (state.lake && (!isPlayable || tick - state.lake.began >= TIME_TO_MAKE_A_LAKE)) this.#end("lost", state.lake.at);
    state.waiting = state.waiting.filter(
      ({ side, lastTouch }) => isPlayable && tick - lastTouch < VISIT_GAP && !rounds.isPlayingAt(side),
    );
    for (const { side, since, lastTouch, at } of state.waiting) {
      if ((tick - since) % (2 * VISIT_GAP) === TOWN_HINT_AFTER) this.#pointAtTown(side);
      if (!state.lake && tick - since >= LAKE_OFFER_AFTER && lastTouch > state.lakeEndedAt) this.#offerLake(at, side);
    }
  }

  #pointAtTown(side: number): void {
    const { show } = this;
    const button = trayButtons(show.landscape).find((one) => one.side === side && one.item === "town");
    if (button && challengeLine(show, "town") && !show.holdsTool("town", side))
      show.emit({ type: "hint", name: "own-town", at: show.camera.unproject(innerEdge(button)), side });
  }

  #offerLake(touched: Point, side: number): void {
    const { show, state } = this;
    const line = challengeLine(show, "lake");
    if (!line || show.tick - state.lakeEndedAt < ticks(line.every)) return;
    if (show.river.sinuosity < LEAST_SINUOSITY) return;
    const at = findNeck(show)?.at ?? nearestOnRiver(show.river, touched);
    state.lake = { name: line.name, began: show.tick, at, side };
    show.emit({ type: "challenge", state: "offered", name: line.name });
    show.labels.tell({ name: line.name, rows: [wordingOf(line, {})], at, side, topic: LAKE_TOPIC, seconds: 12 });
  }

  #end(result: "won" | "lost", at: Point): void {
    const { show, state } = this;
    const { name, side } = state.lake!;
    Object.assign(state, { lake: undefined, lakeEndedAt: show.tick });
    show.emit({ type: "challenge", state: result, name });
    const told = result === "won" ? "lake-made" : "no-lake";
    const rows = [...(result === "won" ? praise(show, {}) : []), labelWording(show, told)];
    show.labels.tell({ name: told, rows, at, side, topic: LAKE_TOPIC });
  }
}
