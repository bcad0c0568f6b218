import { PRESETS } from "../../config/presets.ts";
import type { Settings } from "../../config/settings.ts";
import type { Order, Report, ShowEvent } from "../protocol.ts";
import { ticks, TICKS_PER_SECOND } from "../river/clock.ts";
import type { Cutoff } from "../river/cutoffs.ts";
import { contains, type Point } from "../river/geometry.ts";
import type { Meander } from "../river/meander.ts";
import { type Physics, PHYSICS } from "./physics.ts";
import { Story } from "./story.ts";
import { drag, nudge, tap } from "./touches.ts";
import { placeAt, positionOf, World } from "./world.ts";

export const RIPPLE_LIFE = ticks(1.2);
/** An opening's haste stops rising after this long, in case nothing ever disturbs the straight line. */
const LONGEST_OPENING = 40;
/** After the first cutoff, haste dies away by this factor a tick: to a third in 4 s. */
const CALMING = 0.9955;

/** The whole piece as a pure function of its settings and of the orders given at each tick. */
export class Show {
  tick = 0;
  paused = false;
  /** Cutoffs inside the world, over all its rivers. */
  cutoffs = 0;
  /** The tick at which this river began. */
  born = 0;
  ripples: { at: Point; tick: number }[] = [];
  river: Meander;
  readonly world: World;
  readonly story = new Story();

  #riverCutoffs = 0;
  #haste = 0;
  #events: ShowEvent[] = [];

  constructor(
    public settings: Settings,
    screenAspect = 16 / 9,
  ) {
    this.world = new World(settings.show.aspect === "auto" ? screenAspect : settings.show.aspect);
    this.river = this.#build(settings.show.seed);
  }

  /** Of the river between the world's two ends. */
  get sinuosity(): number {
    const { channel } = this.river;
    const [first, last] = this.world.reach(channel);
    return Math.max(1, ((last - first) * channel.spacing) / channel.distance(first, last));
  }

  apply(order: Order): void {
    switch (order.type) {
      case "perturb":
      case "drag":
        return this.#press(order);
      case "nudge":
        return nudge(this.river, this.world, order);
      case "new":
        return this.#startOver(order.seed);
      case "pause":
        this.paused = order.paused;
        return;
      case "settings": {
        const physics = this.physics;
        this.settings = order.settings;
        if (physics !== this.physics) this.#startOver();
      }
    }
  }

  step(): void {
    if (this.paused) return;
    const physics = this.physics;
    const seconds = (++this.tick - this.born) / TICKS_PER_SECOND;
    this.#haste =
      this.#riverCutoffs === 0
        ? physics.haste * Math.min(seconds, LONGEST_OPENING)
        : Math.max(1e-9, this.#haste * CALMING);
    // Haste is for the first cutoff, which a higher pace brings on by itself.
    this.river.migrationRate = physics.rate(this.world) * (this.settings.show.pace + this.#haste);
    this.river.step();
    while (this.tick - this.ripples[0]?.tick >= RIPPLE_LIFE) this.ripples.shift();
    const caption = this.story.step(this.sinuosity, this.#riverCutoffs);
    if (caption) this.#events.push({ type: "caption", id: caption.id });
  }

  /** Hands over the events since the last report. */
  report(): Report {
    const { tick, born, paused, sinuosity, cutoffs } = this;
    return {
      tick,
      born,
      opening: this.#riverCutoffs === 0,
      paused,
      sinuosity,
      cutoffs,
      events: this.#events.splice(0),
    };
  }

  get physics(): Physics {
    return PHYSICS[PRESETS[this.settings.show.preset].law];
  }

  #build(seed: string): Meander {
    const river = this.physics.build(this.world, seed);
    river.onCutoff = (cutoff): void => this.#noteCutoff(cutoff);
    return river;
  }

  #startOver(seed = `${this.settings.show.seed} ${this.tick}`): void {
    this.river = this.#build(seed);
    this.born = this.tick;
    this.#riverCutoffs = 0;
    this.story.restart();
  }

  #press({ type, x, y, strength }: Extract<Order, { type: "perturb" | "drag" }>): void {
    if (this.paused) return;
    const at = placeAt(this.world.bounds, x, y);
    (type === "drag" ? drag : tap)(this.river, at, strength * this.settings.touch.strength);
    if (type === "drag") return;
    this.ripples.push({ at, tick: this.tick });
    this.#events.push({ type: "touch", x, y });
  }

  #noteCutoff({ at, length }: Cutoff): void {
    if (!contains(this.world.bounds, ...at)) return;
    this.cutoffs++;
    this.#riverCutoffs++;
    this.#events.push({ type: "cutoff", ...positionOf(this.world.bounds, at), length: length / this.river.width });
  }
}
