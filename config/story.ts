import * as z from "zod";
import { type CaptionEdit, MAX_LINE_LENGTH, withEdits } from "./caption-edits.ts";
import { between, oneOf, text, whole, withCanonicalKeys } from "./schemas.ts";
import children from "./story-children.toml";
import defaults from "./story.toml";

const MAX_LABEL_LENGTH = 140;
const MAX_WORD_LENGTH = 60;
const LANGUAGE_CODE = /^[a-z]{2,3}(-[a-z\d]{4})?(-[a-z]{2})?$/;
const canonicalCode = (key: string): string => key.trim().toLowerCase().replaceAll("_", "-");

const languageError = 'a language code, such as "en" or "pt-br"';
export const languageCode = z
  .string({ error: languageError })
  .overwrite(canonicalCode)
  .regex(LANGUAGE_CODE, languageError);
export const languageCodeOrEmpty = z.union([z.literal(""), languageCode], { error: `${languageError}, or ""` });

const nameError = "a word of letters, digits and hyphens";
const LINE_FIELDS = {
  name: z.string({ error: nameError }).regex(/^[\w-]{1,40}$/, nameError),
  when: oneOf([
    "opening",
    "repeat",
    "cue",
    "touch",
    "lake",
    "replay",
    "cutoff",
    "flood",
    "town-lost",
    "town-stranded",
    "challenge",
    "challenge-won",
    "river-history",
    "river-present",
    "river-future",
  ]),
  place: z
    .preprocess((value) => (/^center$/i.test(String(value)) ? "centre" : value), oneOf(["centre", "top", "bottom"]))
    .default("bottom"),
  sinuosity: between(1, 3).default(1),
  cutoffs: whole(0, 1000).default(0),
  every: between(5, 86_400).default(30),
  seconds: between(0, 120).default(0),
  fact: oneOf(["", "day", "lakes", "oldest-lake"]).default(""),
  goal: oneOf(["lake", "town", "dry"]).default("lake"),
  years: whole(10, 10_000).default(300),
};

const WORD_NAMES = [
  "year",
  "courses",
  "river",
  "sand",
  "grass",
  "young-forest",
  "old-forest",
  "fields",
  "young-land",
  "old-land",
  "hard-ground",
  "lake",
  "marsh",
  "neck",
  "flood",
  "flood-of",
  "under-water",
  "deepest-water",
  "visitor",
  "town-years",
  "fast-water",
  "slow-water",
  "real-history",
  "real-present",
  "real-future",
  "real-flood",
  "real-beyond",
  "north",
  "built",
  "unbuilt",
  "land-lost",
  "river-length",
  "town-gone",
  "people",
  "town",
  "stone",
  "levee",
  "trees",
  "dig",
  "floods-often",
  "floods-sometimes",
  "floods-rarely",
  "above-floods",
  "grows-fast",
  "grows-slowly",
  "section",
  "today",
  "years-ahead",
  "fans",
  "fans-guessed",
] as const;
export type WordName = (typeof WORD_NAMES)[number];

/** The parts of a river that have labels. */
export const FEATURE_NAMES = ["cut-bank", "point-bar", "neck", "oxbow-lake", "scroll-bars"] as const;
export type FeatureName = (typeof FEATURE_NAMES)[number];

/** What a round says of a town. */
const ROUND_LABEL_NAMES = [
  "bend-coming",
  "bend-close",
  "flood-coming",
  "levee-needed",
  "early-flood",
  "taken",
  "flooded",
  "untouched",
  "safe-anyway",
  "stopped",
  "stone-held",
  "trees-held",
  "works-held",
  "levee-dry",
  "works-dry",
  "levee-held",
  "without-taken",
  "without-flooded",
  "without-safe",
  "neighbour-lost",
  "neighbour-wetter",
  "neighbour-drier",
  "flood-raised",
  "flood-moved",
  "erosion-moved",
] as const;

const LABEL_NAMES = [
  ...FEATURE_NAMES,
  ...ROUND_LABEL_NAMES,
  "try-stone",
  "try-more-than-trees",
  "try-room",
  "try-levee",
  "try-ring",
  "try-higher",
  "try-nearer",
  "try-trees",
  "stripes",
  "own-town",
  "lake-made",
  "no-lake",
  "cut-neck",
  "no-gain",
  "used-up",
  "flood-tool",
  "your-lake",
  "postcard",
  "locked",
  "town-lost",
  "town-stranded",
  "levee-broken",
  "levee-eaten",
  "town-tool",
  "stone-tool",
  "levee-tool",
  "trees-tool",
  "dig-tool",
  "no-short-cut",
  "blocked",
  "no-room",
  "flood-wait",
] as const;
export type LabelName = (typeof LABEL_NAMES)[number];

/** A table with some fixed fields. Every other key is a language code, with the text in that language. */
type Translated<Fields extends z.ZodRawShape> = z.output<z.ZodObject<Fields>> & Record<string, unknown>;

export type StoryLine = Translated<typeof LINE_FIELDS>;
export type StoryLabel = Translated<{ name: z.ZodType<LabelName> }>;
type StoryWord = Translated<{ name: z.ZodType<WordName> }>;

/** The text of a line or a word in each language, by language code. */
export function textsOf(table: Record<string, unknown>): Map<string, string> {
  const entries = Object.entries(table).filter(([key]) => !(key in LINE_FIELDS));
  return new Map(entries.map(([key, value]) => [canonicalCode(key), String(value)]));
}

/** A line that lacks a language is shown in its own first one. */
export function textIn(line: StoryLine, language: string): string {
  const texts = textsOf(line);
  return texts.get(language) ?? [...texts.values()][0];
}

/** The placeholders that have a value: by a line's `when`, and by the name of a label or a word. */
const TOWN_AND_NUMBER = ["{town}", "{n}"];
const PLACEHOLDERS: Record<string, string[] | undefined> = {
  "town-lost": TOWN_AND_NUMBER,
  "town-stranded": TOWN_AND_NUMBER,
  challenge: TOWN_AND_NUMBER,
  "challenge-won": TOWN_AND_NUMBER,
  ...Object.fromEntries(
    [
      "river-history",
      "river-present",
      "river-future",
      "year",
      "town-years",
      "town-gone",
      "flood-of",
      "under-water",
      "people",
      "years-ahead",
    ].map((key) => [key, ["{n}"]]),
  ),
  ...Object.fromEntries(ROUND_LABEL_NAMES.map((name) => [name, TOWN_AND_NUMBER])),
};

/** If a text has a placeholder that would be shown as it is typed, says what the text must be instead. */
export function placeholderFault(table: Record<string, unknown>, text: string): string | undefined {
  const own = PLACEHOLDERS[String(table.when ?? table.name)] ?? [];
  const allowed = [...own, ...(table.fact ? ["{n}"] : []), ...("when" in table ? ["{river}"] : [])].filter(
    (name) => name !== "{town}" || table.when !== "challenge" || table.goal !== "lake",
  );
  const unknown = text.match(/\{\s*\p{L}+\s*\}/gu)?.find((name) => !allowed.includes(name));
  return unknown && `written without ${unknown}. This one can use ${allowed.join(" and ") || "no placeholders"}`;
}

function translated<Fields extends z.ZodRawShape>(
  tableName: string,
  fields: Fields,
  maxLength: number,
): z.ZodType<Translated<Fields>> {
  const message = `a table of ${Object.keys(fields).join(", ")} and its words under a language code, such as en`;
  const schema = z
    .object(fields, { error: `a [[${tableName}]] table` })
    .catchall(text(maxLength))
    .superRefine((value, context) => {
      const codes = [...textsOf(value).keys()];
      const keys = codes.filter((code) => !LANGUAGE_CODE.test(code));
      if (keys.length > 0) context.addIssue({ code: "unrecognized_keys", keys, message });
      else if (codes.length === 0) context.addIssue({ code: "custom", message });
      for (const [code, wording] of textsOf(value)) {
        const fault = placeholderFault(value, wording);
        if (fault) context.addIssue({ code: "custom", message: fault, path: [code] });
      }
    });
  return withCanonicalKeys(schema) as z.ZodType<Translated<Fields>>;
}

export const storyLine = translated("lines", LINE_FIELDS, MAX_LINE_LENGTH);
export const storyWord = translated("words", { name: oneOf(WORD_NAMES) }, MAX_WORD_LENGTH);

export const storyLabel = translated("labels", { name: oneOf(LABEL_NAMES) }, MAX_LABEL_LENGTH);

export const DEFAULT_STORY: StoryLine[] = defaults.lines.map((line) => storyLine.parse(line));
export const DEFAULT_WORDS: StoryWord[] = defaults.words.map((word) => storyWord.parse(word));
export const DEFAULT_LABELS: StoryLabel[] = defaults.labels.map((label) => storyLabel.parse(label));
export const CHILDREN_STORY: StoryLine[] = children.lines.map((line) => storyLine.parse(line));

export function linesToTell(story: {
  file: string;
  audience: string;
  lines: StoryLine[];
  edits: CaptionEdit[];
}): StoryLine[] {
  return withEdits(story.audience === "children" && !story.file ? CHILDREN_STORY : story.lines, story.edits);
}

/** What {town}, {river} and {n} stand for in a text. */
export interface TextValues {
  town?: string;
  river?: string;
  n?: number | string;
}

export function filledIn(template: string, values: TextValues): string {
  return template.replaceAll(/{(town|river|n)}/g, (match, key: keyof TextValues) => String(values[key] ?? match));
}

export function languagesOf(lines: readonly StoryLine[]): string[] {
  return [...new Set(lines.flatMap((line) => [...textsOf(line).keys()]))];
}

/** The first text with this name in a language, or else in English. */
function lookUp(name: string, language: string, tables: readonly (StoryWord | StoryLabel)[]): string {
  const candidates = tables.filter((table) => table.name === name).map(textsOf);
  return [language, language.split("-")[0], "en"].flatMap((code) =>
    candidates.flatMap((texts) => texts.get(code) ?? []),
  )[0];
}

/** Every word in one language. The venue's own come before the built-in ones. */
export function wordsIn(language: string, venueWords: readonly StoryWord[]): Record<WordName, string> {
  const tables = [...venueWords, ...DEFAULT_WORDS];
  return Object.fromEntries(WORD_NAMES.map((name) => [name, lookUp(name, language, tables)])) as Record<
    WordName,
    string
  >;
}

export function labelText(name: LabelName, language: string, venueLabels: readonly StoryLabel[]): string {
  return lookUp(name, language, [...venueLabels, ...DEFAULT_LABELS]);
}

/** Lines whose names differ only in a last number, as "why" and "why-2" do, say the same thing in other words. */
export function stemOf(name: string): string {
  return name.toLowerCase().replace(/-\d+$/, "");
}

/** The line of that name, or all those with that stem. */
export function linesCalled(lines: readonly StoryLine[], name: string): StoryLine[] {
  return lines.filter((line) => [line.name.toLowerCase(), stemOf(line.name)].includes(name.trim().toLowerCase()));
}
