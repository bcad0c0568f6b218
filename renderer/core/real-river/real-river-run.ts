import type { RiverMap } from "#config/river-map.ts";
import type { Settings } from "#config/settings.ts";
import { ticks } from "../basics/ticks.ts";
import { clamp, contains, expand, type Point, roundPointForStorage, smoothstep } from "../geometry/geometry.ts";
import type { World } from "../geometry/world.ts";
import { FLOODPLAIN_MODEL, MIGRATION_RATE } from "../models/river-constants.ts";
import { Channel } from "../river/channel.ts";
import type { Meander } from "../river/meander.ts";
import { CourseChange, CUTOFF_AT } from "./course-change.ts";
import { type FittedCourse, fitToWorld } from "./fit.ts";
import { toWorld } from "./placement.ts";
import type { RealRiver, Stage } from "./real-river.ts";
import { MAX_WIDTHS } from "../geometry/camera.ts";
import { MEAN_BANK_SHARE } from "../models/units.ts";
import { FittedGround, ratesOf } from "./bank-fit.ts";

const FIRST_COURSE_HOLD = ticks(4);
/** History plays at this rate, but takes neither less nor more than these. */
const TICKS_PER_YEAR = ticks(0.6);
const MIN_HISTORY = ticks(8);
const MAX_HISTORY = ticks(40);
/** Long enough to find one's own town. */
const LAST_COURSE_HOLD = ticks(45);
/** Left alone, the simulation runs this many years ahead, in this time. */
export const YEARS_AHEAD = 100;
const FUTURE_LENGTH = ticks(80);
/** Once someone plays, it comes up to the full pace in this time. */
const FULL_PACE_AFTER = ticks(20);
const MAX_WATCHED_PACE = 2;
const DRIFT_INTERVAL = ticks(0.1);

const YEAR_FORMAT = new Intl.DateTimeFormat("en", { year: "numeric", timeZone: "UTC" });

/** One run of a real river: its history, its last known course, and the start of its simulation. */
export class RealRiverRun {
  readonly start: FittedCourse;
  /** What its past says of each bend. */
  readonly ground: FittedGround | undefined;
  readonly #map: RiverMap;
  /** The years from the first course to the last. */
  readonly #span: number;
  readonly #historyEnds: number;
  /** The change that is being played, by the index of its earlier course. */
  #playing: { index: number; change: CourseChange } | undefined;

  constructor(
    { course, map }: Settings["river"],
    private readonly world: World,
    /** Ticks along the run's timeline. A visitor's touch skips ahead to the simulation. */
    public age = 0,
    /** The age at which a visitor first touched it. */
    public playedAt?: number,
  ) {
    this.#map = map;
    this.start = fitToWorld(course, world);
    const { placement } = this.start;
    const placed = map.fit?.samples.map(([x, y, erodibility, driftX, driftY]) => {
      const drift = toWorld({ ...placement, centre: [0, 0] }, [driftX, driftY]);
      return [...toWorld(placement, [x, y]), erodibility, ...drift];
    });
    this.ground = placed && new FittedGround(placed, placement.scale);
    this.#span = map.earlier.length > 0 ? map.year! - map.earlier[0].year : 0;
    this.#historyEnds = this.#span && FIRST_COURSE_HOLD + clamp(this.#span * TICKS_PER_YEAR, MIN_HISTORY, MAX_HISTORY);
  }

  get widthMetres(): number {
    return this.#map.widthMetres;
  }

  get stage(): Stage {
    return this.age < this.#historyEnds ? "history" : this.age < this.#futureBegins ? "present" : "future";
  }

  /** The years of history that have been played. */
  get years(): number {
    if (this.stage !== "history") return this.#span;
    return (this.#span * Math.max(0, this.age - FIRST_COURSE_HOLD)) / (this.#historyEnds - FIRST_COURSE_HOLD);
  }

  /** In widths a year. */
  rateWith(settings: Settings["river"]): number {
    return ratesOf({ fit: this.#map.fit, rate: settings.widths_per_year }).cautious;
  }

  /** Multiplies the pace. */
  paceFactorWith(settings: Settings["river"]): number {
    const usualMove = MEAN_BANK_SHARE * MIGRATION_RATE * Math.sqrt((100 * this.start.width) / this.world.length);
    const watched = Math.min((YEARS_AHEAD * this.rateWith(settings)) / FUTURE_LENGTH / usualMove, MAX_WATCHED_PACE);
    return watched + Math.max(0, 1 - watched) * smoothstep(0, FULL_PACE_AFTER, this.age - (this.playedAt ?? Infinity));
  }

  /** Moves the river by the drift that was fitted. Call after each step of the future, with its years and the step's. */
  drift(river: Meander, yearsAhead: number, yearsInTick: number): void {
    if (this.age % DRIFT_INTERVAL === 0 && yearsAhead < YEARS_AHEAD / 4)
      this.ground?.drift(river, yearsAhead, yearsAhead + DRIFT_INTERVAL * yearsInTick);
  }

  /** In world units. */
  get lakes(): Point[][] {
    return this.#placed(this.#map.waters?.lakes ?? []);
  }

  /** The earlier courses that have not been played yet. */
  get unplayedCourses(): Point[][] {
    const { earlier } = this.#map;
    return earlier.flatMap((_, i) =>
      this.stage === "history" && this.#yearsAt(i) >= this.years ? [this.#centerlineOf(i)] : [],
    );
  }

  get firstCourse(): FittedCourse {
    return { ...this.start, points: this.#pointsOf(0) };
  }

  /** In world units. Beyond the world nothing is simulated, so a town there is only a marker. */
  get places(): RiverMap["places"] {
    return this.#map.places.flatMap((place) => {
      const at = toWorld(this.start.placement, place.at);
      if (!contains(expand(this.world.bounds, MAX_WIDTHS / 2), ...at)) return [];
      return { ...place, at, kind: contains(this.world.bounds, ...at) ? place.kind : "marker" };
    });
  }

  /** A course with no date is counted from the present year. The time is in milliseconds since 1970. */
  describe(time: number): RealRiver {
    const thisYear = Number(YEAR_FORMAT.format(time));
    const { name, credit, origin, inDegrees, widthMetres, year = thisYear, picture, fans, waters } = this.#map;
    const { placement, points } = this.start;
    return {
      name,
      credit,
      origin,
      inDegrees,
      widthMetres,
      placement,
      firstYear: year - this.#span,
      lastYear: year,
      ...(!this.#map.year && { isUndated: true }),
      outline: points.map(roundPointForStorage),
      places: this.places,
      picture: picture && { ...picture, corners: picture.corners.map((corner) => toWorld(placement, corner)) },
      ...(fans && {
        fans: fans.map(({ years, areas }) => ({ years, areas: areas.map((rings) => this.#placed(rings)) })),
      }),
      ...(waters && { waters: { lakes: this.lakes, streams: this.#placed(waters.streams) } }),
    };
  }

  /** Advances one tick. While there is history to play, this moves the river. */
  step(river: Meander): void {
    const { stage, years: yearsBefore } = this;
    this.age++;
    if (stage !== "history" || this.years === 0) return;
    if (this.stage !== "history") return river.setCenterline(this.#centerlineOf(this.#map.earlier.length));
    const index = this.#map.earlier.findLastIndex((_, k) => this.#yearsAt(k) <= this.years);
    if (this.#playing?.index !== index) {
      const change = new CourseChange(this.#centerlineOf(index), this.#centerlineOf(index + 1), river.width);
      this.#playing = { index, change };
    }
    const [from, to] = [this.#yearsAt(index), this.#yearsAt(index + 1)];
    const [before, now] = [yearsBefore, this.years].map((years) => (years - from) / (to - from));
    const { change } = this.#playing;
    river.setCenterline(change.at(now), before < CUTOFF_AT && now >= CUTOFF_AT ? change.lakes : []);
  }

  /** Only a visitor skips to the future, so that also marks it as played. */
  skipTo(stage: "present" | "future", river: Meander): void {
    if (this.stage === "history") river.setCenterline(this.#centerlineOf(this.#map.earlier.length));
    this.age = Math.max(this.age, stage === "future" ? this.#futureBegins : this.#historyEnds);
    if (stage === "future") this.playedAt ??= this.age;
  }

  #placed(lines: Point[][]): Point[][] {
    return lines.map((line) => line.map((point) => roundPointForStorage(toWorld(this.start.placement, point))));
  }

  get #futureBegins(): number {
    return this.#historyEnds + LAST_COURSE_HOLD;
  }

  // These take the index of an earlier course. One past them all means the last course.

  #yearsAt(index: number): number {
    const { earlier } = this.#map;
    return index < earlier.length ? earlier[index].year - earlier[0].year : this.#span;
  }

  #pointsOf(index: number): Point[] {
    const { placement, points } = this.start;
    const placed = this.#map.earlier.at(index)?.course.map((point) => toWorld(placement, point));
    if (!placed) return points;
    const channel = Channel.from(placed);
    return placed.slice(channel.closestTo(...points[0]), channel.closestTo(...points.at(-1)!) + 1);
  }

  /** With the ends and the spacing that a running river has. */
  #centerlineOf(index: number): Point[] {
    return FLOODPLAIN_MODEL.build(this.world, "", { ...this.start, points: this.#pointsOf(index) }).centerline;
  }
}
