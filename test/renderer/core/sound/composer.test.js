import fc from "fast-check";
import { expect, test } from "vitest";
import { LOOK_NAMES } from "#config/look-colours.ts";
import { DEFAULTS } from "#config/settings.ts";
import { Random } from "#core/basics/random.ts";
import { CUE_LENGTH, LAYER, NOTE } from "#core/sound/cues.ts";
import { Composer } from "#core/sound/score/composer.ts";
import { ShowFrames } from "#core/sound/show-frames.ts";
import { SoundTrack } from "#core/sound/sound-track.ts";
import { FINGER } from "#support/actors.js";
import { between, CLICK, largestJump, levelOf, RATE, splitChannels } from "#support/sound.js";
import { Visit } from "#support/visitors.js";

const CALM = {
  paused: false,
  look: "night",
  events: [],
  picture: [-50, -28, 50, 28],
  course: { sinuosity: 1.8, strips: Array(8).fill(1 / 8), bends: [] },
  pace: 1,
  flood: 0,
  neck: { x: 0.5, closeness: 0 },
  grips: [],
  rocks: [],
};
const touch = (x, y = 0.5) => ({ type: "touch", x, y, bends: true });
const cutoff = (x, length = 40) => ({ type: "cutoff", x, length });
const at =
  (when, ...events) =>
  (seconds) =>
    seconds === when ? { events } : {};
const EVENTS_ALONE = { water: 0, music: 0 };

/** Twenty frames a second. `changesAt` says how each differs from a calm one. */
function* frames(seconds, changesAt, firstTick = 0) {
  for (let i = 0; i < 20 * seconds; i++) yield [i / 20, { ...CALM, tick: firstTick + 3 * i, ...changesAt(i / 20) }];
}

function listen(seconds, changesAt, { seed = "test", firstTick, ...levels } = {}) {
  const track = new SoundTrack(seed, Infinity);
  const samples = new Float32Array(2 * seconds * RATE);
  for (const [time, frame] of frames(seconds, changesAt, firstTick)) {
    track.play(frame, { ...DEFAULTS.sound, ...levels });
    samples.set(track.renderUntil(time + 0.05), 2 * Math.round(time * RATE));
  }
  return splitChannels(samples, 2);
}

function notesOf(seconds, changesAt, layer = LAYER.events) {
  const composer = new Composer("test");
  return [...frames(seconds, changesAt)].flatMap(([time, frame]) => {
    const cues = composer.compose(frame, DEFAULTS.sound);
    return Array.from({ length: cues.length / CUE_LENGTH }, (_, row) => ({
      time,
      ...Object.fromEntries(Object.entries(NOTE).map(([name, field]) => [name, cues[row * CUE_LENGTH + field]])),
    })).filter((note) => note.layer === layer);
  });
}

/** The first note at each time, which is a tone's lowest partial. */
const firstOfEach = (notes) => notes.filter((note, i) => note.time !== notes[i - 1]?.time);

test("the same seed gives the same samples on day 365, and another seed gives others", () => {
  const play = (options) => listen(1, at(0.5, touch(0.2), cutoff(0.7)), options)[0];
  const first = play();
  expect(Buffer.from(play({ firstTick: 364 * 86_400 * 60 }).buffer).equals(Buffer.from(first.buffer))).toBe(true);
  expect(play({ seed: "other" })[40_000]).not.toBe(first[40_000]);
});

test("the water grows with the river's length, its pace and a flood", () => {
  const level = (changes) =>
    levelOf(
      between(
        listen(4, () => changes, { music: 0 }),
        1.5,
        4,
      ),
    );
  const usual = level({});
  expect(level({ course: { ...CALM.course, sinuosity: 1 } })).toBeLessThan(usual - 1.5);
  expect(level({ pace: 0.2 })).toBeLessThan(usual - 1.5);
  expect(level({ flood: 1 })).toBeGreaterThan(usual + 3);
});

test.each([
  ["a touch", touch(0.1)],
  ["a cutoff", cutoff(0.1)],
  ["a breaking levee", { type: "levee", state: "broken", at: [-40, 0] }],
  ["a lost town", { type: "town", state: "lost", x: 0.1 }],
])("%s is heard at once, on its own side, with no click", (_, event) => {
  const channels = listen(2, at(1.5, event), EVENTS_ALONE);
  const [left, right] = between(channels, 1.5, 1.8);
  expect(levelOf(between(channels, 0, 1.5))).toBeLessThan(-100);
  expect(levelOf(between(channels, 1.5, 1.53))).toBeGreaterThan(-45);
  expect(levelOf([left])).toBeGreaterThan(-30);
  expect(levelOf([left])).toBeGreaterThan(levelOf([right]) + 9);
  expect(largestJump(channels)).toBeLessThan(CLICK);
});

test("a closing neck grows, and its cutoff is over 4 dB louder than all that came before it", () => {
  const closing = (seconds) =>
    seconds < 5 ? { neck: { x: 0.8, closeness: 0.5 + seconds / 10 } } : at(5, cutoff(0.8))(seconds);
  const alone = listen(5, closing, EVENTS_ALONE);
  expect(levelOf(between(alone, 0, 2))).toBeLessThan(-100);
  expect(levelOf(between(alone, 4, 5))).toBeGreaterThan(levelOf(between(alone, 2.5, 3.5)) + 6);
  const all = listen(6, closing);
  expect(levelOf(between(all, 5.1, 5.5))).toBeGreaterThan(levelOf(between(all, 3, 5)) + 4);
});

test("a neck's pulse quickens and climbs, and stops if the neck is held", () => {
  const pulses = firstOfEach(notesOf(60, (seconds) => ({ neck: { x: 0.5, closeness: Math.min(seconds / 20, 0.97) } })));
  const countFrom = (start) => pulses.filter(({ time }) => time >= start && time < start + 2).length;
  expect(countFrom(18)).toBeGreaterThan(2 * countFrom(14.5));
  expect(pulses.find(({ time }) => time > 19.5).hertz).toBeGreaterThan(1.3 * pulses[0].hertz);
  expect(pulses.at(-1).time).toBeLessThan(35);
});

test("twenty fingers play more pitches than one, and are no louder", () => {
  const tapping = (fingers) => {
    const random = new Random("fingers", "test");
    const tap = () => touch(random.between(0, 1), random.between(0, 1));
    return (seconds) => ({ events: seconds % 0.5 === 0 ? Array.from({ length: fingers }, tap) : [] });
  };
  const [one, twenty] = [1, 20].map((fingers) => ({
    level: levelOf(listen(3, tapping(fingers), EVENTS_ALONE)),
    pitches: new Set(notesOf(3, tapping(fingers)).flatMap(({ rise, hertz }) => (rise ? [] : hertz))).size,
  }));
  expect(twenty.level).toBeLessThan(one.level + 1);
  expect(twenty.level).toBeGreaterThan(one.level - 6);
  expect(twenty.pitches).toBeGreaterThan(1.5 * one.pitches);
});

test("a lake twice as long rings an octave lower, and more softly each time until it is dry", () => {
  const rings = (length) => firstOfEach(notesOf(240, at(0, cutoff(0.5, length)))).slice(1);
  const [small, large] = [rings(30), rings(60)];
  expect(small[0].hertz / large[0].hertz).toBeCloseTo(2);
  const amplitudes = large.map(({ amplitude }) => amplitude);
  expect(amplitudes.length).toBeGreaterThan(3);
  expect(amplitudes).toEqual([...new Set(amplitudes)].toSorted((a, b) => b - a));
  expect(large.at(-1).time).toBeLessThan(170);
});

test("the melody follows the bends, sparsely, and each look plays it differently", () => {
  const bends = [-0.2, 0, 0.2, 0].map((offset, i) => ({ x: 0.11 + 0.2 * i, offset, length: i === 1 ? 24 : 6 }));
  const melodies = LOOK_NAMES.map((look) => {
    const notes = notesOf(120, () => ({ look, course: { ...CALM.course, bends } }), LAYER.music);
    return firstOfEach(notes).filter(({ attack }) => attack < 1);
  });
  for (const melody of melodies) {
    const [first, second, third, fourth] = melody;
    expect(melody.slice(0, 4).map(({ x }) => x)).toEqual(bends.map(({ x }) => x));
    expect([first.hertz < second.hertz, second.hertz < third.hertz, fourth.hertz]).toEqual([true, true, second.hertz]);
    expect(third.time - second.time).toBeGreaterThan(3 * (second.time - first.time));
    expect(melody.length).toBeLessThan(30);
  }
  expect(new Set(melodies.map(([{ attack, decay }]) => `${attack} ${decay}`)).size).toBe(LOOK_NAMES.length);
});

test("a pause fades out and back in, with no click", () => {
  const channels = listen(5, (seconds) => ({ paused: seconds >= 1.5 && seconds < 3.5 }));
  expect(levelOf(between(channels, 1.5, 1.55))).toBeGreaterThan(-40);
  expect(levelOf(between(channels, 2.5, 3.5))).toBeLessThan(-90);
  expect(levelOf(between(channels, 4.5, 5))).toBeGreaterThan(-32);
  expect(largestJump(channels)).toBeLessThan(CLICK);
});

test("whatever happens, every note can be played and comes to an end", () => {
  const fraction = fc.double({ min: 0, max: 1, noNaN: true });
  const event = fc.oneof(
    fc.record({ type: fc.constant("touch"), x: fraction, y: fraction, bends: fc.boolean() }),
    fc.record({ type: fc.constant("cutoff"), x: fraction, length: fc.nat(2000) }),
    fc.record({ type: fc.constant("levee"), state: fc.constantFrom("built", "broken"), at: fc.constant([900, 0]) }),
    fc.constantFrom({ type: "rock" }, { type: "town", state: "lost", x: 2 }, { type: "replay" }),
  );
  const changes = fc.record({
    look: fc.constantFrom(...LOOK_NAMES),
    events: fc.array(event),
    flood: fraction,
    neck: fc.record({ x: fraction, closeness: fraction }),
  });
  const property = fc.property(fc.array(changes, { minLength: 40, maxLength: 40 }), (all) => {
    const notes = notesOf(2, (seconds) => all[Math.round(20 * seconds)]);
    const isPlayable = ({ hertz, amplitude, attack, decay }) =>
      hertz > 40 && hertz < 12_000 && amplitude < 1 && attack > 0 && decay > 0.2;
    expect(notes.length).toBeGreaterThan(0);
    expect(notes.filter((note) => !isPlayable(note))).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 15 });
});

test("a real river's frames follow its shape, and during a replay they tell of the replay", { tags: ["slow"] }, () => {
  const { simulation, show } = new Visit("test", { seconds: 0, changes: { "show.captions": false } });
  const showFrames = new ShowFrames();
  const run = (seconds) =>
    Array.from({ length: 60 * seconds }, () => showFrames.next(show, simulation.step().events) ?? []).flat();
  const cutoffsIn = (list) => list.flatMap(({ events }) => events.filter(({ type }) => type === "cutoff"));
  const live = run(60);
  expect(live[0].course).toMatchObject({ bends: [], sinuosity: expect.closeTo(1, 1) });
  expect(live.at(-1).course.bends.length).toBeGreaterThan(6);
  expect(live.at(-1).course.sinuosity).toBeCloseTo(show.landscape.run.sinuosity, 0.7);
  expect(cutoffsIn(live)).toHaveLength(show.cutoffs);

  simulation.router.submit({ type: "replay" }, FINGER);
  while (!show.replay.running) simulation.step();
  const replay = run(12);
  expect(replay[0].course.bends).toEqual([]);
  expect(cutoffsIn(replay)[0].x).toBeCloseTo(cutoffsIn(live)[0].x, 1);
});

test("a look back to before the first scar is heard as the live river", () => {
  const { simulation, show } = new Visit("test", { seconds: 0.1 });
  simulation.router.submit({ type: "new" }, FINGER);
  for (let tick = 0; tick < 6; tick++) simulation.step();
  simulation.router.submit({ type: "scrub", seconds: 5 }, FINGER);
  expect(show.replay.running).toBe(true);
  expect(new ShowFrames().next(show, []).tick).toBe(show.tick);
});
