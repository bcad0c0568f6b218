import { PRESETS } from "../../config/presets.ts";
import type { Settings } from "../../config/settings.ts";
import type { Order, Position, Report, ShowEvent } from "../protocol.ts";
import { ticks } from "../river/clock.ts";
import type { Cutoff } from "../river/cutoffs.ts";
import { contains, expand, norm, type Point } from "../river/geometry.ts";
import type { Meander, MeanderState } from "../river/meander.ts";
import type { Resumption } from "./batches.ts";
import { MARKED, sourceOf } from "./line.ts";
import { type Law, type Physics, PHYSICS, type Start } from "./physics.ts";
import { fitted, originOf } from "./real-river.ts";
import { Recorder, type Trace } from "./recorder.ts";
import { Replay } from "./replay.ts";
import { Story, type StoryState } from "./story.ts";
import { quantise } from "./strata.ts";
import { Tempo } from "./tempo.ts";
import { drag, nudge, tap } from "./touches.ts";
import { placeAt, positionOf, World } from "./world.ts";

export const RIPPLE_LIFE = ticks(1.2);
/** In widths. */
const FAR_TAP = 12;
/** The record reaches this many widths past the world, so that nothing is seen to end. */
const RECORDED_MARGIN = 4;

/** Plain data from which the same river carries on. */
export interface Checkpoint {
  /** The show's seed, and that of the river now running. */
  seed: string;
  riverSeed: string;
  law: Law;
  aspect: number;
  /** Ticks since this river began. */
  age: number;
  cutoffs: number;
  riverCutoffs: number;
  haste: number;
  sinceFlood: number;
  origin: string;
  width: number;
  story: StoryState;
  river: MeanderState;
}

/** The whole piece as a pure function of its settings and of the orders given at each tick. */
export class Show {
  tick: number;
  paused = false;
  /** Cutoffs inside the world, over all its rivers. */
  cutoffs = 0;
  /** The tick at which this river began. */
  born = 0;
  ripples: { at: Point; tick: number }[] = [];
  river!: Meander;
  world!: World;
  readonly story = new Story();
  readonly recorder: Recorder;
  readonly replay = new Replay();

  #law!: Law;
  #riverSeed = "";
  #riverCutoffs = 0;
  readonly #tempo = new Tempo();
  /** Tells one real river from another. It is empty for a straight start. */
  #origin = "";
  #rocks: Position[] = [];
  #events: ShowEvent[] = [];

  constructor(
    public settings: Settings,
    private readonly screenAspect = 16 / 9,
    from?: Resumption,
  ) {
    this.tick = from?.tick ?? 0;
    this.recorder = new Recorder(from?.past, from?.time);
    if (from?.checkpoint) this.#restore(from.checkpoint);
    else this.#begin(settings.show.seed);
  }

  /** Of the river between the world's two ends. */
  get sinuosity(): number {
    const { channel } = this.river;
    const [first, last] = this.world.reach(channel);
    return Math.max(1, ((last - first) * channel.spacing) / channel.distance(first, last));
  }

  get physics(): Physics {
    return PHYSICS[this.#law];
  }

  apply(order: Order): void {
    switch (order.type) {
      case "perturb":
      case "drag":
        return this.#press(order);
      case "rocks":
        if (order.rocks.length > this.#rocks.length) this.replay.stop();
        this.#rocks = order.rocks;
        return;
      case "nudge":
        return nudge(this.river, this.world, order);
      case "new":
        return this.#startOver(order.seed);
      case "flood":
        return this.#tempo.startFlood();
      case "replay":
        return this.replay.request();
      case "pause":
        this.paused = order.paused;
        return this.replay.stop();
      case "language":
        return this.story.choose(order.code, this.settings.story);
      case "settings":
        return this.#adopt(order.settings);
    }
  }

  /** `clock` dates the record, in milliseconds since 1970. It has no effect on the river. */
  step(clock = 0): void {
    if (this.paused) return;
    const { physics, river } = this;
    const { preset, calm } = this.settings.show;
    const tempo = this.#tempo;
    const age = ++this.tick - this.born;
    if (this.#opening) tempo.hurry(age, physics.haste);
    else tempo.relax();
    // A new river has its first cutoff before its first flood.
    tempo.rain(this.#riverCutoffs > 0 ? this.settings.river.flood_minutes : 0);
    physics.tune(river, this.world, this.settings.river, tempo.pace(this.settings.show), tempo.flood);
    river.rocks = this.#rocks.map(({ x, y }) => ({
      at: placeAt(this.world.bounds, x, y),
      radius: this.settings.tuio.rock_radius,
    }));
    river.step();
    this.recorder.record(this.tick, clock, river.travel / river.width, () => this.#course("scar"));
    while (this.tick - this.ripples[0]?.tick >= RIPPLE_LIFE) this.ripples.shift();

    const worthReplaying = PRESETS[preset].floodplain && !calm;
    if (this.replay.step(this.tick, worthReplaying ? this.recorder.past : undefined, this.story.silent))
      this.story.note("replay");
    const id = this.story.step(this.settings.story, this.sinuosity, this.#riverCutoffs);
    if (id) this.#events.push({ type: "caption", id });
  }

  /** Hands over the events since the last report. */
  report(): Report {
    const { tick, born, paused, sinuosity, cutoffs } = this;
    const [opening, replaying] = [this.#opening, this.replay.running];
    return { tick, born, opening, paused, replaying, sinuosity, cutoffs, events: this.#events.splice(0) };
  }

  save(): Checkpoint {
    return {
      seed: this.settings.show.seed,
      riverSeed: this.#riverSeed,
      law: this.#law,
      aspect: this.world.aspect,
      age: this.tick - this.born,
      cutoffs: this.cutoffs,
      riverCutoffs: this.#riverCutoffs,
      haste: this.#tempo.haste,
      sinceFlood: this.#tempo.sinceFlood,
      origin: this.#origin,
      width: this.river.width,
      story: this.story.save(),
      river: this.river.save(),
    };
  }

  /** A straight river is hurried, and seeded, until its first cutoff. A real one is left to be recognised. */
  get #opening(): boolean {
    return this.#riverCutoffs === 0 && !this.#origin;
  }

  #adopt(settings: Settings): void {
    const languages = ({ story }: Settings): string => `${story.language} ${story.second_language}`;
    if (languages(settings) !== languages(this.settings)) this.story.choose(undefined, settings.story);
    this.settings = settings;
    if (PRESETS[settings.show.preset].law !== this.#law || originOf(settings) !== this.#origin) this.#startOver();
  }

  #trace(kind: Trace["kind"], points: Int16Array): Trace {
    return { kind, aspect: this.world.aspect, width: this.river.width, swell: this.river.swell, points };
  }

  #course(kind: Trace["kind"]): Trace {
    const { channel } = this.river;
    return this.#trace(kind, quantise(channel, ...this.world.reach(channel, RECORDED_MARGIN)));
  }

  #restore(state: Checkpoint): void {
    this.#build(state.law, new World(state.aspect), state.riverSeed, { width: state.width, points: [] });
    this.#origin = state.origin;
    this.#tempo.sinceFlood = state.sinceFlood;
    this.river.restore(state.river);
    this.story.state = state.story;
    this.born = this.tick - state.age;
    this.cutoffs = state.cutoffs;
    this.#riverCutoffs = state.riverCutoffs;
    this.#tempo.haste = state.haste;
    const { seed } = this.settings.show;
    if (seed !== state.seed) this.#startOver(seed);
    else this.#adopt(this.settings);
  }

  #build(law: Law, world: World, seed: string, start: Start): void {
    this.#law = law;
    this.#riverSeed = seed;
    this.world = world;
    this.river = this.physics.build(world, seed, start);
    this.physics.tune(this.river, world, this.settings.river, 1, 0);
    this.river.onCutoff = (cutoff): void => this.#noteCutoff(cutoff);
  }

  /** The world takes a new shape only with a new river. The floodplain stays where it is. */
  #begin(seed: string): void {
    const { preset, aspect } = this.settings.show;
    const world = new World(aspect === "auto" ? this.screenAspect : aspect);
    this.#origin = originOf(this.settings);
    this.#build(
      PRESETS[preset].law,
      world,
      seed,
      this.#origin ? fitted(this.settings.river.course, world) : { width: 1, points: [] },
    );
    // Our own first line speaks of a straight river. A curator's may well name theirs.
    this.story.restart(this.#origin && !this.settings.story.file ? 1 : 0);
    this.#tempo.endFlood();
    this.born = this.tick;
    this.#riverCutoffs = 0;
  }

  #startOver(seed = `${this.settings.show.seed} ${this.tick}`): void {
    if (this.tick > this.born) this.recorder.lay(this.#course("lake"));
    this.#begin(seed);
    this.replay.stop();
  }

  #press({ type, x, y, strength, source }: Extract<Order, { type: "perturb" | "drag" }>): void {
    if (this.paused) return;
    this.replay.stop();
    const at = placeAt(this.world.bounds, x, y);
    // A tap moves the river most of a width at once, so the land that it leaves is recorded first.
    if (type === "perturb" && this.ripples.at(-1)?.tick !== this.tick) this.recorder.lay(this.#course("scar"));
    const force = strength * this.settings.touch.strength;
    if (type === "drag") return drag(this.river, at, force);
    const reached = tap(this.river, at, force);
    this.ripples.push({ at, tick: this.tick });
    // A tap far from the water is answered there too, so that its owner knows where to look.
    if (norm(reached[0] - at[0], reached[1] - at[1]) > FAR_TAP) this.ripples.push({ at: reached, tick: this.tick });
    this.#events.push({ type: "touch", x, y });
    this.recorder.touch(source);
    this.story.note("touch");
  }

  #noteCutoff({ at, points, length, mark }: Cutoff): void {
    const { bounds } = this.world;
    const recorded = expand(bounds, RECORDED_MARGIN);
    if (points.some((point) => contains(recorded, ...point)))
      this.recorder.lay(this.#trace("lake", quantise(sourceOf(points, mark), 0, points.length - 1)));
    if (!contains(bounds, ...at)) return;
    this.cutoffs++;
    this.#riverCutoffs++;
    const cutoff = { length: length / this.river.width, visitor: mark >= MARKED };
    if (cutoff.visitor) this.story.note("lake");
    this.recorder.cutoff({ at, ...cutoff });
    this.#events.push({ type: "cutoff", ...positionOf(bounds, at), ...cutoff });
  }
}
