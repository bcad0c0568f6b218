import { RecentHistory } from "#core/history/recent-history.ts";
import type { HistoryRecord, HistoryState } from "#core/history/records.ts";
import type { FilmOptions } from "#core/messages/export-renderer.ts";
import { snapshotFromHistory } from "#core/show/take-snapshot.ts";
import { loadImage } from "../dom.ts";
import { requireContext, throwIfContextLost } from "../gl/context.ts";
import { BaseMapLoader } from "../land/base-map.ts";
import { loadAllFonts } from "../overlays/fonts.ts";
import { SceneRenderer } from "../scene-renderer.ts";
import { drawDate, drawMapKey, formatDate } from "./annotate.ts";
import { FilmWriter } from "./film-writer.ts";
import { TimeLapseFrames } from "#core/sound/time-lapse-frames.ts";
import { Framing } from "./framing.ts";

/** One clip fades into the next over this many frames. */
const FADE_FRAMES = 12;

/** A time-lapse, made a frame at a time. */
export class Film {
  readonly #writer: FilmWriter;
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly #gl = requireContext(this.#canvas);
  readonly #renderer = new SceneRenderer(this.#gl);
  readonly #baseMap = new BaseMapLoader();
  readonly #soundFrames = new TimeLapseFrames();
  #history = new RecentHistory();
  #framesInClip = 0;

  static async start(options: FilmOptions): Promise<Film> {
    // Grain is left out, because it would use most of the bit rate.
    const film = new Film({ ...options, look: { ...options.look, grain: 0 } }, await loadImage(options.mapKey.logo));
    await loadAllFonts();
    return film;
  }

  private constructor(
    private readonly options: FilmOptions,
    private readonly logo: HTMLImageElement | undefined,
  ) {
    this.#writer = new FilmWriter(options);
  }

  startClip(history: HistoryState): void {
    this.#history = new RecentHistory(history);
    this.#framesInClip = this.#writer.frames === 0 ? FADE_FRAMES : 0;
  }

  async addFrame(records: HistoryRecord[], tick: number): Promise<void> {
    const { look, mapKey, pose, width, height, showsDate, timeZone } = this.options;
    const history = this.#history;
    const { context, sound, seconds } = this.#writer;
    const canvas = this.#canvas;
    history.add(records);
    await this.#baseMap.load(history.realRiver);
    const snapshot = snapshotFromHistory(history, tick, { look, mapKey }, pose);
    const framing = new Framing(snapshot, width, height, pose !== undefined);
    if (canvas.width !== framing.size[0] || canvas.height !== framing.size[1])
      [canvas.width, canvas.height] = framing.size;
    this.#renderer.drawStill({
      snapshot,
      history,
      baseMap: this.#baseMap.image,
      bounds: framing.bounds,
      frame: framing.camera.frame,
    });
    this.#framesInClip++;
    context.globalAlpha = Math.min(1, this.#framesInClip / FADE_FRAMES);
    framing.drawTurned(context, () => context.drawImage(canvas, 0, 0));
    const picture = { snapshot, history, framing, logo: this.logo };
    drawMapKey(context, picture);
    const scar = history.scarAt(tick);
    if (scar && showsDate) drawDate(context, picture, formatDate(scar.time, mapKey.language, timeZone));
    if (scar) sound?.add(this.#soundFrames.next(look.name, seconds, scar, records, snapshot.flood?.level));
    await this.#writer.addFrame();
    throwIfContextLost(this.#gl);
  }

  async finish(): Promise<Uint8Array> {
    const film = await this.#writer.finish();
    throwIfContextLost(this.#gl);
    return film;
  }
}
