// The shape of a programme file. renderer/core/programme plays it, and checks the lines that its cues hold.

import * as z from "zod";
import { dailyHoursOrEmpty } from "./hours-schemas.ts";
import { oneOf, table, text } from "./schemas.ts";

export const BUILT_IN_PROGRAMMES = ["film", "still", "corridor", "none"] as const;
export const MAX_CUES = 1000;
const MAX_LINES = 64;

/** What a cue can wait for. */
export const CUE_EVENTS = [
  "opening",
  "subject",
  "cutoff",
  "flood",
  "flood-over",
  "replay-over",
  "touch",
  "river",
  "present",
  "future",
] as const;
export type CueEvent = (typeof CUE_EVENTS)[number];

/** Seconds, or minutes and seconds with a colon. A decimal comma will do. */
export function toSeconds(value: unknown): unknown {
  const [, sign, clock] = /^([-−+]?)\s*(\d+(?::[0-5]\d){0,2}(?:[.,]\d+)?)\s*s?$/.exec(String(value).trim()) ?? [];
  if (typeof value !== "string" || !clock) return value;
  const seconds = clock.split(":").reduce((sum, part) => 60 * sum + Number(part.replace(",", ".")), 0);
  return sign && sign !== "+" ? -seconds : seconds;
}

function time(least: number): z.ZodType<number> {
  const error = `a time such as "1:30", or ${least < 0 ? "a number of" : `${least} or more`} seconds`;
  return z.preprocess(toSeconds, z.number({ error }).min(least, error).max(604_800, error));
}

const nameError = "a name of 1 to 40 characters";
const name = text(40).refine((typed) => typed.trim() !== "", nameError);
const linesError = `a list of up to ${MAX_LINES} lines, such as ["/bend/flood"]`;
const lines = z.preprocess(
  (value) => (typeof value === "string" ? [value] : value),
  z.array(text(300), { error: linesError }).max(MAX_LINES, linesError),
);

export const cueSchema = table({
  name: name.optional(),
  /** A negative time counts back from the programme's end. */
  at: time(-604_800).optional(),
  after: name.optional(),
  on: oneOf(CUE_EVENTS).optional(),
  wait: time(0).optional(),
  every: time(1).optional(),
  over: time(0).optional(),
  do: lines.default([]),
  one_of: lines.default([]),
});
export type Cue = z.output<typeof cueSchema>;

export const programmeSchema = table({
  name: name.default("programme"),
  hours: dailyHoursOrEmpty.default(""),
  length: time(5).optional(),
  new_river: z.boolean({ error: "true or false" }).default(false),
  cue: z.array(cueSchema).max(MAX_CUES, `a list of at most ${MAX_CUES} cues`).default([]),
});
export type Programme = z.output<typeof programmeSchema>;

/** Names are matched in any letter case. */
export function isSameName(one: string | undefined, other: string): boolean {
  return one?.trim().toLowerCase() === other.trim().toLowerCase();
}

/** The built-in programme that a value of show.programme names. Undefined if it names a file. */
export function builtInProgrammeName(value: string): (typeof BUILT_IN_PROGRAMMES)[number] | undefined {
  return BUILT_IN_PROGRAMMES.find((name) => isSameName(name, value));
}
