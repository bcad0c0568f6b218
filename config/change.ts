import { closest, distance } from "fastest-levenshtein";
import type * as z from "zod";
import { canonicalName } from "./kinds.ts";
import { isDerived, isSecret, type SectionName, SETTINGS, type Settings } from "./settings.ts";
import { languagesOf } from "./story.ts";

/** A fault in what someone gave us, worded for them. */
export class Refusal extends Error {}

const LONGEST_SHOWN = 60;

/** A value as it appears in a message: quoted, on one line, and short. */
export function shown(value: unknown): string {
  const spelt =
    typeof value === "number" || typeof value === "bigint" ? String(value) : (JSON.stringify(value) ?? "nothing");
  return spelt.length > LONGEST_SHOWN ? `${spelt.slice(0, LONGEST_SHOWN)}…` : spelt;
}

/** Words the first thing that a schema has against a value. It must have been parsed with `reportInput`. */
export function refusalOf(name: string, { issues: [issue] }: z.ZodError): Refusal {
  const within = [name, ...issue.path.filter((key) => typeof key === "string")].filter(Boolean).join(".");
  const found = issue.code === "unrecognized_keys" ? `one with ${shown(issue.keys[0])}` : shown(issue.input);
  return new Refusal(`${within} must be ${issue.message}, not ${found}`);
}

function suggestion(name: string): string {
  const names = [...SETTINGS.keys()].filter((other) => !isDerived(other));
  const [section, key = section] = name.split(".");
  const siblings = names.filter((other) => other.startsWith(`${section}.`));
  const nearest = closest(name.slice(0, LONGEST_SHOWN), names);
  if (distance(name.slice(0, LONGEST_SHOWN), nearest) <= 3) return `Did you mean ${nearest}?`;
  const elsewhere = names.filter((other) => other.endsWith(`.${key}`));
  if (elsewhere.length > 0) return `Did you mean ${elsewhere.join(" or ")}?`;
  if (siblings.length > 0) return `That section has ${siblings.join(", ")}.`;
  return `The sections are ${[...new Set(names.map((other) => other.split(".")[0]))].join(", ")}.`;
}

/**
 * New settings with one value changed, or a Refusal that says what would be right.
 * Where a value can be read in several ways, the first reading that fits is taken.
 */
export function withSetting(settings: Settings, spelling: string, ...readings: unknown[]): Settings {
  const name = canonicalName(spelling);
  const schema = SETTINGS.get(name);
  if (!schema) throw new Refusal(`${shown(spelling)} is not a setting. ${suggestion(name)}`);
  const results = readings.map((reading) => schema.safeParse(reading, { reportInput: true }));
  const result = results.find(({ success }) => success) ?? results[0];
  if (!result.success) {
    const [issue] = result.error.issues;
    // A whole value is quoted as it was written, not as far as it had been read.
    if (isSecret(name)) throw new Refusal(`${name} must be ${issue.message}.`);
    if (issue.path.length === 0) Object.assign(issue, { input: readings[0] });
    throw new Refusal(`${refusalOf(name, result.error).message}.`);
  }
  const [section, key] = name.split(".") as [SectionName, string];
  return { ...settings, [section]: { ...settings[section], [key]: result.data } };
}

export function isLoopback(address: string): boolean {
  return /^(::ffff:)?127\.|^::1$/.test(address);
}

/** Settings that are each good alone but not together: the name of the one at fault, and why. */
export function* conflictsIn({ story, console }: Settings): Generator<[name: string, message: string]> {
  const known = languagesOf(story.lines);
  for (const key of ["language", "second_language", "choices"] as const) {
    const unknown = [story[key]].flat().find((code) => code && !known.includes(code));
    if (unknown && known.length > 0)
      yield [
        `story.${key}`,
        `story.${key} must be among the story's languages (${known.join(", ")}), not ${shown(unknown)}.`,
      ];
  }
  if (!isLoopback(console.host) && !console.password)
    yield [
      "console.host",
      "console.host opens the console to the network, which needs console.password. Until then it stays on this machine.",
    ];
}

/** The ways to read a value that came with no type: from a command line, an address bar or a controller. */
export function readingsOf(value: string | number): unknown[] {
  const spelt = String(value).trim().toLowerCase();
  const number = spelt === "" ? NaN : Number(spelt);
  const truth = spelt === "true" || number === 1 ? [true] : spelt === "false" || number === 0 ? [false] : [];
  if (/^[[{]/.test(spelt)) {
    try {
      return [JSON.parse(String(value)), value];
    } catch {
      // It is only text that starts with a bracket.
    }
  }
  return [value, ...(Number.isNaN(number) ? [] : [number]), ...truth];
}
