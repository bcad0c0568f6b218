import type { LookName } from "#config/look-colours.ts";

export interface Instrument {
  attack: number;
  decay: number;
  /** Each is a multiple of the pitch, its share of the amplitude, and a multiple of the decay. */
  partials: [ratio: number, gain: number, decay: number][];
}

// A second partial just off the first beats slowly against it, as the two halves of a real bell's tone do.
// oxfmt-ignore
export const INSTRUMENTS = {
  felt:    { attack: 0.012, decay: 0.9, partials: [[1, 0.8, 1], [1.002, 0.2, 0.8], [2, 0.28, 1.7], [3, 0.07, 3]] },
  harp:    { attack: 0.002, decay: 1.3, partials: [[1, 0.9, 1], [2, 0.5, 1.5], [3, 0.25, 2.4], [4, 0.1, 3.5], [5, 0.05, 5]] },
  glass:   { attack: 0.05,  decay: 0.8, partials: [[1, 0.6, 1], [1.003, 0.3, 1], [3, 0.1, 1.5], [4, 0.04, 2]] },
  sine:    { attack: 0.12,  decay: 1,   partials: [[1, 1.2, 1]] },
  marimba: { attack: 0.002, decay: 1.9, partials: [[1, 1.35, 1], [4, 0.25, 4], [10, 0.03, 12]] },
  kalimba: { attack: 0.001, decay: 5,   partials: [[1, 1, 1], [2, 0.2, 2], [5.4, 0.07, 7]] },
  bowl:    { attack: 0.006, decay: 1,   partials: [[1, 0.7, 1], [1.004, 0.3, 1], [2.76, 0.12, 2.5]] },
  bloom:   { attack: 0.03,  decay: 1.3, partials: [[1, 1, 1], [2, 0.3, 1.5], [3, 0.08, 2.2]] },
  bell:    { attack: 0.002, decay: 1.1, partials: [[0.5, 0.4, 0.7], [1, 0.8, 1], [1.19, 0.5, 1.3], [1.5, 0.2, 1.8], [2, 0.55, 2], [3, 0.18, 3.5]] },
  drone:   { attack: 2.5,   decay: 0.4, partials: [[1, 2, 1], [1.0015, 0.8, 1], [2, 0.6, 1.1]] },
} satisfies Record<string, Instrument>;

/** How a look sounds. Only its key and its melody differ, so that an event is recognised in every look. */
interface Character {
  instrument: Instrument;
  /** The pitch of the scale's lowest note. */
  hertz: number;
  /** Five notes, in semitones. With no two a semitone apart, any of them sound well together. */
  scale: number[];
  /** The middle of the melody, in steps of the scale. */
  register: number;
  /** The melody's shortest note, in seconds. */
  beat: number;
}

const MAJOR = [0, 2, 4, 7, 9];
const MINOR = [0, 3, 5, 7, 10];
const SUSPENDED = [0, 2, 5, 7, 10];

export const CHARACTERS: Record<LookName, Character> = {
  night: { instrument: INSTRUMENTS.felt, hertz: 110, scale: MINOR, register: 8, beat: 1.2 },
  survey: { instrument: INSTRUMENTS.harp, hertz: 130.81, scale: MAJOR, register: 7, beat: 0.85 },
  lidar: { instrument: INSTRUMENTS.glass, hertz: 123.47, scale: SUSPENDED, register: 12, beat: 1.1 },
  classic: { instrument: INSTRUMENTS.sine, hertz: 116.54, scale: SUSPENDED, register: 8, beat: 1.4 },
  aerial: { instrument: INSTRUMENTS.marimba, hertz: 123.47, scale: MAJOR, register: 8, beat: 0.7 },
};
