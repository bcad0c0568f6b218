import { z } from "zod";
import type { Settings } from "#config/settings.ts";
import type { EventBody } from "../events/events.ts";
import { contains, expand, type Rectangle } from "../geometry/geometry.ts";
import { fractionsOf, pointAt, type Position, visibleBounds, type World } from "../geometry/world.ts";
import { type ChannelRecord, quantise } from "../history/lines.ts";
import type { UndatedRecord } from "../history/records.ts";
import { colourOfTag, isStaffTag } from "../models/marks.ts";
import { ribbonPath, VISIBLE_MARK } from "../models/ribbon.ts";
import { modelName } from "../models/river-constants.ts";
import { riverYears } from "../models/units.ts";
import { realRiverId, type Stage } from "../real-river/real-river.ts";
import type { Cutoff } from "../river/cutoffs.ts";
import type { Meander } from "../river/meander.ts";
import type { LandscapeContext } from "./context.ts";
import { Run, savedRunSchema } from "./river-run.ts";
import { Structures, structuresStateSchema } from "./structures.ts";

/** The river is recorded this many world units past the world's edge, so that no scar is seen to end. */
const RECORDED_MARGIN = 4;

export const landscapeStateSchema = z.object({ run: savedRunSchema, structures: structuresStateSchema });
export type LandscapeState = z.output<typeof landscapeStateSchema>;

/** Each is called at the moment that it happens, which can be in the middle of a step. */
interface LandscapeListener {
  onEvent?(event: EventBody): void;
  onRecord?(record: UndatedRecord): void;
  /** Called for every cutoff, in view or not. */
  onLake?(cutoff: Cutoff): void;
}

/** What one step depends on, besides the settings. */
interface Conditions {
  /** Multiplies the pace. */
  speed: number;
  /** If not, a flood comes only when it is called. */
  schedulesFloods: boolean;
  /** Objects on a table, as fractions of the world. */
  rocks: readonly Position[];
}

/** The river, its floods, and what people have built beside it. One river follows another on the same land. */
export class Landscape implements LandscapeContext {
  yearsInTick = 0;
  run!: Run;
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

  get riverStartTick(): number {
    return this.tick - this.run.state.age;
  }

  /** River years since this river began. */
  get years(): number {
    return (this.run.realRun?.years ?? 0) + riverYears(this.run.state.bankMove, this.settings.river);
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

  /** The land stays, and any old river is left on it as one long lake. */
  startRiver(seed: string): void {
    if (this.run?.state.age > 0) this.listener.onRecord?.(this.riverRecord("lake"));
    this.#setRun(Run.start(this.settings, this.screenAspect, seed));
    this.structures.clear();
    this.structures.towns.placeReal(this.run.realRun?.places.filter(({ kind }) => kind === "town") ?? []);
  }

  /**
   * Advances one tick. `clockTime` gives the year of a real river that has no date. Fingers act in `afterRiverMoves`,
   * so that towns see the river where they leave it.
   */
  step({ speed, schedulesFloods, rocks }: Conditions, clockTime = 0, afterRiverMoves?: () => void): void {
    const { run, settings, structures, years: yearsBefore } = this;
    this.tick++;
    run.state.age++;
    run.realRun?.step(run.river);
    this.#announceRiver(clockTime);
    const phase = run.stepFloods(settings.river.flood_minutes, schedulesFloods);
    if (phase) this.emit({ type: "flood", phase });
    if (phase === "crest") structures.levees.onFloodCrest();
    const placed = rocks.map(({ x, y }) => ({
      at: pointAt(run.world.bounds, x, y),
      radius: settings.tuio.rock_radius,
    }));
    run.stepRiver(settings, speed, [...placed, ...structures.levees.rocks]);
    this.yearsInTick = this.years - yearsBefore;
    afterRiverMoves?.();
    if (run.isSimulating) structures.step();
  }

  /** A record of the whole visible river. */
  riverRecord(kind: ChannelRecord["kind"]): UndatedRecord {
    const { channel } = this.river;
    return this.#lineRecord(kind, quantise(channel, ...this.world.visibleRange(channel, RECORDED_MARGIN)));
  }

  save(): LandscapeState {
    return { run: this.run.save(), structures: this.structures.save() };
  }

  restore({ run, structures }: LandscapeState): void {
    this.#setRun(Run.restore(this.settings, run));
    this.structures.restore(structures);
    this.#announcedStage = this.run.realRun?.stage;
  }

  /** A landscape that goes on from here, or from a saved state, just as this one would. It has no listener. */
  clone(state = this.save()): Landscape {
    const clone = new Landscape(this.settings, this.screenAspect, this.tick);
    clone.restore(state);
    return clone;
  }

  removeEarthworks(): void {
    const { levees, ditches } = this.structures;
    // A ditch works by opening a chute.
    if (ditches.all.length > 0) this.river.restore({ ...this.river.save(), chutes: [] });
    for (const part of [levees, ditches]) part.all = [];
  }

  #setRun(run: Run): void {
    if (this.run?.floods.underWay && this.run.model.hasLand) this.emit({ type: "flood", phase: "over" });
    this.run = run;
    run.river.onCutoff = (cutoff): void => this.#onCutoff(cutoff);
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
      const year = Math.floor(realRiver.firstYear + this.years);
      this.emit({ type: "real-river", stage: realRun.stage, name: realRiver.name, year });
    }
  }

  #onCutoff(cutoff: Cutoff): void {
    const { at, points, length, mark, tag } = cutoff;
    const { bounds } = this.world;
    this.listener.onLake?.(cutoff);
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

  #lineRecord(kind: ChannelRecord["kind"], points: Int16Array): UndatedRecord {
    const { width, swell } = this.river;
    return { kind, years: this.years, aspect: this.world.aspect, width, swell, points };
  }
}
