// Values that a programme or a controller has changed, on their way to where they were sent.

import { isLive, type SectionName, type Settings, SETTINGS, settingValue } from "#config/settings.ts";
import { z } from "zod";
import { ticks } from "../basics/ticks.ts";
import { toColour } from "../commands/osc-arguments.ts";

/** A controller's changes come three times a second at most. Each takes until the next, so a fader is smooth and cannot flash. */
export const FADER_TICKS = ticks(1 / 3);
/** In hours. A controller's larger change of the sun is a cross-fade, since the hours between would flash by. */
const MAX_SUN_STEP = 1.5;

const rampSchema = z.object({ from: z.unknown(), to: z.unknown(), age: z.number(), length: z.number() });
type Ramp = z.output<typeof rampSchema>;

export const LEVELS = ["speed", "brightness", "water"] as const;
export type Level = (typeof LEVELS)[number];

export const fadesSchema = z.object({
  /** By the names of settings. A programme's stay, and a controller's go once they have arrived. */
  cued: z.record(z.string(), rampSchema).default({}),
  smoothed: z.record(z.string(), rampSchema).default({}),
  /** Any that is missing is 1. */
  levels: z.partialRecord(z.enum(LEVELS), rampSchema).default({}),
  /** The latest request for a level that had only just been sent elsewhere. */
  waiting: z.partialRecord(z.enum(LEVELS), z.object({ to: z.number(), seconds: z.number() })).default({}),
});

const isColour = (value: unknown): value is string => typeof value === "string" && /^#[\da-f]{6}$/.test(value);

function blendColours(from: string, to: string, share: number): string {
  const channel = (hex: string, i: number): number => parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16) / 255;
  return toColour([0, 1, 2].map((i) => channel(from, i) + share * (channel(to, i) - channel(from, i))));
}

/** What is neither a number nor a colour changes at once. */
function valueOf({ from, to, age, length }: Ramp): unknown {
  if (age >= length) return to;
  if (typeof from === "number" && typeof to === "number") return from + (age / length) * (to - from);
  return isColour(from) && isColour(to) ? blendColours(from, to, age / length) : to;
}

/** Of a controller's settings, those that are seen or felt as they change. */
function isSmoothed(name: string, from: unknown, to: unknown): boolean {
  if (name === "look.sun") return Math.abs(Number(to) - Number(from)) <= MAX_SUN_STEP;
  return isColour(to) || ["show.pace", "look.grain", "story.scale", "river.swell", "river.zoom"].includes(name);
}

const LIVE_NAMES = [...SETTINGS.keys()].filter(isLive);

export class Fades {
  state = fadesSchema.parse({});

  level(name: Level): number {
    const ramp = this.state.levels[name];
    return ramp ? (valueOf(ramp) as number) : 1;
  }

  /** Where each level is going. */
  get targets(): Record<Level, number> {
    return Object.fromEntries(
      LEVELS.map((name) => [name, (this.state.waiting[name] ?? this.state.levels[name])?.to ?? 1]),
    ) as Record<Level, number>;
  }

  /** What is seen never changes faster than a fader can make it, nor turns round over six times a second. */
  setLevel(name: Level, to: number, seconds = 0): void {
    const { levels, waiting } = this.state;
    if (name !== "speed" && (levels[name]?.age ?? Infinity) < FADER_TICKS / 2)
      return void (waiting[name] = { to, seconds });
    delete waiting[name];
    const length = Math.max(ticks(seconds), name === "speed" ? 0 : FADER_TICKS);
    levels[name] = { from: this.level(name), to, age: 0, length };
  }

  cue(name: string, from: unknown, to: unknown, seconds = 0): void {
    this.state.cued[name] = { from, to, age: 0, length: ticks(seconds) };
  }

  /** Call when the venue's own settings have changed. `shown` are those in force. Whoever changes one takes it from the programme. */
  follow(before: Settings, after: Settings, shown: Settings): void {
    const { cued, smoothed } = this.state;
    if (after.show.preset_is_chosen && !before.show.preset_is_chosen) delete cued["show.preset"];
    for (const name of LIVE_NAMES) {
      const [from, to] = [settingValue(shown, name), settingValue(after, name)];
      if (settingValue(before, name) === to) continue;
      delete cued[name];
      delete smoothed[name];
      if (isSmoothed(name, from, to)) smoothed[name] = { from, to, age: 0, length: FADER_TICKS };
    }
  }

  /** Advances one tick. Returns whether any setting has changed. */
  step(): boolean {
    const { cued, smoothed, levels } = this.state;
    const moving = [...Object.values(cued), ...Object.values(smoothed)].filter(({ age, length }) => age < length);
    for (const ramp of [...moving, ...Object.values(levels)]) ramp.age = Math.min(ramp.age + 1, ramp.length);
    for (const [name, { age, length }] of Object.entries(smoothed)) if (age >= length) delete smoothed[name];
    for (const [name, { to, seconds }] of Object.entries(this.state.waiting)) this.setLevel(name as Level, to, seconds);
    return moving.length > 0;
  }

  get isChangingSettings(): boolean {
    return Object.values({ ...this.state.cued, ...this.state.smoothed }).some(({ age, length }) => age < length);
  }

  /** The venue's settings, with these values over them. */
  over(settings: Settings): Settings {
    let result = settings;
    for (const [name, ramp] of Object.entries({ ...this.state.smoothed, ...this.state.cued })) {
      const [section, key] = name.split(".") as [SectionName, string];
      result = { ...result, [section]: { ...result[section], [key]: valueOf(ramp) } };
    }
    return result;
  }
}
