import type { RiverMap } from "#config/river-map.ts";
import type { Settings } from "#config/settings.ts";
import { ticks } from "../basics/ticks.ts";
import { clamp, contains, expand, type Point, roundPointForStorage, smoothstep } from "../geometry/geometry.ts";
import type { World } from "../geometry/world.ts";
import { FLOODPLAIN_MODEL } from "../models/river-constants.ts";
import { Channel } from "../river/channel.ts";
import type { Meander } from "../river/meander.ts";
import { CourseChange, CUTOFF_AT } from "./course-change.ts";
import { type FittedCourse, fitToWorld } from "./fit.ts";
import { toWorld } from "./placement.ts";
import type { RealRiver, Stage } from "./real-river.ts";
import { MAX_WIDTHS } from "../geometry/camera.ts";

const FIRST_COURSE_HOLD = ticks(4);
/** History plays at this rate, but takes neither less nor more than these. */
const TICKS_PER_YEAR = ticks(0.6);
const MIN_HISTORY = ticks(8);
const MAX_HISTORY = ticks(40);
/** Long enough to find one's own town. */
const LAST_COURSE_HOLD = ticks(12);
/** The simulation starts slowly, so that the first decades can be watched. */
const STARTING_PACE = 0.15;
const FULL_PACE_AFTER = ticks(75);

const YEAR_FORMAT = new Intl.DateTimeFormat("en", { year: "numeric", timeZone: "UTC" });

/** One run of a real river: its history, its last known course, and the start of its simulation. */
export class RealRiverRun {
  readonly start: FittedCourse;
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
  ) {
    this.#map = map;
    this.start = fitToWorld(course, world);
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

  /** Multiplies the pace. */
  get paceFactor(): number {
    return STARTING_PACE + (1 - STARTING_PACE) * smoothstep(0, FULL_PACE_AFTER, this.age - this.#futureBegins);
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

  /** A course with no date is taken to be of the present year. The time is in milliseconds since 1970. */
  describe(time: number): RealRiver {
    const thisYear = Number(YEAR_FORMAT.format(time));
    const { name, credit, origin, inDegrees, widthMetres, year = thisYear, picture } = this.#map;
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
      outline: points.map(roundPointForStorage),
      places: this.places,
      picture: picture && { ...picture, corners: picture.corners.map((corner) => toWorld(placement, corner)) },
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

  skipToFuture(river: Meander): void {
    if (this.stage === "history") river.setCenterline(this.#centerlineOf(this.#map.earlier.length));
    this.age = Math.max(this.age, this.#futureBegins);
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
