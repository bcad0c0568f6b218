import { linesToTell, type StoryLine } from "../../../config/story.ts";
import type { EventBody } from "../events/events.ts";
import { ticks } from "../basics/ticks.ts";
import type { Town, Towns } from "../landscape/towns.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { hasTools } from "../visitors/trays.ts";
import { VISIT_GAP } from "../history/visits.ts";

const TIME_TO_MAKE_A_LAKE = ticks(60);

interface Challenge {
  line: StoryLine;
  town?: Town;
  /** It counts from when its line is shown. Until then, this is undefined. */
  began?: { tick: number; townYears: number };
}

/** Sets the story's challenges in turn while people play, and notices when one is won. */
export class Challenges {
  #current: Challenge | undefined;
  #offered = 0;
  /** When the last one was offered or ended, or when the visit began. */
  #quietSince = 0;
  #lastTouch = -Infinity;

  constructor(
    private readonly show: ShowContext,
    private readonly towns: Towns,
  ) {}

  /** The town that must be kept, and how much of the time has passed, from 0 to 1. */
  get challengeTown(): { id: number; progress: number } | undefined {
    const { town, began, line } = this.#current ?? {};
    return town && began && { id: town.id, progress: (town.years - began.townYears) / line!.years };
  }

  onEvent(event: EventBody): void {
    const { tick } = this.show;
    const current = this.#current;
    if (event.type === "touch") {
      if (tick - this.#lastTouch >= VISIT_GAP) this.#quietSince = tick;
      this.#lastTouch = tick;
    }
    if (event.type === "caption" && event.id === current?.line.name)
      current.began = { tick, townYears: current.town?.years ?? 0 };
    if (event.type === "cutoff" && event.visitor && current?.began && !current.town) this.#end(current, true);
  }

  step(): void {
    if (!hasTools(this.show.settings)) return void (this.#current = undefined);
    const current = this.#current;
    if (!current?.began) return this.#offerIfDue();
    const { town, began } = current;
    if (!town) {
      if (this.show.tick - began.tick >= TIME_TO_MAKE_A_LAKE) this.#end(current, false);
    } else if (town.state !== "standing" || !this.towns.all.includes(town)) this.#end(current, false);
    else if (this.challengeTown!.progress >= 1) this.#end(current, true);
  }

  #offerIfDue(): void {
    const { tick, settings } = this.show;
    const lines = linesToTell(settings.story).filter(({ when }) => when === "challenge");
    const line = lines.at(this.#offered % lines.length);
    if (!line || tick - this.#lastTouch >= VISIT_GAP || tick - this.#quietSince < ticks(line.every)) return;
    this.#offered++;
    this.#quietSince = tick;
    const town = line.goal === "town" ? this.towns.atRisk.at(-1) : undefined;
    if (line.goal === "town" && !town) return;
    this.#current = { line, town };
    this.#announce(this.#current, "offered");
  }

  #end(challenge: Challenge, won: boolean): void {
    this.#current = undefined;
    this.#quietSince = this.show.tick;
    if (won) this.#announce(challenge, "won");
  }

  #announce({ line, town }: Challenge, state: "offered" | "won"): void {
    this.show.emit({ type: "challenge", state, id: line.name, values: { town: town?.name, n: line.years } });
  }
}
