import { ticks } from "#core/basics/ticks.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import type { Graphics } from "../gl/graphics.ts";
import type { Uniforms, Viewport } from "../gl/program.ts";
import { RenderTarget } from "../gl/render-target.ts";
import type { DrawRibbon } from "../gl/ribbon-renderer.ts";
import { LOOK_STYLES } from "../look-shading.ts";
import { compileRecordShaders, FloodplainTexture, type RecordShaders } from "./floodplain-texture.ts";
import { LandShader } from "./land-shader.ts";
import { compileRelicShader, RelicTexture } from "./relic-texture.ts";

/** Land changes slowly, so it is shaded one strip at a time. A longer cycle costs less, but lags more. */
const STRIPS = 10;
const TICKS_PER_STRIP = 3;
const CYCLE_TICKS = STRIPS * TICKS_PER_STRIP;
/** A floodplain is rebuilt over several frames, while the river keeps moving over bare ground. */
const RECORDS_PER_FRAME = 24;
/** A jump into the past is drawn over several frames too, or a slow computer would seem to have stopped. */
const REPLAY_RECORDS_PER_FRAME = 96;
const OCCUPANCY_RELOAD_INTERVAL = ticks(5);

/** The textures for one history, seen through one viewport. */
interface CachedLand {
  history: RecentHistory;
  generation: number;
  viewport: Viewport;
  /** Each strip is shaded into these in turn, and the screen fades from one to the other. */
  pictures: [RenderTarget, RenderTarget];
  relics: RelicTexture;
  live: FloodplainTexture;
  /** A replay has its own floodplain, so that the live one is ready as soon as the replay ends. */
  replay?: FloodplainTexture;
  /** Whether the live floodplain has caught up with the history. */
  ready: boolean;
  /** Whether the replay's floodplain has records left to draw. */
  replayIsBehind?: boolean;
  shownTick: number;
}

/** Keeps a picture of the land under the river up to date, at a small cost per frame. */
export class LandCache {
  /** Goes up whenever any part of the picture is shaded. */
  version = 0;
  readonly #recordShaders: RecordShaders;
  readonly #drawRelic: DrawRibbon;
  readonly #shader: LandShader;
  #cache!: CachedLand;
  /** Shown while the same land is rebuilt at a new resolution, or from a restarted simulator. */
  #previousPicture: RenderTarget | undefined;
  #occupancyInterval = NaN;

  constructor(private readonly graphics: Graphics) {
    this.#recordShaders = compileRecordShaders(graphics);
    this.#drawRelic = compileRelicShader(graphics);
    this.#shader = new LandShader(graphics);
  }

  /** The fade between the two pictures moves once in every `fadeTicks`. */
  uniforms(fadeTicks: number): Uniforms {
    const { pictures, shownTick } = this.#cache;
    return {
      u_pictures: pictures.map((picture) => (this.#previousPicture ?? picture).texture),
      u_cycles: ((shownTick - (shownTick % fadeTicks)) % (2 * CYCLE_TICKS)) / CYCLE_TICKS,
      u_strips: STRIPS,
      u_stripHeight: this.#stripHeight,
    };
  }

  /** Does some or all of the work of rebuilding the floodplain. Returns whether it is ready. Call before `update`. */
  prepare(snapshot: Snapshot, history: RecentHistory, viewport: Viewport, options: { finishNow: boolean }): boolean {
    const isCurrent =
      this.#cache?.history === history &&
      this.#cache.generation === history.generation &&
      JSON.stringify(this.#cache.viewport) === JSON.stringify(viewport);
    if (!isCurrent) this.#replaceCache(history, viewport);
    const cache = this.#cache;
    if (!LOOK_STYLES[snapshot.look.name].drawsLand) cache.ready = false;
    else cache.ready ||= cache.live.advance(snapshot.tick, options.finishNow ? Infinity : RECORDS_PER_FRAME);
    return cache.ready;
  }

  /** Shows bare ground until the floodplain is ready. Call when the old picture is of another river. */
  forgetPreviousPicture(): void {
    this.#keepPreviousPicture(undefined);
  }

  /** Brings the picture up to the snapshot's shown tick. */
  update(snapshot: Snapshot, { redrawAll, baseMap }: { redrawAll: boolean; baseMap?: HTMLImageElement }): void {
    this.#shader.loadBaseMap(baseMap);
    const cache = this.#cache;
    const { tick, shownTick } = snapshot;
    const previousTick = cache.shownTick;
    cache.shownTick = shownTick;
    if (cache.ready || !LOOK_STYLES[snapshot.look.name].drawsLand) this.#keepPreviousPicture(undefined);
    if (shownTick === tick || shownTick < previousTick) {
      cache.replay?.dispose();
      cache.replay = undefined;
    }
    if (shownTick !== tick) cache.replay ??= this.#newFloodplain(cache.history, cache.viewport);
    const floodplain = cache.replay ?? cache.live;
    const occupancyInterval = Math.floor(tick / OCCUPANCY_RELOAD_INTERVAL);
    if (redrawAll || occupancyInterval !== this.#occupancyInterval) this.#shader.loadOccupancy(cache.history.occupancy);
    this.#occupancyInterval = occupancyInterval;
    if (cache.ready) cache.relics.update(cache.history.relics);
    // The live floodplain keeps up during a replay, so that it has nothing to catch up on afterwards.
    if (cache.ready && cache.replay) cache.live.advance(tick);

    if (redrawAll || cache.replayIsBehind || shownTick < previousTick || shownTick - previousTick >= CYCLE_TICKS) {
      cache.replayIsBehind =
        cache.ready && !floodplain.advance(shownTick, cache.replay ? REPLAY_RECORDS_PER_FRAME : Infinity);
      cache.pictures[0].bind();
      this.#shade(floodplain, snapshot);
      cache.pictures[1].bind();
      return cache.pictures[0].blit();
    }
    if (!cache.ready) return;
    // Strips belong to ticks, so that the picture does not depend on the frame rate.
    for (let at = previousTick + 1; at <= shownTick; at++) {
      if (at % TICKS_PER_STRIP !== 0) continue;
      floodplain.advance(at);
      cache.pictures[Math.floor(at / CYCLE_TICKS) % 2].bind();
      const height = this.#stripHeight;
      const strip = (at / TICKS_PER_STRIP) % STRIPS;
      this.graphics.clipped([0, strip * height, this.graphics.gl.drawingBufferWidth, height], () =>
        this.#shade(floodplain, { ...snapshot, shownTick: at }),
      );
    }
  }

  /** In pixels. It is even, because shaders take derivatives over pairs of rows. */
  get #stripHeight(): number {
    return 2 * Math.ceil(this.graphics.gl.drawingBufferHeight / STRIPS / 2);
  }

  #newFloodplain(history: RecentHistory, viewport: Viewport): FloodplainTexture {
    return new FloodplainTexture(this.graphics, this.#recordShaders, viewport, history);
  }

  #keepPreviousPicture(picture: RenderTarget | undefined): void {
    this.#previousPicture?.dispose();
    this.#previousPicture = picture;
  }

  #replaceCache(history: RecentHistory, viewport: Viewport): void {
    const old: CachedLand | undefined = this.#cache;
    const sameLand = String(old?.viewport.u_viewBounds) === String(viewport.u_viewBounds);
    if (!sameLand) this.#keepPreviousPicture(undefined);
    if (sameLand && old.ready) this.#keepPreviousPicture(old.pictures[0]);
    else old?.pictures[0].dispose();
    for (const texture of [old?.pictures[1], old?.relics, old?.live, old?.replay]) texture?.dispose();
    const { graphics } = this;
    // In software, the nearest texel costs far less than a blend of four.
    const newPicture = (): RenderTarget => new RenderTarget(graphics.gl, { filter: graphics.gl.NEAREST });
    this.#cache = {
      history,
      generation: history.generation,
      viewport,
      pictures: [newPicture(), newPicture()],
      relics: new RelicTexture(graphics, this.#drawRelic),
      live: this.#newFloodplain(history, viewport),
      ready: false,
      shownTick: 0,
    };
  }

  #shade(floodplain: FloodplainTexture, snapshot: Snapshot): void {
    const { history, relics, ready } = this.#cache;
    this.version++;
    this.#shader.draw({ snapshot, history, floodplain, relics, bare: !ready });
  }
}
