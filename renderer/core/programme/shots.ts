import { z } from "zod";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { type Foreseen, neckSearchSchema, SEARCH_TICKS, searchForCutoff } from "./neck-search.ts";
import { clamp, distance, type Point, pointBetween, smoothstep } from "../geometry/geometry.ts";
import { Camera, overview, type Pose } from "../geometry/camera.ts";
import { frameSubject, poseAt } from "./subjects.ts";
import { fractionsOf, pointAt } from "../geometry/world.ts";
import { distanceToRiver, nearestOnRiver } from "../models/near-river.ts";
import { comfortableSeconds, posesAlong } from "./comfort.ts";
import type { EventBody } from "../events/events.ts";
import { Random } from "../basics/random.ts";
import { type Subject, SUBJECTS } from "../commands/direction-commands.ts";
import { Fades } from "./fades.ts";
import { CameraControl } from "../picture/camera-control.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { lastTick, pointSchema, randomStateSchema } from "../basics/state-schemas.ts";
import { anyPoseSchema } from "../geometry/camera-move.ts";

const DEFAULT_SECONDS = 20;
const DRIFT_SECONDS = 60;
/** In widths across a 16:9 picture, and as a share of the tilt that shows the horizon. */
const NECK_SIZES = [24, 44] as const;
const NECK_LOWNESS = 0.62;
/** Time slows to this share from just before a chute would begin, until a little after the cutoff. */
const SLOW_SPEED = 0.25;
const SLOW_BEFORE = ticks(1.6);
const SLOW_AFTER = ticks(4);
/** A foreseen cutoff is given up this long after it was due. One within so many widths of its place counts. */
const MAX_LATENESS = ticks(20);
const NEAR_NECK = 7;
/** In the picture's units. The camera goes after a river that is not this far inside the picture. */
const RIVER_MARGIN = 8;
/** A view to play in has at least this many widths across a 16:9 picture, and no more than this tilt. */
const PLAYING_SIZE = 65;
const PLAYING_TILT = 25;
const PLAYING_SECONDS = 6;

export const shotsSchema = z.object({
  random: randomStateSchema.optional(),
  /** The shot that the camera is on, if it is the show that moves it. */
  subject: z.enum(SUBJECTS).optional(),
  driftTo: anyPoseSchema.optional(),
  /** Whether it has reached its subject, or for a neck, whether that has broken. */
  hasArrived: z.boolean().default(false),
  search: neckSearchSchema.extend({ seconds: z.number(), from: anyPoseSchema, heading: z.number() }).optional(),
  foreseen: z.object({ at: pointSchema, tick: z.number() }).optional(),
  slowUntil: lastTick,
});

interface ShotContext extends ShowContext {
  readonly cameraControl: Pick<CameraControl, "goTo" | "move" | "status">;
  readonly fades: Pick<Fades, "level">;
}

/** Moves the camera to a subject, and keeps the river in its picture. */
export class Shots {
  state = shotsSchema.parse({});
  #search: Generator<void, Foreseen | undefined> | undefined;
  /** A search that has ended early waits for its time, so that a restart cannot change when the camera moves. */
  #found: IteratorResult<void, Foreseen | undefined> | undefined;

  constructor(private readonly show: ShotContext) {}

  /** While this is true, nothing may disturb the river, or it would not do what its clone did. */
  get keepsPromise(): boolean {
    return Boolean(this.state.search ?? this.state.foreseen);
  }

  /** Multiplies the pace. */
  get speed(): number {
    const { foreseen, slowUntil } = this.state;
    const { tick } = this.show;
    if (foreseen && tick >= foreseen.tick - SLOW_BEFORE) return SLOW_SPEED;
    return tick < slowUntil ? SLOW_SPEED + (1 - SLOW_SPEED) * smoothstep(SLOW_AFTER / 2, 0, slowUntil - tick) : 1;
  }

  /** Leaves the camera where it is, for someone else to move. */
  stop(): void {
    this.state = shotsSchema.parse({ random: this.state.random });
    this.#search = this.#found = undefined;
  }

  begin(subject: Subject, seconds = DEFAULT_SECONDS): void {
    const { landscape, history, camera, fades, tick } = this.show;
    const random = this.state.random
      ? Random.restore(this.state.random)
      : new Random(landscape.run.state.seed, "shots");
    const from = camera.pose;
    this.stop();
    this.state.subject = subject;
    if (subject === "neck") {
      const heading = from.heading + random.between(-25, 25);
      this.state.search = { landscape: landscape.save(), tick, speed: fades.level("speed"), seconds, from, heading };
    } else {
      const [arrive, driftTo] = frameSubject(subject, { landscape, history, from, random }, seconds === 0) ?? [];
      this.state.driftTo = driftTo;
      this.#goTo(arrive, seconds);
    }
    this.state.random = random.save();
  }

  /** Eases to a view in which a visitor can see what their touch at a place does. */
  makeRoomAt(at: Point): void {
    const { landscape, camera, cameraControl } = this.show;
    const { pose } = camera;
    const { widths } = poseAt(landscape, at, PLAYING_SIZE, 0, 0);
    const isRoomy = pose.widths >= widths && pose.tilt <= PLAYING_TILT;
    const roomy = { ...pose, widths: Math.max(pose.widths, widths), tilt: Math.min(pose.tilt, PLAYING_TILT) };
    const inside = (fraction: number): number => clamp(fraction, 0.3, 0.7);
    const { x, y } = fractionsOf(landscape.world.bounds, at);
    if (!isRoomy) this.#goTo({ ...roomy, x: inside(x), y: inside(y) }, PLAYING_SECONDS, false);
    else if (cameraControl.move.age < cameraControl.move.length) cameraControl.goTo(pose);
  }

  onEvent(event: EventBody): void {
    const { state, show } = this;
    if (event.type !== "cutoff" || !state.foreseen || show.tick < state.foreseen.tick - SLOW_BEFORE) return;
    if (distance(event.at, state.foreseen.at) > NEAR_NECK * show.river.width) return;
    Object.assign(state, { foreseen: undefined, hasArrived: true, slowUntil: show.tick + SLOW_AFTER });
  }

  step(): void {
    const { state, show } = this;
    if (!state.subject) return;
    if (state.search) return this.#continueSearch(state.search);
    if (state.foreseen && show.tick > state.foreseen.tick + MAX_LATENESS)
      Object.assign(state, { foreseen: undefined, hasArrived: true });
    const { age, length, to } = show.cameraControl.move;
    const lookedAt = pointAt(show.landscape.world.bounds, to.x, to.y);
    // The bend may be cut off while the camera is on its way.
    if (state.subject === "bend" && !state.hasArrived && this.#isJustCut && distanceToRiver(show.river, lookedAt) > 2)
      return this.begin("bend", (length - age) / TICKS_PER_SECOND + 4);
    if (age >= length) {
      state.hasArrived ||= !state.foreseen;
      // A calm show has cross-fades in place of moves, and a drift is not worth one.
      if (state.driftTo && !show.settings.show.calm) show.cameraControl.goTo(state.driftTo, DRIFT_SECONDS);
      state.driftTo = undefined;
    }
    if (!state.foreseen && state.subject !== "whole") this.#keepRiverInView();
  }

  get #isJustCut(): boolean {
    return this.show.river.lakes.some(({ age }) => age <= 1);
  }

  #secondsBetween(from: Pose, to: Pose): number {
    const { landscape, river } = this.show;
    return comfortableSeconds(from, to, landscape.world.bounds, river.width);
  }

  #showsRiver(pose: Pose, margin: number): boolean {
    const { landscape, river } = this.show;
    const camera = new Camera(pose, landscape.world.bounds, river.width);
    const inset = Math.min(margin, 0.3 * Math.min(landscape.picture[2], landscape.picture[3]));
    for (let i = 0; i < river.channel.count; i += 3) {
      const point = river.channel.point(i);
      if (camera.shows(point, landscape.picture, inset) && camera.depthOf(...point) < 3) return true;
    }
    return false;
  }

  /** A move that would lose sight of the river on its way becomes a cut. */
  #goTo(pose: Pose | undefined, seconds: number, mayCut = true): void {
    const { camera, cameraControl, landscape, river } = this.show;
    const to = pose ?? overview(landscape.world.bounds, river.width);
    const losesRiver = mayCut && !posesAlong(camera.pose, to).every((one) => this.#showsRiver(one, 0));
    cameraControl.goTo(
      pose,
      seconds === 0 || losesRiver ? 0 : Math.max(seconds, this.#secondsBetween(camera.pose, to)),
    );
  }

  #keepRiverInView(): void {
    const { camera, cameraControl, landscape, river, tick } = this.show;
    const toRiver = (pose: Pose): Pose => {
      const { x, y } = fractionsOf(
        landscape.world.bounds,
        nearestOnRiver(river, pointAt(landscape.world.bounds, pose.x, pose.y)),
      );
      return { ...pose, x: clamp(x, 0, 1), y: clamp(y, 0, 1) };
    };
    // A cutoff can take the river out of the picture at once.
    const isDue = tick % TICKS_PER_SECOND === 0;
    if (!isDue && !this.#isJustCut) return;
    const { pose: destination } = cameraControl.status;
    if (!this.#showsRiver(camera.pose, 1)) cameraControl.goTo(toRiver(destination));
    else if (!this.#showsRiver(destination, RIVER_MARGIN)) this.#goTo(toRiver(destination), 8);
  }

  #continueSearch(search: NonNullable<Shots["state"]["search"]>): void {
    const { landscape, tick } = this.show;
    // The picture holds the neck and most of its loop.
    const poseFor = ({ at, apex, length }: Foreseen): Pose =>
      poseAt(landscape, pointBetween(at, apex, 0.2), clamp(1.1 * length, ...NECK_SIZES), NECK_LOWNESS, search.heading);
    const secondsFor = (cutoff: Foreseen): number =>
      Math.max(search.seconds, this.#secondsBetween(search.from, poseFor(cutoff)));
    this.#search ??= searchForCutoff(
      landscape,
      search,
      (cutoff) => cutoff.tick >= search.tick + SEARCH_TICKS + ticks(secondsFor(cutoff)) + 2 * SLOW_BEFORE,
    );
    let result = this.#found ?? this.#search.next();
    const isDue = tick >= search.tick + SEARCH_TICKS;
    while (isDue && !result.done) result = this.#search.next();
    this.#found = result.done && !isDue ? result : undefined;
    if (!isDue) return;
    [this.state.search, this.#search] = [undefined, undefined];
    const foreseen = result.value ?? undefined;
    if (!foreseen) return this.begin("bend", search.seconds);
    this.state.foreseen = { at: foreseen.at, tick: foreseen.tick };
    // It takes all the time that there is, and arrives just before time slows.
    const seconds = (foreseen.tick - tick - 2 * SLOW_BEFORE) / TICKS_PER_SECOND;
    this.#goTo(poseFor(foreseen), search.seconds === 0 ? 0 : Math.max(secondsFor(foreseen), seconds - 4));
  }
}
