import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { canonicalName } from "./schemas.ts";
import { isDerived, isSecret, type SectionName, SECTIONS, SETTINGS, type Settings } from "./settings.ts";
import { quoted, UserError } from "./user-error.ts";

/** Longer names are cut short before the search for a similar one, which is slow on long text. */
const MAX_COMPARED_LENGTH = 60;

function suggestName(unknownName: string): string {
  const names = [...SETTINGS.keys()].filter((name) => !isDerived(name));
  const compared = unknownName.slice(0, MAX_COMPARED_LENGTH);
  const nearest = closest(compared, names);
  if (distance(compared, nearest) <= 3) return `Did you mean ${nearest}?`;

  const [section, key = section] = unknownName.split(".");
  const inOtherSections = names.filter((name) => name.endsWith(`.${key}`));
  if (inOtherSections.length > 0) return `Did you mean ${inOtherSections.join(" or ")}?`;
  const inSameSection = names.filter((name) => name.startsWith(`${section}.`));
  if (inSameSection.length > 0) return `That section has ${inSameSection.join(", ")}.`;
  return `The sections are ${Object.keys(SECTIONS).join(", ")}.`;
}

/** 1,250 is a little over one in some countries, and over a thousand in others. */
const AMBIGUOUS_NUMBER = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** Text is never repeated, since it could be a password or a secret address under the wrong key. */
function describeRefusal(name: string, issue: z.core.$ZodIssue, given: unknown): string {
  const keys = issue.path.filter((key) => typeof key === "string");
  const rule = `${[name, ...keys].join(".")} must be ${issue.message}`;
  const value = issue.path.length === 0 ? given : issue.input;
  if (issue.code === "unrecognized_keys") return `${rule}, not one with ${quoted(issue.keys[0])}.`;
  if (isSecret(name)) return `${rule}.`;
  if (AMBIGUOUS_NUMBER.test(String(value).trim()))
    return `${rule}. Its comma could mark decimals or thousands: write a point, or leave it out.`;
  if (typeof value === "number" || typeof value === "boolean") return `${rule}, not ${value}.`;
  const [index] = issue.path;
  return Array.isArray(given) && given.length > 1 && typeof index === "number"
    ? `${rule}. See item ${index + 1}.`
    : `${rule}.`;
}

/**
 * Returns a copy of the settings with one value changed, or throws a UserError that says what is allowed.
 * If several candidate values are given, the first valid one is used.
 */
export function withSetting(settings: Settings, typedName: string, ...candidates: unknown[]): Settings {
  const name = canonicalName(typedName);
  const schema = SETTINGS.get(name);
  if (!schema) throw new UserError(`${quoted(typedName)} is not a setting. ${suggestName(name)}`);
  const results = candidates.map((candidate) => schema.safeParse(candidate, { reportInput: true }));
  const result = results.find(({ success }) => success) ?? results[0];
  if (!result.success) throw new UserError(describeRefusal(name, result.error.issues[0], candidates[0]));
  const [section, key] = name.split(".") as [SectionName, string?];
  // The default look can be chosen too, and a built-in programme must then keep to it.
  const choice = name === "show.preset" && { preset_is_chosen: true };
  return { ...settings, [section]: key ? { ...settings[section], [key]: result.data, ...choice } : result.data };
}

/** Applies stored values by name. Any that this version does not accept is skipped. */
export function withValidSettings(
  settings: Settings,
  values: Iterable<readonly [name: string, value: unknown]>,
): Settings {
  let result = settings;
  for (const [name, value] of values) {
    try {
      result = withSetting(result, name, value);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return result;
}

/**
 * What an untyped value, from a command line, a URL or a controller, could mean.
 * For example, "1" could be that text, the number 1, or true.
 */
export function interpretationsOf(value: string | number): unknown[] {
  const text = String(value).trim().toLowerCase();
  if (/^[[{]/.test(text)) {
    try {
      return [JSON.parse(String(value)), value];
    } catch {
      // It is only text that starts with a bracket.
    }
  }
  const number = text === "" || AMBIGUOUS_NUMBER.test(text) ? NaN : Number(text.replace(",", "."));
  const candidates: unknown[] = [value];
  if (!Number.isNaN(number)) candidates.push(number);
  if (/^(true|on|yes)$/.test(text) || number === 1) candidates.push(true);
  if (/^(false|off|no)$/.test(text) || number === 0) candidates.push(false);
  return candidates;
}
