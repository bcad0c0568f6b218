import fc from "fast-check";
import { expect, test } from "vitest";
import { bubble } from "#core/sound/bubble.ts";
import { CueQueue } from "#core/sound/cue-queue.ts";
import { CUE_LENGTH, encodeCues, LAYER, NOTE } from "#core/sound/cues.ts";
import { speakerTest } from "#core/sound/score/speaker-test.ts";
import { SineVoice } from "#core/sound/synth/sine-voice.ts";
import { Synthesiser } from "#core/sound/synth/synthesiser.ts";
import { between, CLICK, largestJump, levelOf, peakOf, RATE } from "#support/sound.js";

const CONTROLS = {
  volume: 1,
  water: 1,
  events: 1,
  music: 1,
  ceiling: 1,
  flow: 1,
  flood: 0,
  strips: Array(8).fill(1 / 8),
};
const TONE = { layer: LAYER.test, x: 0.5, hertz: 440, amplitude: 0.1, attack: 0.002, decay: 5 };

/** `cuesAt` is asked for each block's cues, with its time. */
function render(seconds, cuesAt, speakers = 2) {
  const queue = new CueQueue();
  const synthesiser = new Synthesiser("test", speakers, queue);
  const channels = Array.from({ length: speakers }, () => new Float32Array(128 * Math.ceil((seconds * RATE) / 128)));
  for (let at = 0; at < channels[0].length; at += 128) {
    queue.write(cuesAt(at / RATE) ?? []);
    synthesiser.render(channels.map((samples) => samples.subarray(at, at + 128)));
  }
  return channels;
}
const once = (notes, controls) => (seconds) => (seconds === 0 ? encodeCues(notes, controls) : undefined);

test.each([
  [0.001, 3000, 357.7],
  [0.003, 1000, 87.2],
  [0.01, 300, 20.2],
])("a bubble of %d m starts at %d Hz, decays at %d a second, and rises by a tenth of that", (radius, hertz, decay) => {
  const voice = new SineVoice(1);
  voice.start(encodeCues([{ ...TONE, amplitude: 1, ...bubble(radius) }]));
  const samples = [];
  for (let block; voice.addTo((block = new Float64Array(128)));) samples.push(...block);

  // Each whole cycle, from one upward crossing of zero to the next, gives a pitch and an amplitude.
  const crossings = samples.flatMap((sample, i) =>
    sample < 0 && samples[i + 1] >= 0 ? i + sample / (sample - samples[i + 1]) : [],
  );
  const cycles = crossings.slice(2).map((end, i) => {
    const start = crossings[i + 1];
    const energy = samples.slice(Math.ceil(start), Math.ceil(end)).reduce((sum, sample) => sum + sample ** 2, 0);
    const length = end - start;
    return { seconds: (start + end) / 2 / RATE, hertz: RATE / length, amplitude: Math.sqrt((2 * energy) / length) };
  });
  expect(cycles.length).toBeGreaterThan(50);
  for (const cycle of cycles) {
    expect(cycle.hertz / (hertz * (1 + 0.1 * decay * cycle.seconds))).toBeCloseTo(1, 1.7);
    expect(cycle.amplitude / Math.exp(-decay * cycle.seconds)).toBeCloseTo(1, 1.4);
  }
});

test("a note is as loud at any place, and comes only from the two speakers beside it", () => {
  const alone = levelOf(render(0.05, once([TONE]), 1));
  const property = fc.property(
    fc.integer({ min: 1, max: 8 }),
    fc.double({ min: 0, max: 1, noNaN: true }),
    (count, x) => {
      const channels = render(0.05, once([{ ...TONE, x }]), count);
      expect(levelOf(channels)).toBeCloseTo(alone, 2);
      const far = channels.filter((_, speaker) => Math.abs(speaker - x * (count - 1)) >= 1);
      expect(peakOf(far)).toBeLessThan(1e-6);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("no pile of notes passes the ceiling", () => {
  const note = fc.record({
    x: fc.double({ min: -1, max: 2, noNaN: true }),
    hertz: fc.integer({ min: 30, max: 9000 }),
    amplitude: fc.constantFrom(0.5, 4, NaN),
    delay: fc.double({ min: 0, max: 0.03, noNaN: true }),
    q: fc.constantFrom(0, 0.4, 30),
    rise: fc.integer({ min: -5, max: 5 }),
  });
  const property = fc.property(
    fc.array(note, { maxLength: 30 }),
    fc.constantFrom(0.01, 0.3, 0.89),
    (notes, ceiling) => {
      const all = [{ amplitude: 4 }, ...notes].map((changes) => ({ ...TONE, ...changes }));
      const peak = peakOf(render(0.2, once(all, { ...CONTROLS, ceiling })));
      expect(peak).toBeLessThan(ceiling);
      expect(peak).toBeGreaterThan(ceiling / 2);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 20 });
});

test("the water is heard where the river is", () => {
  const strips = [0, 0, 0, 0, 0, 0, 0.5, 0.5];
  const levels = render(1.5, once([], { ...CONTROLS, strips }), 4).map((samples) => levelOf([samples]));
  expect(levels[3]).toBeGreaterThan(Math.max(levels[0], levels[1]) + 9);
});

test("when its controls stop coming, the river fades out with no click", () => {
  const channels = render(3, once([{ ...TONE, layer: LAYER.music, amplitude: 0.4, decay: 0 }], CONTROLS));
  expect(levelOf(between(channels, 1, 1.5))).toBeGreaterThan(-20);
  expect(levelOf(between(channels, 2.5, 3))).toBeLessThan(-80);
  expect(largestJump(channels)).toBeLessThan(CLICK);
  channels[0].fill(0, 1.2 * RATE);
  expect(largestJump(channels), "a real cut is found").toBeGreaterThan(CLICK);
});

test("the speaker test goes from left to right, and each speaker chimes its number", () => {
  const { notes, seconds } = speakerTest(3, 1);
  const channels = render(seconds, once(notes), 3);
  const starts = channels.map((samples) => samples.findIndex((sample) => Math.abs(sample) > 0.01));
  const ends = channels.map((samples) => samples.findLastIndex((sample) => Math.abs(sample) > 0.01));
  expect([ends[0] < starts[1], ends[1] < starts[2], ends[2] > 0]).toEqual([true, true, true]);
  expect(notes.filter(({ q }) => !q).map(({ x }) => x)).toEqual([0, 0.5, 0.5, 1, 1, 1]);
});

test("the queue gives cues back in order however it wraps, and drops the newest when it is full", () => {
  const property = fc.property(fc.array(fc.tuple(fc.nat(700), fc.nat(700)), { minLength: 6 }), (rounds) => {
    const [queue, expected, cue] = [new CueQueue(), [], new Float64Array(CUE_LENGTH)];
    let hertz = 0;
    for (const [writes, reads] of rounds) {
      const notes = Array.from({ length: writes }, () => ({ ...TONE, hertz: ++hertz }));
      queue.write(encodeCues(notes));
      expected.push(...notes.slice(0, 1023 - expected.length).map((note) => note.hertz));
      const read = Array.from({ length: reads }, () => queue.read(cue) && cue[NOTE.hertz]);
      expect(read.filter(Boolean)).toEqual(expected.splice(0, reads));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 10 });
});
