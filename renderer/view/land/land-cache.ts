import { LOOKS } from "../../../config/looks.ts";
import recordShader from "../../../shaders/land/channel-record.glsl";
import type { RecentHistory } from "../../core/history/recent-history.ts";
import type { Snapshot } from "../../core/picture/snapshot.ts";
import { ticks } from "../../core/river/ticks.ts";
import type { Graphics } from "../gl/graphics.ts";
import type { Viewport } from "../gl/program.ts";
import { RenderTarget } from "../gl/render-target.ts";
import { type DrawRecord, FloodplainTexture } from "./floodplain-texture.ts";
import { LandShader } from "./land-shader.ts";

/** Land changes slowly, so each tick shades only one of this many strips. More strips cost less, but lag more. */
const STRIPS = 30;
/** A floodplain is rebuilt over several frames, while the river keeps moving over bare ground. */
const RECORDS_PER_FRAME = 24;
const OCCUPANCY_RELOAD_INTERVAL = ticks(5);

/** The textures for one history, seen through one viewport. */
interface CachedLand {
  history: RecentHistory;
  viewport: Viewport;
  picture: RenderTarget;
  live: FloodplainTexture;
  /** A replay has its own floodplain, so that the live one is ready as soon as the replay ends. */
  replay?: FloodplainTexture;
  /** Whether the live floodplain has caught up with the history. */
  ready: boolean;
  shownTick: number;
}

/** Keeps a picture of the land under the river up to date, at a small cost per frame. */
export class LandCache {
  readonly #drawRecord: DrawRecord;
  readonly #shader: LandShader;
  #cache!: CachedLand;
  /** Shown while the same land is rebuilt at a new resolution, or from a restarted simulator. */
  #previousPicture: RenderTarget | undefined;

  constructor(private readonly graphics: Graphics) {
    this.#drawRecord = graphics.ribbons.compile(recordShader);
    this.#shader = new LandShader(graphics);
  }

  get texture(): WebGLTexture {
    return (this.#previousPicture ?? this.#cache.picture).texture;
  }

  /** Does some or all of the work of rebuilding the floodplain. Returns whether it is ready. Call before `update`. */
  prepare(snapshot: Snapshot, history: RecentHistory, viewport: Viewport, options: { finishNow: boolean }): boolean {
    const isCurrent =
      this.#cache?.history === history && JSON.stringify(this.#cache.viewport) === JSON.stringify(viewport);
    if (!isCurrent) this.#replaceCache(history, viewport);
    const cache = this.#cache;
    if (!LOOKS[snapshot.look.name].floodplain) cache.ready = false;
    else cache.ready ||= cache.live.advance(snapshot.tick, options.finishNow ? Infinity : RECORDS_PER_FRAME);
    return cache.ready;
  }

  /** Brings the picture up to the snapshot's shown tick. */
  update(snapshot: Snapshot, { redrawAll }: { redrawAll: boolean }): void {
    const cache = this.#cache;
    const { tick, shownTick } = snapshot;
    const previousTick = cache.shownTick;
    cache.shownTick = shownTick;
    if (cache.ready || !LOOKS[snapshot.look.name].floodplain) this.#keepPreviousPicture(undefined);
    if (shownTick === tick || shownTick < previousTick) {
      cache.replay?.dispose();
      cache.replay = undefined;
    }
    if (shownTick !== tick) cache.replay ??= this.#newFloodplain(cache.history, cache.viewport);
    const floodplain = cache.replay ?? cache.live;
    const intervalOf = (at: number): number => Math.floor(at / OCCUPANCY_RELOAD_INTERVAL);
    if (redrawAll || intervalOf(previousTick) !== intervalOf(tick)) this.#shader.loadOccupancy(cache.history.occupancy);

    if (redrawAll || shownTick < previousTick || shownTick - previousTick >= STRIPS) {
      if (cache.ready) {
        cache.live.advance(tick);
        cache.replay?.advance(shownTick);
      }
      return this.#shade(floodplain, snapshot);
    }
    if (!cache.ready) return;
    // One strip for each tick, so that the picture does not depend on the frame rate.
    for (let at = previousTick + 1; at <= shownTick; at++) {
      floodplain.advance(at);
      this.#shade(floodplain, { ...snapshot, shownTick: at }, at % STRIPS);
    }
  }

  #newFloodplain(history: RecentHistory, viewport: Viewport): FloodplainTexture {
    return new FloodplainTexture(this.graphics, this.#drawRecord, viewport, history);
  }

  #keepPreviousPicture(picture: RenderTarget | undefined): void {
    this.#previousPicture?.dispose();
    this.#previousPicture = picture;
  }

  #replaceCache(history: RecentHistory, viewport: Viewport): void {
    const old: CachedLand | undefined = this.#cache;
    const sameLand = String(old?.viewport.u_viewBounds) === String(viewport.u_viewBounds);
    if (!sameLand) this.#keepPreviousPicture(undefined);
    if (sameLand && old.ready) this.#keepPreviousPicture(old.picture);
    else old?.picture.dispose();
    old?.live.dispose();
    old?.replay?.dispose();
    const live = this.#newFloodplain(history, viewport);
    const picture = new RenderTarget(this.graphics.gl);
    this.#cache = { history, viewport, live, picture, ready: false, shownTick: -Infinity };
  }

  /** Shades one strip of the picture, or all of it. */
  #shade(floodplain: FloodplainTexture, snapshot: Snapshot, strip?: number): void {
    const { gl } = this.graphics;
    const { picture, viewport, history, ready } = this.#cache;
    picture.bind();
    if (strip !== undefined) {
      // The height is even, because shaders take derivatives over pairs of rows.
      const height = 2 * Math.ceil(gl.drawingBufferHeight / STRIPS / 2);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(0, strip * height, gl.drawingBufferWidth, height);
    }
    this.#shader.draw({ snapshot, history, viewport, floodplain, bare: !ready });
    gl.disable(gl.SCISSOR_TEST);
  }
}
