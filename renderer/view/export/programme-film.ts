import type { Settings } from "#config/settings.ts";
import { ticks, TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { FilmEncoding, ProgrammePart } from "#core/messages/export-renderer.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { ShowFrames } from "#core/sound/show-frames.ts";
import { loadImage } from "../dom.ts";
import { requireContext, throwIfContextLost } from "../gl/context.ts";
import { BaseMapLoader } from "../land/base-map.ts";
import { loadAllFonts } from "../overlays/fonts.ts";
import { SceneRenderer } from "../scene-renderer.ts";
import { drawCaption, drawMapKey } from "./annotate.ts";
import { FilmWriter } from "./film-writer.ts";
import { Framing } from "./framing.ts";

/** Drawing starts this long before the film does, so that its first frame has all its land. */
const LEAD_IN = ticks(4);

/** Plays a new river's programme at life speed, and films a part of it as the wall would show it. */
export async function filmProgramme(
  settings: Settings,
  { from, seconds, clockTime }: ProgrammePart,
  encoding: FilmEncoding,
  progress: (done: number) => void,
): Promise<Uint8Array> {
  const { width, height, frameRate } = encoding;
  const player = new InProcessShow(settings, width / height);
  const { show } = player;
  const canvas = new OffscreenCanvas(width, height);
  const gl = requireContext(canvas);
  const renderer = new SceneRenderer(gl);
  renderer.takeTime();
  const writer = new FilmWriter(encoding);
  const { context } = writer;
  const [baseMap, soundFrames] = [new BaseMapLoader(), new ShowFrames()];
  const [logo] = await Promise.all([loadImage(takeSnapshot(show).mapKey.logo), loadAllFonts()]);
  const [first, length] = [ticks(from), ticks(seconds)];
  for (let tick = -first; tick < length; tick++) {
    const nowMs = (1000 * (first + tick)) / TICKS_PER_SECOND;
    const sound = soundFrames.next(show, player.step(clockTime + nowMs).events);
    if (sound && tick >= 0) writer.sound?.add({ ...sound, tick });
    if (tick < -LEAD_IN || tick % (TICKS_PER_SECOND / frameRate) !== 0) continue;
    const { history } = show;
    await baseMap.load(history.realRiver);
    const taken = takeSnapshot(show);
    // Grain is left out, because it would use most of the bit rate. There is nobody to invite.
    const snapshot = { ...taken, look: { ...taken.look, grain: 0 }, invitation: undefined };
    const framing = new Framing(snapshot, width, height, false);
    renderer.drawFrame({ snapshot, history, baseMap: baseMap.image, bounds: framing.bounds }, nowMs);
    if (tick < 0) continue;
    context.drawImage(canvas, 0, 0);
    drawMapKey(context, { snapshot, history, framing, logo });
    drawCaption(context, { snapshot, history, framing });
    context.fillStyle = `rgb(0 0 0 / ${1 - snapshot.brightness})`;
    context.fillRect(0, 0, width, height);
    await writer.addFrame();
    throwIfContextLost(gl);
    progress((tick + 1) / length);
  }
  return writer.finish();
}
