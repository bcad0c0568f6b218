import { ticks } from "#core/basics/ticks.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import { clamp, type Rectangle, smoothstep } from "#core/geometry/geometry.ts";
import { cameraOf, type Snapshot } from "#core/picture/snapshot.ts";
import { type LandShaders, LandWindow } from "./land-window.ts";
import { movingWindow, restingWindow, wholeWindow, withReliefMargin } from "./plan-windows.ts";
import { LONGEST_SHADOW, shadowReach } from "../daylight.ts";
import { Viewport } from "../gl/viewport.ts";
import { compileRecordShaders } from "./floodplain-texture.ts";
import { compileRelicShader } from "./relic-texture.ts";
import { LandShader } from "./land-shader.ts";
import { Graphics } from "../gl/graphics.ts";

const OCCUPANCY_RELOAD_INTERVAL = ticks(5);
/** Steps of building in each frame. A GPU is given several times as many. */
const STEPS = { moving: 1, resting: 2, blurred: 3, missing: 5 };
const GPU_SPEED = 2;
/** A window whose pixels are this many times the view's is blurred, so the next one is hurried. */
const BLURRED = 1.35;
/** A new window fades in over the old one in this time. */
const FADE_SECONDS = 0.4;
/** While it is not the only window, the whole one gets a strip in every so many frames. */
const FRAMES_PER_IDLE_STRIP = 30;
const MAX_BUILD_TICKS = ticks(4);
/** In world units. Shaders read the land this far around each pixel, even where nothing casts a shadow. */
const MIN_REACH = 0.4;

export interface LandScene {
  snapshot: Snapshot;
  history: RecentHistory;
  view: Viewport;
  /** The rectangle of the picture that all the displays or tiles show together. */
  picture: Rectangle;
  baseMap?: HTMLImageElement;
}

export interface ShownWindow {
  window: LandWindow;
  opacity: number;
}

/**
 * Keeps pictures of the land up to date, at a small cost per frame. One window is of the whole world, coarsely. Another
 * is of what the camera sees, and the next is built meanwhile for where the camera will be.
 */
export class LandCache {
  /** What to draw for the latest view, from the bottom up. There is nothing until the first window is built. */
  shown: ShownWindow[] = [];
  /** False while the same snapshot would give a sharper picture later. */
  isSettled = true;
  readonly #shaders: LandShaders;
  #whole: LandWindow | undefined;
  #current: LandWindow | undefined;
  #next: { window: LandWindow; startTick: number; builtMs?: number } | undefined;
  /** How long the last window took, from its start to its fading in. */
  #buildTicks = ticks(1);
  #frames = 0;
  #occupancyInterval = NaN;

  constructor(private readonly graphics: Graphics) {
    const land = new LandShader(graphics);
    this.#shaders = { records: compileRecordShaders(graphics), relic: compileRelicShader(graphics), land };
  }

  /** Whether it has a picture of this very history. Until then it shows one of the history before, or none. */
  isReadyFor(history: RecentHistory): boolean {
    return isOf(history, this.#current);
  }

  /** Makes one complete picture, however long it takes. */
  drawStill(scene: LandScene): void {
    const { snapshot, history, view, picture } = scene;
    const viewport = restingWindow(view, picture, Math.max(shadowReach(snapshot.look.sun), MIN_REACH), 0);
    this.#loadTextures(scene, true);
    if (!this.isReadyFor(history) || this.#current!.viewport.key !== viewport.key) {
      this.clear();
      this.#current = this.#newWindow(viewport, history);
    }
    this.#current!.redraw(snapshot);
    this.shown = [{ window: this.#current!, opacity: 1 }];
  }

  /** Does one frame's share of the work. `cuts` says that the camera has jumped, and `reshades` that all the land looks different. */
  update(scene: LandScene, nowMs: number, { cuts, reshades }: { cuts: boolean; reshades: boolean }): void {
    const { snapshot, history, view } = scene;
    const { age, length } = snapshot.cameraMove;
    const isMoving = age < length;
    this.#loadTextures(scene, reshades);
    if (this.#next && (cuts || !isOf(history, this.#next.window))) this.#dropNext();
    const [current, whole] = [this.#current, this.#whole].map((window) => (isOf(history, window) ? window : undefined));
    const { target } = view.camera;
    const isBlurred = !current || current.viewport.pixelAt(...target) > BLURRED * view.pixelAt(...target);
    const steps = STEPS[!current ? "missing" : isMoving && isBlurred ? "blurred" : isMoving ? "moving" : "resting"];
    let isBusy = reshades;
    if (isBusy) {
      for (const window of new Set([current, whole])) window?.redraw(snapshot);
      if (this.#next?.window.isBuilt) this.#next.window.redraw(snapshot);
      this.#next?.window.restartBuilding();
    } else if (current) isBusy = current.refresh(snapshot, this.#maxTicks(scene, isMoving));

    // In a move, no frame does more than one kind of work, so that they all take about as long.
    const mayWork = !(isMoving && !isBlurred && isBusy && this.graphics.isSlow);
    if (mayWork && whole && whole !== current && ++this.#frames % FRAMES_PER_IDLE_STRIP === 0)
      whole.refreshIdly(snapshot);
    else if (mayWork) this.#build(scene, nowMs, steps);
    this.#chooseShown(scene, nowMs);
  }

  /** Call when the old pictures are of another river, or of no use. */
  clear(): void {
    this.#dropNext();
    for (const window of new Set([this.#current, this.#whole])) window?.dispose();
    this.#current = this.#whole = undefined;
    this.shown = [];
    this.isSettled = true;
  }

  /** In software, late frames must not each have more land to shade, so the land falls behind instead. A replay cannot. */
  #maxTicks({ snapshot, view }: LandScene, isMoving: boolean): number {
    if (!this.graphics.isSlow || snapshot.shownTick !== snapshot.tick) return Infinity;
    return isMoving ? 1 : view.isTilted ? 3 : 12;
  }

  #loadTextures({ snapshot, history, baseMap }: LandScene, reloadAll: boolean): void {
    const { land } = this.#shaders;
    land.loadBaseMap(baseMap);
    const interval = Math.floor(snapshot.tick / OCCUPANCY_RELOAD_INTERVAL);
    if (reloadAll || interval !== this.#occupancyInterval) land.loadOccupancy(history.occupancy);
    this.#occupancyInterval = interval;
  }

  #newWindow(viewport: Viewport, history: RecentHistory): LandWindow {
    return new LandWindow(this.graphics, this.#shaders, viewport, history);
  }

  #dropNext(): void {
    this.#next?.window.dispose();
    this.#next = undefined;
  }

  #build(scene: LandScene, nowMs: number, steps: number): void {
    const { snapshot, history, view, picture } = scene;
    const whole = wholeWindow(snapshot, picture, view.size);
    const wanted = this.#next ? undefined : this.#wantedWindow(scene, whole);
    if (wanted) this.#next = { window: this.#newWindow(wanted, history), startTick: snapshot.tick };
    this.isSettled = !this.#next;
    if (!this.#next) return;
    const next = this.#next;
    const { window } = next;
    if (!window.build(snapshot, steps * (this.graphics.isSlow ? 1 : GPU_SPEED))) return;
    if (next.builtMs === undefined && snapshot.tick > next.startTick)
      this.#buildTicks = clamp(snapshot.tick - next.startTick, ticks(0.25), MAX_BUILD_TICKS);
    next.builtMs ??= nowMs;
    const isWhole = window.viewport.key === whole.key;
    const isForView = !isWhole || view.key === whole.key;
    if (isForView && nowMs < next.builtMs + 1000 * FADE_SECONDS) return;
    const old = new Set([this.#current, this.#whole]);
    if (isWhole) this.#whole = window;
    if (isForView || !this.#current) this.#current = window;
    for (const one of old) if (one !== this.#current && one !== this.#whole) one?.dispose();
    this.#next = undefined;
  }

  /** The view's own window comes first, and then the whole world's. */
  #wantedWindow(scene: LandScene, whole: Viewport): Viewport | undefined {
    const { snapshot, history, view, picture } = scene;
    // A window is first seen once it is built, and last seen once the one after it has been built and has faded in.
    const life = this.#buildTicks + 2 * ticks(FADE_SECONDS);
    const views = [0, 0.5, 1].map(
      (share) =>
        new Viewport(cameraOf(snapshot, this.#buildTicks + share * life, view.camera.frame), view.bounds, view.size),
    );
    const last = views.at(-1)!;
    const current = isOf(history, this.#current) ? this.#current!.viewport : undefined;
    if (views[0].key === last.key) {
      const resting = last.key === whole.key ? whole : restingWindow(last, picture, LONGEST_SHADOW);
      if (resting.key !== current?.key) return resting;
    } else {
      const moving = movingWindow(views.map(withReliefMargin));
      const isSharpEnough =
        current && current.pixelAt(...last.camera.target) < 1.25 * moving.pixelAt(...last.camera.target);
      if (!isSharpEnough || !views.every((one) => current.covers(withReliefMargin(one)))) return moving;
    }
    return isOf(history, this.#whole) && this.#whole!.viewport.key === whole.key ? undefined : whole;
  }

  #chooseShown({ view }: LandScene, nowMs: number): void {
    const [whole, current, next] = [this.#whole, this.#current, this.#next];
    const fade = next?.builtMs === undefined ? 0 : smoothstep(0, 1000 * FADE_SECONDS, nowMs - next.builtMs);
    const needsWhole = whole && whole !== current && !current?.viewport.covers(withReliefMargin(view));
    this.shown = [
      ...(needsWhole ? [{ window: whole, opacity: 1 }] : []),
      ...(current ? [{ window: current, opacity: 1 }] : []),
      ...(next && fade > 0 ? [{ window: next.window, opacity: fade }] : []),
    ];
  }
}

function isOf(history: RecentHistory, window: LandWindow | undefined): boolean {
  return window?.history === history && window.generation === history.generation;
}
