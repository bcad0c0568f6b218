import { NEVER } from "../basics/ticks.ts";
import type { ActorCommand, IdlePlan } from "../commands/commands.ts";
import { IDLE_ACTOR } from "../events/actor.ts";
import type { Landscape } from "../landscape/landscape.ts";

/** Holds the idle policy's latest plan, and gives out each of its commands once, when its tick has come. */
export class IdleQueue {
  #plan: IdlePlan | undefined;
  #takenUntil = NEVER;

  replace(plan: IdlePlan): void {
    if (plan.riverStartTick !== this.#plan?.riverStartTick) this.#takenUntil = NEVER;
    this.#plan = plan;
  }

  takeDue({ tick: now, riverStartTick }: Landscape, lastCutoff: number): ActorCommand[] {
    if (riverStartTick !== this.#plan?.riverStartTick) return [];
    const due = this.#plan.commands.filter(({ tick }) => tick > this.#takenUntil && tick <= now);
    this.#takenUntil = due.at(-1)?.tick ?? this.#takenUntil;
    return due
      .filter(({ afterCutoff = lastCutoff }) => afterCutoff === lastCutoff)
      .map(({ command }) => ({ ...command, actor: IDLE_ACTOR }));
  }
}
