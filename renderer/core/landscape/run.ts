import { LOOKS } from "../../../config/looks.ts";
import { quantise } from "../history/channel-record.ts";
import type { UndatedRecord } from "../history/recorder.ts";
import { ribbonPath } from "../geometry/ribbon.ts";
import { RealRiverRun } from "../real-river/real-river-run.ts";
import { realRiverId } from "../real-river/real-river.ts";
import type { Cutoff } from "../river/cutoffs.ts";
import { contains, expand } from "../geometry/geometry.ts";
import type { Meander } from "../river/meander.ts";
import type { Rock } from "../river/rocks.ts";
import { type FloodPhase, Floods } from "./floods.ts";
import { Pace } from "./pace.ts";
import { type LawName, RIVER_MODELS, type RiverModel, type StartingCourse } from "../models/river-models.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { bankMovePerStep, estimateBankMove, riverYears } from "../models/units.ts";
import { World } from "../geometry/world.ts";
import type { Checkpoint } from "../show/checkpoint.ts";

/** The river is recorded this many world units past the world's edge, so that no scar is seen to end. */
const RECORDED_MARGIN = 4;

type RunContext = Pick<ShowContext, "tick" | "settings">;
type RunState = Omit<Checkpoint, "version" | "seed" | "cutoffs" | "story" | "structures">;

/** One river, from its start until it is replaced: its physics, its pace, its floods and its years. */
export class Run {
  readonly river: Meander;
  readonly model: RiverModel;
  readonly floods = new Floods();
  startTick: number;
  /** Those inside the world. */
  cutoffs = 0;
  /** Empty for a river that started straight. */
  realRiverId = "";
  /** Undefined for an invented river. */
  realRun: RealRiverRun | undefined;
  /** How far an average bank has moved, in widths. */
  #bankMove = 0;
  readonly #pace = new Pace();

  /** The world can change shape only here, with a new river. */
  static start(show: RunContext, screenAspect: number, seed: string): Run {
    const { settings } = show;
    const { aspect, preset } = settings.show;
    const world = new World(aspect === "auto" ? screenAspect : aspect);
    const id = realRiverId(settings);
    const realRun = id ? new RealRiverRun(settings.river, world) : undefined;
    const run = new Run(show, LOOKS[preset].law, world, seed, realRun?.firstCourse ?? { width: 1, points: [] });
    run.realRiverId = id;
    run.realRun = realRun;
    return run;
  }

  static restore(show: RunContext, state: RunState): Run {
    const { law, aspect, riverSeed, width, origin, realRiverAge } = state;
    const run = new Run(show, law, new World(aspect), riverSeed, { width, points: [] });
    run.river.restore(state.river);
    run.startTick = show.tick - state.age;
    run.cutoffs = state.riverCutoffs;
    run.realRiverId = origin;
    if (realRiverAge !== undefined && origin === realRiverId(show.settings))
      run.realRun = new RealRiverRun(show.settings.river, run.world, realRiverAge);
    run.floods.ticksSinceStart = state.sinceFlood;
    run.floods.hasStarted = state.hasFlooded ?? false;
    run.#pace.boost = state.haste;
    run.#bankMove = state.bankMove ?? estimateBankMove(state.river);
    return run;
  }

  private constructor(
    private readonly show: RunContext,
    readonly law: LawName,
    readonly world: World,
    private readonly seed: string,
    course: StartingCourse,
  ) {
    this.startTick = show.tick;
    this.model = RIVER_MODELS[law];
    this.river = this.model.build(world, seed, course);
    this.model.tune(this.river, world, show.settings.river, 1, 0);
  }

  /** In ticks. */
  get age(): number {
    return this.show.tick - this.startTick;
  }

  /** The age in river years. */
  get years(): number {
    return (this.realRun?.years ?? 0) + riverYears(this.#bankMove, this.show.settings.river);
  }

  /** Of the part of the river between the world's two ends. */
  get sinuosity(): number {
    const { channel } = this.river;
    const [first, last] = this.world.visibleRange(channel);
    return Math.max(1, ((last - first) * channel.spacing) / channel.distance(first, last));
  }

  /** A real river is not sped up or nudged, so that visitors have time to recognise it. */
  get awaitingFirstCutoff(): boolean {
    return this.cutoffs === 0 && !this.realRiverId;
  }

  /** False while a real river plays its history, or holds its last course. */
  get isSimulating(): boolean {
    return !this.realRun || this.realRun.stage === "future";
  }

  /** Returns the phase that begins in this tick, if any. Scheduled floods wait for the river's first cutoff. */
  stepFloods(everyMinutes: number, isScheduled: boolean): FloodPhase | undefined {
    // The schedule stands still meanwhile, or a flood would be overdue as soon as it went on.
    if (!isScheduled && this.floods.buttonReady) return undefined;
    const phase = this.floods.step(this.cutoffs > 0 && this.isSimulating && isScheduled ? everyMinutes : 0);
    return this.model.hasFloods ? phase : undefined;
  }

  /** `speed` multiplies the pace. */
  stepRiver(speed: number, rocks: Rock[]): void {
    const { river, model } = this;
    const { settings } = this.show;
    if (this.awaitingFirstCutoff) this.#pace.growBoost(this.age, model.boostPerSecond);
    else this.#pace.decayBoost();
    const pace = this.#pace.factor(settings.show) * (this.realRun?.paceFactor ?? 1) * speed;
    model.tune(river, this.world, settings.river, pace, this.floods.level);
    if (!this.isSimulating) return;
    river.rocks = rocks;
    this.#bankMove += bankMovePerStep(river);
    river.step();
  }

  /** A record of the whole visible river. */
  riverRecord(kind: UndatedRecord["kind"]): UndatedRecord {
    const { channel } = this.river;
    return this.#record(kind, quantise(channel, ...this.world.visibleRange(channel, RECORDED_MARGIN)));
  }

  /** Undefined for a lake that is wholly out of view. */
  lakeRecord({ points, mark, markColour }: Cutoff): UndatedRecord | undefined {
    const recordedArea = expand(this.world.bounds, RECORDED_MARGIN);
    if (!points.some((point) => contains(recordedArea, ...point))) return undefined;
    return this.#record("lake", quantise(ribbonPath(points, mark, markColour), 0, points.length - 1));
  }

  save(): RunState {
    return {
      riverSeed: this.seed,
      law: this.law,
      aspect: this.world.aspect,
      age: this.age,
      riverCutoffs: this.cutoffs,
      bankMove: this.#bankMove,
      haste: this.#pace.boost,
      sinceFlood: this.floods.ticksSinceStart,
      hasFlooded: this.floods.hasStarted,
      origin: this.realRiverId,
      realRiverAge: this.realRun?.age,
      width: this.river.width,
      river: this.river.save(),
    };
  }

  #record(kind: UndatedRecord["kind"], points: Int16Array): UndatedRecord {
    const { width, swell } = this.river;
    return { kind, years: this.years, aspect: this.world.aspect, width, swell, points };
  }
}
