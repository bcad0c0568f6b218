import { z } from "zod";
import { linesToTell } from "#config/story.ts";
import { count } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { type EventBody, VISIT_GAP } from "../events/events.ts";
import type { Town } from "../landscape/towns.ts";
import { hasTools } from "../models/river-constants.ts";
import type { ShowContext } from "../visitors/show-context.ts";

const TIME_TO_MAKE_A_LAKE = ticks(60);

const challengeSchema = z.object({
  /** The name of its line, and for how many years a town must be kept. */
  line: z.string(),
  years: z.number(),
  town: z.object({ id: z.number(), name: z.string() }).optional(),
  /** It counts from when its line is shown. Until then, this is undefined. */
  began: z.object({ tick: z.number(), townYears: z.number() }).optional(),
});
type Challenge = z.output<typeof challengeSchema>;

export const challengesSchema = z.object({
  current: challengeSchema.optional(),
  offered: count,
  /** When the last one was offered or ended, or when the visit began. */
  quietSince: count,
});

/** Sets the story's challenges in turn while people play, and notices when one is won. */
export class Challenges {
  state = challengesSchema.parse({});

  constructor(private readonly show: ShowContext) {}

  /** The town that must be kept, and how much of the time has passed, from 0 to 1. */
  get challengeTown(): { id: number; progress: number } | undefined {
    const { began, years = 1 } = this.state.current ?? {};
    const town = this.#town;
    return town && began && { id: town.id, progress: (town.years - began.townYears) / years };
  }

  onEvent(event: EventBody): void {
    const { tick, lastTouch } = this.show;
    const { current } = this.state;
    if (event.type === "touch" && tick - lastTouch.any >= VISIT_GAP) this.state.quietSince = tick;
    if (event.type === "caption" && event.id === current?.line)
      current.began = { tick, townYears: this.#town?.years ?? 0 };
    if (event.type === "cutoff" && event.visitor && current?.began && !current.town) this.#end(current, true);
  }

  step(): void {
    if (!hasTools(this.show.settings)) return void (this.state.current = undefined);
    const { current } = this.state;
    if (!current?.began) return this.#offerIfDue();
    if (!current.town) {
      if (this.show.tick - current.began.tick >= TIME_TO_MAKE_A_LAKE) this.#end(current, false);
    } else if (this.#town?.state !== "standing") this.#end(current, false);
    else if (this.challengeTown!.progress >= 1) this.#end(current, true);
  }

  /** Call when a scene has replaced the towns, since one of its own may have the same id. */
  forgetTown(): void {
    if (this.state.current?.town) this.state.current.town.id = -1;
  }

  get #town(): Town | undefined {
    return this.show.landscape.structures.towns.all.find(({ id }) => id === this.state.current?.town?.id);
  }

  #offerIfDue(): void {
    const { tick, settings, lastTouch, landscape } = this.show;
    const { state } = this;
    const lines = linesToTell(settings.story).filter(({ when }) => when === "challenge");
    const line = lines.at(state.offered % lines.length);
    if (!line || tick - lastTouch.any >= VISIT_GAP || tick - state.quietSince < ticks(line.every)) return;
    state.offered++;
    state.quietSince = tick;
    const town = line.goal === "town" ? landscape.structures.towns.atRisk.at(-1) : undefined;
    if (line.goal === "town" && !town) return;
    state.current = { line: line.name, years: line.years, town: town && { id: town.id, name: town.name } };
    this.#announce(state.current, "offered");
  }

  #end(challenge: Challenge, won: boolean): void {
    Object.assign(this.state, { current: undefined, quietSince: this.show.tick });
    if (won) this.#announce(challenge, "won");
  }

  #announce({ line, years, town }: Challenge, state: "offered" | "won"): void {
    this.show.emit({ type: "challenge", state, id: line, values: { town: town?.name, n: years } });
  }
}
