import { Random } from "../basics/random.ts";
import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import { boundsOf, expand, norm, type Point, pointBetween } from "../geometry/geometry.ts";
import { Channel } from "./channel.ts";
import { type ChuteRoute, Chutes, routeAcross } from "./chutes.ts";
import { type Cutoff, NeckFinder, type NeckIndices, removeLoop, smoothSplice } from "./cutoffs.ts";
import { type Ends, openEnds, pinnedEnds } from "./ends.ts";
import { ErodibilityGrid } from "./erodibility-grid.ts";
import { type Lake, Lakes, newLake, type Oxbow } from "./lakes.ts";
import { localCurvature, upstreamMemory } from "./migration.ts";
import { type Displacement, Motion } from "./motion.ts";
import { NeckGlow } from "./neck-glow.ts";
import {
  type AlgorithmChoices,
  checkedCenterline,
  checkedChoices,
  checkedPoint,
  type LineOptions,
  type MeanderOptions,
  wavyLine,
} from "./options.ts";
import { Resampler } from "./resample.ts";
import { isClearOfRocks, pushOutOfRocks, type Rock } from "./rocks.ts";
import { type MeanderState, upgradeState } from "./state.ts";
import { checked, FINITE, FRACTION, POSITIVE, Tuning, WHOLE } from "./parameters.ts";
import { Valley } from "./valley.ts";

/** The sigma of an impulse, in points. */
const IMPULSE_SPREAD = 12;
/** The fraction of an impulse that is applied at once. The rest becomes velocity. */
const IMPULSE_AT_ONCE = 0.3;
/**
 * Over how many points mobility rises from a pinned end. Without a taper, the local law winds the river around the
 * pin.
 */
const PIN_TAPER = { local: 40, upstream: 0 };

/** The river is resampled when any spacing is off by more than this fraction. */
const MAX_UNEVENNESS = 0.05;
/** A curl against a pinned end can come back at each resampling, so it is left for the next step. */
const MAX_CUTTING_PASSES = 50;
/** A mark fades over about two minutes, which is long enough for most bends to become lakes. */
const MARK_KEPT_PER_SECOND = 1 - 1 / 120;

export interface Impulse {
  /** How far the river is moved in all. Default `width * 2`. */
  distance?: number;
  /** The Gaussian's sigma, in points. Default 12. */
  spread?: number;
  /**
   * A value from 0 to 1 that stays with the bend, and with the lake that it becomes, to show whose it is. Default 0.
   */
  mark?: number;
  /** @internal A number that travels with the mark. */
  tag?: number;
}

/** A river's centreline that migrates, cuts off its own loops and remembers them. */
export class Meander extends Tuning {
  /** @internal The live typed arrays, for drawing without a copy. Valid until the next step or impulse. */
  readonly channel: Channel;
  /** Past centrelines, oldest first. */
  scars: Point[][] = [];
  /** The river cannot erode these, and finds its way round them. */
  rocks: Rock[] = [];
  /** @internal Where fingers hold the river. */
  heldAt: readonly Point[] = [];
  /** @internal The farthest that any point can have moved since the start. */
  travel = 0;
  onCutoff?: (cutoff: Cutoff) => void;

  #steps = 0;
  #erosion = 0;
  /** How far the river can move before it must be searched for necks again. */
  #searchMargin = 0;
  /** `spacing + cutoffDistance` at the last search. If either changes, the search margin no longer holds. */
  #searchedWith = 0;
  #cachedGlow: Float64Array | undefined;
  readonly #choices: AlgorithmChoices;
  readonly #ends: Ends;
  readonly #ground: ErodibilityGrid;
  readonly #motion: Motion;
  readonly #chutes: Chutes;
  readonly #noise: Random;
  readonly #lakes = new Lakes(this);
  readonly #resampler = new Resampler();
  readonly #necks = new NeckFinder();
  readonly #glow = new NeckGlow();

  /** A gently wavy channel between two points. */
  static line(options: LineOptions): Meander {
    return new Meander(wavyLine(options));
  }

  constructor(options: MeanderOptions) {
    super(options);
    const choices = (this.#choices = checkedChoices(options));
    const points = checkedCenterline(options.centerline);
    const seed = options.seed ?? 0;
    const valley = new Valley(points[0], points[points.length - 1], options.valleyWidth);
    this.#noise = new Random(seed, "physics");
    this.#chutes = new Chutes(this, this.#noise);
    this.#ends = choices.ends === "open" ? openEnds(this, valley, seed) : pinnedEnds(this, PIN_TAPER[choices.law]);
    const land = valley.bounded ? [points[0], points[points.length - 1]] : points;
    this.#ground = new ErodibilityGrid(this, expand(boundsOf(land), Math.min(valley.halfWidth, 100 * this.width)));
    const law = choices.law === "local" ? localCurvature(this, this.#noise) : upstreamMemory(this);
    this.#motion = new Motion(this, law, this.#ends, this.#ground, valley);
    this.channel = Channel.from(points);
    this.#resample(0);
  }

  get count(): number {
    return this.channel.count;
  }

  /** A copy of the river as it is now, upstream first. */
  get centerline(): Point[] {
    return this.channel.points();
  }

  get contour(): { points: Point[]; closed: false } {
    return { points: this.centerline, closed: false };
  }

  /** The length along the water over the straight distance between the ends. */
  get sinuosity(): number {
    return this.channel.length / this.channel.distance(0, this.count - 1);
  }

  /** The cut-off loops, oldest first. Each shrinks by `oxbowShrink` every step. */
  get oxbows(): Oxbow[] {
    return this.#lakes.oxbows;
  }

  /** The chutes that a flood is opening, each with how far it has got, from 0 to 1. */
  get chutes(): { points: Point[]; opened: number }[] {
    return this.#chutes.paths(this.channel);
  }

  /** @internal */
  get lakes(): readonly Lake[] {
    return this.#lakes.all;
  }

  /** For each point, from 0 to 1, how near it is to a cutoff. Valid until the next step or impulse. */
  get glow(): Float64Array {
    return (this.#cachedGlow ??= this.#glow.measure(this.channel, this.#neckDistance, this.glowDistance));
  }

  step(steps = 1): void {
    for (let left = checked("steps", steps, WHOLE); left > 0; left--) {
      this.#lakes.pull(this.channel);
      const moved =
        this.#motion.advance(this.channel, this.heldAt) + pushOutOfRocks(this.channel, this.rocks, this.width);
      this.travel += moved;
      this.#searchMargin -= moved;
      this.#erosion += this.migrationRate / this.width;
      this.#ends.afterMove(this.channel, this.#erosion);
      this.#cachedGlow = undefined;
      const chute = this.#chutes.step(this.channel, this.rocks, this.heldAt);
      if (chute) this.#takeChute(chute);
      if (this.#choices.resampling === "linear" || this.#searchedWith !== this.spacing + this.cutoffDistance)
        this.#resampleAndCut();
      else this.#cutAndResampleIfDue();
      this.#age();
    }
  }

  /** Pushes the nearest part of the river sideways, toward a place. Returns the point pushed, and its direction. */
  perturb(toward: Readonly<Point>, impulse: Impulse = {}): { from: Point; direction: Point } {
    const [x, y] = checkedPoint("toward", toward);
    const index = this.channel.closestTo(x, y);
    const from: Point = [this.channel.x[index], this.channel.y[index]];
    const [normalX, normalY] = this.channel.normal(index);
    const side = (x - from[0]) * normalX + (y - from[1]) * normalY < 0 ? -1 : 1;
    this.push(index, { ...impulse, distance: side * (impulse.distance ?? 2 * this.width) });
    return { from, direction: [side * normalX, side * normalY] };
  }

  /** @internal Pushes the river at one of its points: to the left of the flow, or with a negative distance to the right. */
  push(index: number, impulse: Impulse = {}): void {
    const { distance = 2 * this.width, spread = IMPULSE_SPREAD, mark = 0, tag = 0 } = impulse;
    checked("index", index, [
      `a whole number below ${this.count}`,
      (i) => Number.isInteger(i) && i >= 0 && i < this.count,
    ]);
    checked("distance", distance, FINITE);
    checked("spread", spread, POSITIVE);
    checked("mark", mark, FRACTION);
    const [normalX, normalY] = this.channel.normal(index);
    const by: Point = [distance * normalX, distance * normalY];
    this.displace({ index, by, spread, atOnce: IMPULSE_AT_ONCE, mark, tag });
  }

  /** @internal Moves the river around one of its points, in any direction. */
  displace(displacement: Displacement): void {
    this.#motion.displaceAround(this.channel, displacement);
    this.travel += norm(...displacement.by) * displacement.atOnce;
    pushOutOfRocks(this.channel, this.rocks, this.width, false);
    this.#resampleAndCut();
  }

  /**
   * @internal Sends the river across between two of its points, at once or by a chute that takes a while to open, and
   * marks the loop that it leaves with any `tag`. Returns false if a rock is in the way.
   */
  takeShortCut(ends: NeckIndices, tag: number | undefined, when: "at once" | "by chute"): boolean {
    const { channel } = this;
    const route = routeAcross(channel, ends);
    if (!isClearOfRocks(route.path, this.rocks, this.width)) return false;
    if (tag !== undefined) {
      channel.mark.fill(1, ends[0] + 1, ends[1]);
      channel.tag.fill(tag, ends[0], ends[1] + 1);
      channel.marked = true;
    }
    if (when === "at once") this.#takeChute(route);
    else this.#chutes.all.push({ from: channel.point(ends[0]), to: channel.point(ends[1]), age: 0 });
    return true;
  }

  /** @internal Puts the river on another line, without moving it there. It leaves the given loops as lakes. */
  setCenterline(points: readonly Point[], lakes: readonly Point[][] = []): void {
    this.channel.resize(0);
    for (const [x, y] of points) this.channel.append(x, y);
    this.#resample(0);
    this.#cachedGlow = undefined;
    this.#searchMargin = 0;
    for (const loop of lakes) {
      const at = pointBetween(loop[0], loop[loop.length - 1], 0.5);
      this.#addLake({ at, points: loop, length: Channel.from(loop).length, mark: 0, tag: 0 });
    }
  }

  /** Softens the ground around a place for some seconds. The river is drawn to it, and erodes it faster. */
  soften(at: Readonly<Point>, radius = 3 * this.width, amount = 1): void {
    this.#ground.soften(
      checkedPoint("at", at),
      checked("radius", radius, POSITIVE),
      checked("amount", amount, FRACTION),
    );
  }

  /** Everything that stepping changes. The options and the tuning are not included. */
  save(): MeanderState {
    return {
      version: 2,
      steps: this.#steps,
      erosion: this.#erosion,
      travel: this.travel,
      search: { margin: this.#searchMargin, reach: this.#searchedWith },
      channel: this.channel.save(),
      ground: this.#ground.save(),
      chutes: copies(this.#chutes.all),
      lakes: copies(this.#lakes.all),
      scars: [...this.scars],
      noise: this.#noise.save(),
    };
  }

  /** Continues, bit for bit, a river that was built with the same options. */
  restore(saved: MeanderState): void {
    const state = upgradeState(saved, this.spacing + this.cutoffDistance);
    this.#cachedGlow = undefined;
    this.#steps = state.steps;
    this.#erosion = state.erosion;
    this.travel = state.travel;
    this.#searchMargin = state.search.margin;
    this.#searchedWith = state.search.reach;
    this.channel.restore(state.channel);
    this.#ground.restore(state.ground);
    this.#chutes.all = copies(state.chutes);
    this.#lakes.all = copies(state.lakes);
    this.scars = [...state.scars];
    this.#noise.restore(state.noise);
  }

  get #neckDistance(): number {
    return this.#choices.cutoff === "neck" ? this.cutoffDistance : 0;
  }

  #resample(pinned: number): void {
    if (this.#choices.resampling === "linear") this.#resampler.linear(this.channel);
    else this.#resampler.spline(this.channel, this.spacing, pinned);
  }

  #resampleAndCut(): void {
    this.#cachedGlow = undefined;
    this.#resample(this.#ends.pinned);
    this.#cutNecks();
  }

  /** The search comes first, so that one resampling serves both the move and its cutoffs. */
  #cutAndResampleIfDue(): void {
    const wasResampled = this.#searchMargin <= 0 && this.#cutNecks();
    if (wasResampled || this.#motion.unevenness <= MAX_UNEVENNESS) return;
    // With no margin left, the line may touch itself, and resampling could make it cross.
    if (this.#searchMargin <= 0) this.#resampleAndCut();
    else this.#resample(this.#ends.pinned);
  }

  /** Returns whether it cut any. If so it resamples, and searches again in case that has left a crossing. */
  #cutNecks(): boolean {
    const { channel } = this;
    const { pinned } = this.#ends;
    let necks = this.#necks.find(channel, this.#neckDistance, pinned);
    const foundAny = necks.length > 0;
    for (let pass = 0; necks.length > 0 && pass < MAX_CUTTING_PASSES; pass++) {
      const splices = necks.map((neck): Point => [channel.x[neck[0]], channel.y[neck[0]]]);
      for (const neck of necks) {
        const cutoff = removeLoop(channel, neck);
        smoothSplice(channel, neck[0], pinned);
        if (cutoff) this.#addLake(cutoff);
      }
      this.#resample(pinned);
      necks = this.#necks.find(channel, this.#neckDistance, pinned, splices);
    }
    this.#searchMargin = this.#necks.searchMargin;
    this.#searchedWith = this.spacing + this.cutoffDistance;
    return foundAny;
  }

  #addLake(cutoff: Cutoff): void {
    this.#lakes.all.push(newLake(cutoff));
    this.#ground.addLake(cutoff.points, this.channel.spacing);
    this.onCutoff?.(cutoff);
  }

  #takeChute({ neck, path }: ChuteRoute): void {
    const cutoff = removeLoop(this.channel, neck);
    this.channel.insert(neck[0], path.slice(1, -1));
    if (cutoff) this.#addLake(cutoff);
    this.#resampleAndCut();
  }

  #age(): void {
    this.#steps++;
    this.#lakes.age();
    this.#ground.age(this.#steps, this.rocks, this.channel);
    if (this.#steps % TICKS_PER_SECOND === 0) this.channel.fadeMarks(MARK_KEPT_PER_SECOND);
    if (this.recordEvery > 0 && this.#steps % this.recordEvery === 0) this.scars.push(this.centerline);
    while (this.scars.length > this.maxScars) this.scars.shift();
  }
}

function copies<Item extends object>(items: readonly Item[]): Item[] {
  return items.map((item) => ({ ...item }));
}
