// A tool that is tapped, and not carried out of its tray, waits for the next touch on the land.
import { z } from "zod";
import { listOf } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { type Actor, actorSchema } from "../events/actor.ts";
import { TOOLS } from "../events/events.ts";
import type { Side } from "../geometry/sides.ts";

const WAITS_FOR = ticks(20);
/** Someone who touched this lately, from another side, is still playing. */
const PLAYING_FOR = ticks(6);

const tappedToolSchema = z.object({ actor: actorSchema, tool: z.enum(TOOLS), side: z.number(), until: z.number() });
type TappedTool = z.output<typeof tappedToolSchema>;

export const tappedToolsSchema = z.object({
  /** Each tray has one at most. */
  all: listOf(tappedToolSchema),
  /** The tick of the latest touch from each side. */
  lastTouches: z.record(z.string(), z.number()).default({}),
});
type TappedTools = z.output<typeof tappedToolsSchema>;

export function waitingTools({ all }: TappedTools, tick: number): TappedTool[] {
  return all.filter(({ until }) => tick < until);
}

export function tapTool(state: TappedTools, tapped: Omit<TappedTool, "until">, tick: number): void {
  const others = waitingTools(state, tick).filter(({ side }) => side !== tapped.side);
  state.all = [...others, { ...tapped, until: tick + WAITS_FOR }];
}

/**
 * The tool that a new touch takes. A touch screen gives every touch a new id, so a tool goes to a touch near its own
 * side, or near any side where nobody else is playing.
 */
export function takeTappedTool(
  state: TappedTools,
  actor: Actor,
  nearSide: Side,
  tick: number,
): Pick<TappedTool, "tool" | "side"> | undefined {
  const waiting = waitingTools(state, tick).filter((one) => one.actor.source === actor.source);
  const isNobodyThere = !(tick - state.lastTouches[nearSide] < PLAYING_FOR);
  const taken =
    waiting.find((one) => one.actor.id === actor.id) ??
    waiting.find(({ side }) => side === nearSide) ??
    (isNobodyThere ? waiting.at(-1) : undefined);
  state.all = state.all.filter((one) => one !== taken);
  return taken && { tool: taken.tool, side: taken.side };
}
