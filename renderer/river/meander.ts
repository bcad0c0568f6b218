import { Channel, type ChannelState } from "./channel.ts";
import { type Chute, Chutes, type Course } from "./chutes.ts";
import { TICKS_PER_SECOND } from "./clock.ts";
import { type Cutoff, excise, NeckFinder, smoothSplice } from "./cutoffs.ts";
import { type Ends, openEnds, pinnedEnds } from "./ends.ts";
import { boundsOf, expand, type Point } from "./geometry.ts";
import { type Ghost, Ghosts } from "./ghosts.ts";
import { Glow } from "./glow.ts";
import { Ground, type GroundState } from "./ground.ts";
import { localCurvature, upstreamMemory } from "./migration.ts";
import { Motion } from "./motion.ts";
import {
  checkedCenterline,
  checkedParts,
  checkedPoint,
  type LineOptions,
  type MeanderOptions,
  type Parts,
  wavyLine,
} from "./options.ts";
import { ageLakes, asOxbow, type Lake, newLake, type Oxbow } from "./oxbows.ts";
import { burst, moveParticles, type Particle } from "./particles.ts";
import { Random, type RandomState } from "./random.ts";
import { Resampler } from "./resample.ts";
import { type Rock, shoulderAside } from "./rocks.ts";
import { checked, FINITE, FRACTION, POSITIVE, Tuning, WHOLE } from "./tuning.ts";
import { Valley } from "./valley.ts";

/** The sigma of an impulse, in points. */
const IMPULSE_SPREAD = 12;
const IMPULSE_AT_ONCE = 0.3;
/** Over how many points mobility rises from a pin. The local law winds around a pin; the upstream law does not. */
const PIN_TAPER = { local: 40, upstream: 0 };

/** Points are spaced afresh when any two are this much nearer or further apart than they should be. */
const MOST_UNEVEN = 0.02;
/** Each second. A mark fades over about two minutes, long enough for most bends to become lakes. */
const MARK_KEPT = 1 - 1 / 120;

export interface Impulse {
  /** How far the river is moved in all. Default `width * 2`. */
  distance?: number;
  /** The Gaussian's sigma, in points. Default 12. */
  spread?: number;
  /** 0 to 1, carried by the bend and by the lake that it becomes. Default 0. */
  mark?: number;
}

/** Plain data, safe to store as JSON. Only `restore` should read it. */
export interface MeanderState {
  steps: number;
  erosion: number;
  travel: number;
  spacing: number;
  leeway: number;
  stirred: number;
  channel: ChannelState;
  ground?: GroundState;
  chutes: Chute[];
  lakes: Lake[];
  scars: Point[][];
  ghosts: Ghost[];
  particles: Particle[];
  noise: RandomState;
  sparks: RandomState;
}

/** A river's centreline that migrates, cuts off its own loops and remembers them. */
export class Meander extends Tuning {
  /** @internal The live typed arrays, for drawing without a copy. Valid until the next step or impulse. */
  readonly channel: Channel;
  /** Past centrelines, oldest first. */
  scars: Point[][] = [];
  particles: Particle[] = [];
  /** The river cannot erode these, and finds its way round them. */
  rocks: Rock[] = [];
  /** @internal The farthest that any point can have moved since the start. */
  travel = 0;
  onCutoff?: (cutoff: Cutoff) => void;

  #steps = 0;
  #erosion = 0;
  /** How far the river can move before it must be searched for necks, and the tuning that this was found under. */
  #leeway = 0;
  #settledFor = 0;
  #lakes: Lake[] = [];
  #glowing: Float64Array | undefined;
  readonly #parts: Parts;
  readonly #ends: Ends;
  readonly #ground: Ground;
  readonly #motion: Motion;
  readonly #chutes: Chutes;
  readonly #noise: Random;
  readonly #sparks: Random;
  readonly #ghosts = new Ghosts();
  readonly #resampler = new Resampler();
  readonly #necks = new NeckFinder();
  readonly #glow = new Glow();

  /** A gently wavy channel between two points. */
  static line(options: LineOptions): Meander {
    return new Meander(wavyLine(options));
  }

  constructor(options: MeanderOptions) {
    super(options);
    const parts = (this.#parts = checkedParts(options));
    const points = checkedCenterline(options.centerline);
    const seed = options.seed ?? 0;
    const valley = new Valley(points[0], points[points.length - 1], options.valleyWidth);
    this.#noise = new Random(seed, "physics");
    this.#sparks = new Random(seed, "particles");
    this.#chutes = new Chutes(this, this.#noise);
    this.#ends = parts.ends === "open" ? openEnds(this, valley, seed) : pinnedEnds(this, PIN_TAPER[parts.law]);
    const land = valley.bounded ? [points[0], points[points.length - 1]] : points;
    this.#ground = new Ground(this, expand(boundsOf(land), Math.min(valley.halfWidth, 100 * this.width)));
    const law = parts.law === "local" ? localCurvature(this, this.#noise) : upstreamMemory(this);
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

  /** The lakes cut off so far, oldest first. */
  get oxbows(): Oxbow[] {
    return this.#lakes.map(asOxbow);
  }

  /** The chutes that a flood is opening, each with how far it has got, from 0 to 1. */
  get chutes(): { points: Point[]; opened: number }[] {
    return this.#chutes.paths(this.channel);
  }

  get ghosts(): readonly Ghost[] {
    return this.#ghosts.all;
  }

  /** For each point, from 0 to 1, how near it is to a cutoff. Valid until the next step or impulse. */
  get glow(): Float64Array {
    return (this.#glowing ??= this.#glow.measure(this.channel, this.#neckDistance, this.glowDistance));
  }

  step(steps = 1): void {
    for (let left = checked("steps", steps, WHOLE); left > 0; left--) {
      this.#ghosts.pull(this.channel, this.unit, this.ghostPull);
      const moved = this.#motion.advance(this.channel) + shoulderAside(this.channel, this.rocks, this.width);
      this.travel += moved;
      this.#leeway -= moved;
      this.#erosion += this.migrationRate / this.width;
      this.#ends.tend(this.channel, this.#erosion);
      this.#glowing = undefined;
      const chute = this.#chutes.step(this.channel, this.rocks);
      if (chute) this.#divert(chute);
      if (this.#parts.resampling === "linear" || this.#settledFor !== this.spacing + this.cutoffDistance)
        this.#settle();
      else {
        if (this.#motion.unevenness > MOST_UNEVEN) this.#resample(this.#ends.pinned);
        if (this.#leeway <= 0) this.#cut();
      }
      this.#age();
    }
  }

  /** Pushes the nearest stretch of river along its normal, toward a place. Returns the point pushed and the way it goes. */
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
  push(index: number, { distance = 2 * this.width, spread = IMPULSE_SPREAD, mark = 0 }: Impulse = {}): void {
    checked("index", index, [
      `a whole number below ${this.count}`,
      (i) => Number.isInteger(i) && i >= 0 && i < this.count,
    ]);
    checked("distance", distance, FINITE);
    checked("spread", spread, POSITIVE);
    checked("mark", mark, FRACTION);
    const [normalX, normalY] = this.channel.normal(index);
    const by: Point = [distance * normalX, distance * normalY];
    this.#motion.shove(this.channel, { index, by, spread, atOnce: IMPULSE_AT_ONCE, mark });
    this.travel += Math.abs(distance) * IMPULSE_AT_ONCE;
    this.#settle();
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
      steps: this.#steps,
      erosion: this.#erosion,
      travel: this.travel,
      spacing: this.channel.spacing,
      leeway: this.#leeway,
      stirred: this.channel.stirred,
      chutes: copies(this.#chutes.all),
      channel: this.channel.save(),
      ground: this.#ground.save(),
      lakes: copies(this.#lakes),
      scars: [...this.scars],
      ghosts: copies(this.#ghosts.all),
      particles: copies(this.particles),
      noise: this.#noise.save(),
      sparks: this.#sparks.save(),
    };
  }

  /** Continues, bit for bit, a river that was built with the same options. */
  restore(state: MeanderState): void {
    this.#glowing = undefined;
    this.#steps = state.steps;
    this.#erosion = state.erosion;
    this.travel = state.travel;
    this.channel.spacing = state.spacing;
    this.#leeway = state.leeway;
    this.#settledFor = this.spacing + this.cutoffDistance;
    this.#chutes.all = copies(state.chutes);
    this.channel.stirred = state.stirred;
    this.channel.restore(state.channel);
    this.#ground.restore(state.ground);
    this.#lakes = copies(state.lakes);
    this.scars = [...state.scars];
    this.#ghosts.all = copies(state.ghosts);
    this.particles = copies(state.particles);
    this.#noise.restore(state.noise);
    this.#sparks.restore(state.sparks);
  }

  get #neckDistance(): number {
    return this.#parts.cutoff === "neck" ? this.cutoffDistance : 0;
  }

  #resample(pinned: number): void {
    if (this.#parts.resampling === "linear") this.#resampler.linear(this.channel);
    else this.#resampler.spline(this.channel, this.spacing, pinned);
  }

  #settle(): void {
    this.#glowing = undefined;
    this.#resample(this.#ends.pinned);
    this.#cut();
  }

  /** The search comes last, so that no resampling can leave a crossing behind. */
  #cut(): void {
    const { channel } = this;
    const { pinned } = this.#ends;
    let necks = this.#necks.find(channel, this.#neckDistance, pinned);
    while (necks.length > 0) {
      const splices = necks.map((neck): Point => [channel.x[neck[0]], channel.y[neck[0]]]);
      for (const neck of necks) {
        const cutoff = excise(channel, neck);
        smoothSplice(channel, neck[0], pinned);
        if (cutoff) this.#abandon(cutoff);
      }
      this.#resample(pinned);
      necks = this.#necks.find(channel, this.#neckDistance, pinned, splices);
    }
    this.#leeway = this.#necks.leeway;
    this.#settledFor = this.spacing + this.cutoffDistance;
  }

  #abandon(cutoff: Cutoff): void {
    this.#lakes.push(newLake(cutoff.points));
    this.#ground.leaveLake(cutoff.points, this.channel.spacing);
    this.#ghosts.add(cutoff.points, cutoff.mark);
    this.particles.push(...burst(cutoff.at, this.unit, this.#sparks));
    this.onCutoff?.(cutoff);
  }

  #divert({ neck, path }: Course): void {
    const cutoff = excise(this.channel, neck);
    this.channel.insert(neck[0], path.slice(1, -1));
    if (cutoff) this.#abandon(cutoff);
    this.#settle();
  }

  #age(): void {
    this.#steps++;
    ageLakes(this.#lakes, this.oxbowShrink, this.width);
    this.#ghosts.age(this.unit);
    moveParticles(this.particles, this.unit);
    this.#ground.age(this.#steps, this.rocks, this.channel);
    if (this.#steps % TICKS_PER_SECOND === 0) this.channel.fadeMarks(MARK_KEPT);
    if (this.recordEvery > 0 && this.#steps % this.recordEvery === 0) this.scars.push(this.centerline);
    while (this.scars.length > this.maxScars) this.scars.shift();
  }
}

function copies<Item extends object>(items: readonly Item[]): Item[] {
  return items.map((item) => ({ ...item }));
}
