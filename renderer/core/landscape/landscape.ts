import { z } from "zod";
import type { Settings } from "#config/settings.ts";
import { count } from "../basics/state-schemas.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { EventBody } from "../events/events.ts";
import { contains, distance, expand, type Point, type Rectangle } from "../geometry/geometry.ts";
import { fractionsOf, pointAt, type Position, visibleBounds, type World } from "../geometry/world.ts";
import { channelHeight, Ground, groundStateSchema } from "../ground/ground.ts";
import { FILLING_SECONDS, LOW_WATER, type Scale, scaleOf } from "../ground/heights.ts";
import { keyframeOf } from "../ground/keyframe.ts";
import { followLines } from "../history/ground-from-lines.ts";
import { type ChannelRecord, dequantise, quantise } from "../history/lines.ts";
import type { UndatedRecord } from "../history/records.ts";
import { colourOfTag, isStaffTag } from "../models/marks.ts";
import { nearestOnRiver } from "../models/near-river.ts";
import { ribbonPath, VISIBLE_MARK } from "../models/ribbon.ts";
import { modelName } from "../models/river-constants.ts";
import { riverWidthMetres, widthsPerYear } from "../models/units.ts";
import { realRiverId, type Stage } from "../real-river/real-river.ts";
import type { Cutoff } from "../river/cutoffs.ts";
import type { Meander } from "../river/meander.ts";
import { WATER_KEYFRAME_INTERVAL, waterKeyframeOf } from "../water/keyframe.ts";
import type { LandscapeContext } from "./context.ts";
import { Floods, floodsStateSchema } from "./floods.ts";
import { landFor } from "./river-land.ts";
import { Run, savedRunSchema } from "./river-run.ts";
import { Structures, structuresStateSchema } from "./structures.ts";

/** The river is recorded this many world units past the world's edge, so that no scar is seen to end. */
const RECORDED_MARGIN = 4;

/** The ground follows the river this often, and sooner once the river has moved this many widths. */
const SWEEP_INTERVAL = ticks(0.5);
const MAX_UNSWEPT_MOVE = 0.7;
const MUD_INTERVAL = ticks(2);
const OVERTOPPING_INTERVAL = ticks(0.25);
const GROUND_KEYFRAME_INTERVAL = ticks(5);
const KEPT_KEYFRAME_INTERVAL = ticks(60);

export const landscapeStateSchema = z.object({
  run: savedRunSchema,
  structures: structuresStateSchema,
  ground: groundStateSchema.optional(),
  floods: floodsStateSchema.prefault({}),
  /** `Meander.travel` when the ground last followed the river, or -1 if it has jumped since. */
  sweptAt: count,
  needsKeyframe: z.boolean().default(true),
});
export type LandscapeState = z.output<typeof landscapeStateSchema>;

/** Each is called at the moment that it happens, which can be in the middle of a step. */
interface LandscapeListener {
  onEvent?(event: EventBody): void;
  onRecord?(record: UndatedRecord): void;
  /** Called for every cutoff, in view or not. */
  onLake?(cutoff: Cutoff): void;
}

/** What one step depends on, besides the settings. */
export interface Conditions {
  /** Multiplies the pace. */
  speed: number;
  /** If not, a flood comes only when it is called. */
  schedulesFloods: boolean;
  /** A flood stays at its crest while this is true. */
  holdsFlood?: boolean;
  /** Objects on a table, as fractions of the world. */
  rocks: readonly Position[];
}

function groundFor({ model, state }: Run, past: readonly ChannelRecord[]): Ground | undefined {
  return model.hasLand ? followLines(Ground.untouched(state.aspect, state.width), past) : undefined;
}

/** The river, its ground, its floods, and what people have built beside it. One river follows another on the same land. */
export class Landscape implements LandscapeContext {
  yearsInTick = 0;
  /** A "what if" is given the towns of the landscape that it is compared with. */
  foundsTowns = true;
  run!: Run;
  ground: Ground | undefined;
  floods!: Floods;
  #sweptAt = 0;
  #needsKeyframe = true;
  readonly structures: Structures;
  /** The stage of the real river that was last announced. */
  #announcedStage: Stage | undefined;

  /** It has no river until `startRiver` or `restore` is called. */
  constructor(
    public settings: Settings,
    /** The next river takes this shape, if `show.aspect` is "auto". */
    public screenAspect: number,
    public tick = 0,
    private readonly listener: LandscapeListener = {},
  ) {
    this.structures = new Structures(this, settings.show.seed);
  }

  get river(): Meander {
    return this.run.river;
  }

  get world(): World {
    return this.run.world;
  }

  get isRealRiver(): boolean {
    return this.run.realRun !== undefined;
  }

  get isFlooding(): boolean {
    return this.floods.underWay;
  }

  /** How the model's metres and hours compare with this river's. */
  get scale(): Scale {
    return scaleOf(this.run.realRun?.widthMetres ?? riverWidthMetres(this.settings.river), this.river.width);
  }

  get riverStartTick(): number {
    return this.tick - this.run.state.age;
  }

  /** River years since this river began. */
  get years(): number {
    return (this.run.realRun?.years ?? 0) + this.simulatedYears;
  }

  /** Those of them that were not a real river's history. */
  get simulatedYears(): number {
    const { state, realRun } = this.run;
    const { river } = this.settings;
    return state.bankMove / (realRun?.rateWith(river) ?? widthsPerYear(river));
  }

  get picture(): Rectangle {
    const { bounds } = this.world;
    const [, , halfWidth, halfHeight] = visibleBounds(bounds, this.screenAspect);
    const [right, bottom] = [Math.min(halfWidth, bounds[2]), Math.min(halfHeight, bounds[3])];
    return [-right, -bottom, right, bottom];
  }

  /** Whether the settings ask for another model, or another real river, than this river has. */
  get needsNewRiver(): boolean {
    const { state } = this.run;
    return modelName(this.settings.show.preset) !== state.model || realRiverId(this.settings) !== state.realRiverId;
  }

  emit(event: EventBody): void {
    this.listener.onEvent?.(event);
  }

  /** In the model's metres above the valley's slope, with the river's channel cut. There must be ground. */
  heightAt(at: Point): number {
    const ground = this.ground!;
    const cell = ground.grid.cellAt(...at);
    // Finding the river is slow, and it can lie only on land that it has just swept.
    if (ground.ageOf(cell) > 3 * FILLING_SECONDS) return ground.heightOf(cell);
    const centre = ground.grid.centreOf(cell);
    const away = distance(centre, nearestOnRiver(this.river, centre));
    return Math.min(ground.heightOf(cell), channelHeight(away, this.river.width));
  }

  depthAt(at: Point): number {
    if (!this.ground) return 0;
    const surface = this.floods.flood?.surfaceOf(this.ground.grid.cellAt(...at)) ?? LOW_WATER;
    return Math.max(0, surface - this.heightAt(at));
  }

  /**
   * The land stays, and any old river is left on it as one long lake. Land of another shape is built from the lines of
   * `past`. A real river starts on clean land.
   */
  startRiver(seed: string, past: readonly ChannelRecord[] = []): void {
    if (this.run?.state.age > 0) {
      const lake = this.riverRecord("lake");
      this.ground?.addLake(dequantise(lake.points));
      this.listener.onRecord?.(lake);
    }
    const run = Run.start(this.settings, this.screenAspect, seed);
    const { aspect, riverWidth } = this.ground?.state ?? {};
    const keepsGround =
      !run.realRun && !this.run?.realRun && aspect === run.state.aspect && riverWidth === run.state.width;
    this.#setRun(run, keepsGround ? this.ground : groundFor(run, run.realRun || this.run?.realRun ? [] : past));
    [this.#sweptAt, this.#needsKeyframe] = [-1, true];
    for (const lake of run.realRun?.lakes ?? []) this.ground?.addHollow(lake);
    this.structures.clear();
    this.structures.towns.placeReal(this.run.realRun?.places.filter(({ kind }) => kind === "town") ?? []);
  }

  /** Advances one tick. */
  step(conditions: Conditions): void {
    this.beginStep(conditions);
    this.finishStep();
  }

  /** Moves the water and the river. `clockTime` gives the year of a real river that has no date. */
  beginStep({ speed, schedulesFloods, holdsFlood, rocks }: Conditions, clockTime = 0): void {
    const { run, settings, structures, years: yearsBefore } = this;
    this.tick++;
    run.state.age++;
    run.realRun?.step(run.river);
    this.#announceRiver(clockTime);
    // Scheduled floods wait for the river's first cutoff.
    this.#stepFloods(
      schedulesFloods && run.state.cutoffs > 0 && run.isSimulating ? settings.river.flood_minutes : 0,
      holdsFlood,
    );
    const placed = rocks.map(({ x, y }) => ({
      at: pointAt(run.world.bounds, x, y),
      radius: settings.tuio.rock_radius,
    }));
    run.stepRiver(
      settings,
      speed,
      [...placed, ...structures.earthworks.rocks, ...structures.towns.rocks],
      this.isFlooding,
    );
    this.yearsInTick = this.years - yearsBefore;
    if (run.isSimulating) run.realRun?.drift(run.river, this.simulatedYears, this.yearsInTick);
  }

  /** For a real river. The courses that are skipped still leave their hollows. */
  skipTo(stage: "present" | "future"): void {
    const { realRun, river } = this.run;
    for (const course of realRun?.unplayedCourses ?? []) this.ground?.sweep(ribbonPath(course));
    realRun?.skipTo(stage, river);
  }

  /** The ground and the towns follow the river. Fingers act just before this, so that towns see where they leave it. */
  finishStep(): void {
    if (this.ground) this.#stepGround(this.ground);
    if (this.run.isSimulating) this.structures.step();
  }

  /** A record of the whole visible river. */
  riverRecord(kind: ChannelRecord["kind"]): UndatedRecord<ChannelRecord> {
    const { channel } = this.river;
    return this.#lineRecord(kind, quantise(channel, ...this.world.visibleRange(channel, RECORDED_MARGIN)));
  }

  save(): LandscapeState {
    const [run, structures, floods] = [this.run.save(), this.structures.save(), this.floods.save()];
    return {
      run,
      structures,
      floods,
      ground: this.ground?.save(),
      sweptAt: this.#sweptAt,
      needsKeyframe: this.#needsKeyframe,
    };
  }

  /** If the state has no ground and needs one, it is built from the lines of `past`. */
  restore(state: LandscapeState, past: readonly ChannelRecord[] = []): void {
    const run = Run.restore(this.settings, state.run);
    this.#setRun(run, state.ground ? new Ground(structuredClone(state.ground)) : groundFor(run, past), state.floods);
    [this.#sweptAt, this.#needsKeyframe] = [state.sweptAt, state.needsKeyframe];
    this.structures.restore(state.structures);
    this.#announcedStage = this.run.realRun?.stage;
  }

  /** A landscape that goes on from here, or from a saved state, just as this one would. It has no listener. */
  clone(state = this.save()): Landscape {
    const clone = new Landscape(this.settings, this.screenAspect, this.tick);
    clone.restore(state);
    clone.yearsInTick = this.yearsInTick;
    return clone;
  }

  #setRun(run: Run, ground: Ground | undefined, floods?: LandscapeState["floods"]): void {
    if (this.floods?.flood?.isOver === false) this.emit({ type: "flood", phase: "over" });
    const { river, state } = (this.run = run);
    this.ground = ground;
    this.floods = new Floods(state.seed, ground, river.channel, floods);
    river.land = ground && landFor(this, ground, this.floods, this.structures.earthworks, run.realRun);
    river.onCutoff = (cutoff): void => this.#onCutoff(cutoff);
  }

  #stepFloods(meanMinutes: number, holds = false): void {
    const { floods, structures, ground } = this;
    const phase = floods.step(meanMinutes, () => structures.earthworks.obstacles, holds);
    const { flood } = floods;
    if (!flood) return;
    if (phase) this.emit({ type: "flood", phase });
    if (phase === "over") ground!.addSilt(flood.peakDepths);
    this.#needsKeyframe ||= phase === "rising" || phase === "over";
    if (!flood.isOver && flood.state.age % OVERTOPPING_INTERVAL === 0) {
      flood.notePeaks();
      structures.earthworks.breachOvertopped(flood);
    }
    if (this.tick % WATER_KEYFRAME_INTERVAL === 0)
      this.listener.onRecord?.({ kind: "water", ...waterKeyframeOf(flood, this.scale) });
  }

  /** In a flood the years wait, so the ground changes only where a hand or a chute has moved the river. */
  #stepGround(ground: Ground): void {
    const { tick, isFlooding: waits } = this;
    const { channel, travel, width } = this.river;
    // By the river's own age, so that a scene runs the same way whenever it is opened.
    const { age } = this.run.state;
    const hasMovedFar = this.#sweptAt < 0 || travel - this.#sweptAt >= MAX_UNSWEPT_MOVE * width;
    if (hasMovedFar || (!waits && age % SWEEP_INTERVAL === 0)) {
      this.#sweptAt = travel;
      ground.sweep(channel);
      this.structures.earthworks.erode();
      if (waits) this.floods.onRiverMoved();
    }
    if (!waits && age % MUD_INTERVAL === 0) ground.settleMud(channel, MUD_INTERVAL / TICKS_PER_SECOND);
    if (!this.#needsKeyframe && tick % GROUND_KEYFRAME_INTERVAL !== 0) return;
    const isKept = this.#needsKeyframe || tick % KEPT_KEYFRAME_INTERVAL === 0;
    this.#needsKeyframe = false;
    this.listener.onRecord?.({ kind: "ground", ...keyframeOf(ground), waits, isKept });
  }

  /** Records each river's start, and emits an event for each stage of a real river's run. */
  #announceRiver(clockTime: number): void {
    const { realRun, state } = this.run;
    const isFirstStep = state.age === 1;
    if (!isFirstStep && realRun?.stage === this.#announcedStage) return;
    const realRiver = realRun?.describe(clockTime);
    if (isFirstStep) this.listener.onRecord?.({ kind: "river", realRiver });
    this.#announcedStage = realRun?.stage;
    if (realRun && realRiver) {
      const year = realRiver.isUndated ? undefined : Math.floor(realRiver.firstYear + this.years);
      this.emit({ type: "real-river", stage: realRun.stage, name: realRiver.name, year });
    }
  }

  #onCutoff(cutoff: Cutoff): void {
    const { at, points, length, mark, tag } = cutoff;
    const { bounds } = this.world;
    this.listener.onLake?.(cutoff);
    this.ground?.addLake(ribbonPath(points));
    this.#sweptAt = -1;
    if (points.some((point) => contains(expand(bounds, RECORDED_MARGIN), ...point)))
      this.listener.onRecord?.(this.#lineRecord("lake", quantise(ribbonPath(points, mark, tag), 0, points.length - 1)));
    if (this.run.isSimulating) this.structures.towns.onCutoff(points);
    if (!contains(bounds, ...at)) return;
    this.run.state.cutoffs++;
    this.emit({
      type: "cutoff",
      ...fractionsOf(bounds, at),
      at,
      loop: points,
      length: length / this.river.width,
      visitor: mark >= VISIBLE_MARK && !isStaffTag(tag),
      colour: colourOfTag(tag),
    });
  }

  #lineRecord(kind: ChannelRecord["kind"], points: Int16Array): UndatedRecord<ChannelRecord> {
    const { width, swell } = this.river;
    return { kind, years: this.years, aspect: this.world.aspect, width, swell, points };
  }
}
