import { farLakes } from "#core/picture/far-river.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import { FloodplainTexture, type RecordShaders } from "./floodplain-texture.ts";
import { RenderTarget } from "../gl/render-target.ts";
import type { Uniforms } from "../gl/program.ts";
import { RelicTexture } from "./relic-texture.ts";
import { Viewport } from "../gl/viewport.ts";
import { Graphics } from "../gl/graphics.ts";
import { LandShader } from "./land-shader.ts";
import type { DrawRibbon } from "../gl/ribbon-renderer.ts";

/** Land changes slowly, so it is shaded one strip at a time. A longer cycle costs less, but lags more. */
const STRIPS = 10;
const TICKS_PER_STRIP = 3;
const CYCLE_TICKS = STRIPS * TICKS_PER_STRIP;
/** A window is built in steps of about equal cost: so many records, relics, or a share of its rows. */
const RECORDS_PER_STEP = 16;
const RELICS_PER_STEP = 40;
const SURFACE_STEPS = 16;
const LIGHT_STEPS = 7;
/** A jump into the past is drawn over several frames too, or a slow computer would seem to have stopped. */
const REPLAY_RECORDS_PER_FRAME = 96;

/** What all the windows of one context draw with. */
export interface LandShaders {
  records: RecordShaders;
  relic: DrawRibbon;
  land: LandShader;
}

/** A picture of the land through one viewport. The land is flat, so any other camera can use the part that it sees. */
export class LandWindow {
  /** Goes up whenever any part of the picture is shaded. */
  version = 0;
  isBuilt = false;
  readonly generation: number;
  readonly #surface: RenderTarget;
  /** Each strip is lit into these in turn, and the screen fades from one to the other. */
  readonly #pictures: RenderTarget[];
  readonly #relics: RelicTexture;
  readonly #live: FloodplainTexture;
  /** A replay has its own floodplain, so that the live one is ready as soon as the replay ends. */
  #replay: FloodplainTexture | undefined;
  #replayIsBehind = false;
  #steps: Generator<void> | undefined;
  #snapshot!: Snapshot;
  /** Counts the ticks that strips have been shaded for. */
  #clock = 0;
  #nextIdleStrip = 0;

  constructor(
    private readonly graphics: Graphics,
    private readonly shaders: LandShaders,
    readonly viewport: Viewport,
    readonly history: RecentHistory,
  ) {
    const { gl } = graphics;
    this.generation = history.generation;
    this.#surface = new RenderTarget(gl, viewport.size, { hasShape: true });
    this.#pictures = [0, 1].map(() => new RenderTarget(gl, viewport.size));
    this.#relics = new RelicTexture(graphics, shaders.relic, viewport);
    this.#live = this.#newFloodplain();
  }

  /** For include/land-window.glsl. The fade between the two pictures moves once in every `fadeTicks`. */
  uniforms(fadeTicks = 1): Uniforms {
    return {
      u_toWindow: this.viewport.toClip,
      u_windowShape: this.#surface.shape,
      u_pictures: this.#pictures.map(({ texture }) => texture),
      u_cycles: ((this.#clock - (this.#clock % fadeTicks)) % (2 * CYCLE_TICKS)) / CYCLE_TICKS,
      u_stripSize: [1 / this.#stripHeight(STRIPS), 1 / STRIPS],
    };
  }

  /** Takes so many steps of building. Returns whether it is built. */
  build(snapshot: Snapshot, steps: number): boolean {
    this.#show(snapshot);
    this.#steps ??= this.#buildSteps();
    for (let i = 0; i < steps && !this.isBuilt; i++) this.isBuilt = this.#steps.next().done!;
    return this.isBuilt;
  }

  /** Call when the rows that have been shaded so far are no longer right. */
  restartBuilding(): void {
    this.#steps = undefined;
  }

  /** Builds and shades all of it at once. */
  redraw(snapshot: Snapshot): void {
    this.#show(snapshot);
    this.#live.advance(snapshot.tick);
    this.#updateRelics();
    this.#replayIsBehind = this.#replay?.advance(snapshot.shownTick, REPLAY_RECORDS_PER_FRAME) === false;
    this.#shade(0, 1, this.#pictures.slice(0, 1));
    this.graphics.bind(this.viewport, this.#pictures[1]);
    this.#pictures[0].blit();
    this.#clock = snapshot.shownTick;
    this.isBuilt = true;
  }

  /** Shades the strips that are due, but for no more than `maxTicks` of the ticks that have passed. Returns whether it shaded any. */
  refresh(snapshot: Snapshot, maxTicks: number): boolean {
    const { tick, shownTick } = snapshot;
    const passed = shownTick - this.#snapshot.shownTick;
    const { version } = this;
    if (this.#replayIsBehind || passed < 0 || Math.min(passed, maxTicks) >= CYCLE_TICKS) this.redraw(snapshot);
    else {
      this.#show(snapshot);
      this.#updateRelics();
      // The live floodplain keeps up during a replay, so that it has nothing to catch up on afterwards.
      if (this.#replay) this.#live.advance(tick);
      // Strips belong to ticks, so that the picture does not depend on the frame rate.
      for (let at = shownTick - Math.min(passed, maxTicks) + 1; at <= shownTick; at++) {
        if (++this.#clock % TICKS_PER_STRIP !== 0) continue;
        (this.#replay ?? this.#live).advance(at);
        const picture = this.#pictures[Math.floor(this.#clock / CYCLE_TICKS) % 2];
        this.#shade((this.#clock / TICKS_PER_STRIP) % STRIPS, STRIPS, [picture], at);
      }
    }
    return this.version > version;
  }

  /** Shades the next strip with no fade. It keeps a window that is hardly seen from falling far behind. */
  refreshIdly(snapshot: Snapshot): void {
    this.#show({ ...snapshot, shownTick: snapshot.tick });
    this.#live.advance(snapshot.tick);
    this.#updateRelics();
    this.#shade(this.#nextIdleStrip++ % STRIPS, STRIPS, this.#pictures);
  }

  dispose(): void {
    for (const part of [this.#surface, ...this.#pictures, this.#relics, this.#live, this.#replay]) part?.dispose();
  }

  *#buildSteps(): Generator<void> {
    while (!this.#live.advance(this.#snapshot.tick, RECORDS_PER_STEP)) yield;
    while (this.#replay?.advance(this.#snapshot.shownTick, RECORDS_PER_STEP) === false) yield;
    while (!this.#updateRelics(RELICS_PER_STEP)) yield;
    for (let strip = 0; strip < SURFACE_STEPS; strip++) {
      this.#drawSurface(strip, SURFACE_STEPS, this.#snapshot.shownTick);
      yield;
    }
    for (let strip = 0; strip < LIGHT_STEPS; strip++) {
      this.#drawLight(strip, LIGHT_STEPS, this.#pictures);
      yield;
    }
    this.#clock = this.#snapshot.shownTick;
  }

  #show(snapshot: Snapshot): void {
    const { tick, shownTick } = snapshot;
    if (shownTick === tick || shownTick < this.#snapshot?.shownTick) {
      this.#replay?.dispose();
      this.#replay = undefined;
    }
    if (shownTick !== tick) this.#replay ??= this.#newFloodplain();
    this.#snapshot = snapshot;
  }

  #updateRelics(most?: number): boolean {
    const { history } = this;
    // Invented lakes would be taken for real ones.
    return this.#relics.update(history.relics, history.realRiver ? [] : farLakes(this.#snapshot.world), most);
  }

  #newFloodplain(): FloodplainTexture {
    return new FloodplainTexture(this.graphics, this.shaders.records, this.viewport, this.history);
  }

  /** In pixels. It is even, because shaders take derivatives over pairs of rows. */
  #stripHeight(strips: number): number {
    return 2 * Math.ceil(this.viewport.size[1] / strips / 2);
  }

  #inStrip(target: RenderTarget, strip: number, strips: number, draw: () => void): void {
    const height = this.#stripHeight(strips);
    this.graphics.bind(this.viewport, target);
    this.graphics.clipped([0, strip * height, this.viewport.size[0], height], draw);
  }

  #shade(strip: number, strips: number, pictures: RenderTarget[], shownTick = this.#snapshot.shownTick): void {
    this.#drawSurface(strip, strips, shownTick);
    this.#drawLight(strip, strips, pictures);
  }

  #drawSurface(strip: number, strips: number, shownTick: number): void {
    const snapshot = { ...this.#snapshot, shownTick };
    const draw = {
      snapshot,
      history: this.history,
      floodplain: this.#replay ?? this.#live,
      relics: this.#relics,
      viewport: this.viewport,
    };
    this.#inStrip(this.#surface, strip, strips, () => this.shaders.land.drawSurface(draw));
  }

  #drawLight(strip: number, strips: number, [picture, copy]: RenderTarget[]): void {
    this.version++;
    this.#inStrip(picture, strip, strips, () => this.shaders.land.drawLight(this.#snapshot, this.#surface));
    if (copy) this.#inStrip(copy, strip, strips, () => picture.blit());
  }
}
