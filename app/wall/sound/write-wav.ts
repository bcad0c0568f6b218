import { EncodedAudioPacketSource, EncodedPacket, FilePathTarget, Output, WavOutputFormat } from "mediabunny";
import type { Report } from "#core/events/report.ts";
import { ticks, TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { Show } from "#core/show/show.ts";
import { ShowFrames } from "#core/sound/show-frames.ts";
import { SoundTrack } from "#core/sound/sound-track.ts";
import { SAMPLE_RATE } from "#core/sound/synth/block.ts";
import { writeOutputWith } from "#app/control/cli/output.ts";

/** A plain WAV file holds 4 GB, which is a little over this. A longer one is written as RF64. */
const MAX_PLAIN_SECONDS = 6 * 3600;
const CODEC = "pcm-s16";

/** mediabunny can convert the samples too, but takes a quarter as long as making them does. */
function packetUntil(seconds: number, track: SoundTrack): EncodedPacket {
  const start = track.seconds;
  const samples = track.renderUntil(seconds);
  const whole = new Int16Array(samples.length);
  for (let i = 0; i < samples.length; i++) whole[i] = Math.floor(32_767 * samples[i] + 0.5);
  return new EncodedPacket(new Uint8Array(whole.buffer), "key", start, track.seconds - start);
}

/** Writes a show's sound in stereo. `run` steps the show for that many seconds, and passes on each tick's report. */
export function writeWav(
  file: string,
  show: Show,
  seconds: number,
  run: (onReport: (report: Report) => Promise<void>) => AsyncIterable<unknown>,
): Promise<void> {
  return writeOutputWith(file, async (partial) => {
    const track = new SoundTrack(show.settings.show.seed, ticks(seconds) / TICKS_PER_SECOND);
    const source = new EncodedAudioPacketSource(CODEC);
    const format = new WavOutputFormat({ large: seconds > MAX_PLAIN_SECONDS });
    const output = new Output({ format, target: new FilePathTarget(partial) });
    const decoderConfig = { codec: CODEC, sampleRate: SAMPLE_RATE, numberOfChannels: track.speakers };
    output.addAudioTrack(source, { decoderConfig });
    await output.start();
    const frames = new ShowFrames();
    let reports = 0;
    const onReport = async ({ events }: Report): Promise<void> => {
      const frame = frames.next(show, events);
      const frameSeconds = reports++ / TICKS_PER_SECOND;
      if (!frame) return;
      await source.add(packetUntil(frameSeconds, track));
      track.play(frame, show.settings.sound);
    };
    for await (const _ of run(onReport));
    await source.add(packetUntil(Infinity, track));
    await output.finalize();
  });
}
