import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import * as z from "zod";
import { between, oneOf, text, whole, withCanonicalKeys } from "./schemas.ts";
import source from "./story.toml?raw";

export const DEFAULT_STORY_TOML = source;
const MAX_LINE_LENGTH = 220;
const MAX_WORD_LENGTH = 40;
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
  when: oneOf(["opening", "repeat", "touch", "lake", "replay"]),
  place: z
    .preprocess((value) => (/^center$/i.test(String(value)) ? "centre" : value), oneOf(["centre", "top", "bottom"]))
    .default("bottom"),
  sinuosity: between(1, 3).default(1),
  cutoffs: whole(0, 1000).default(0),
  every: between(5, 86_400).default(30),
  seconds: between(0, 120).default(0),
};

export const WORD_NAMES = [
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
  "visitor",
] as const;
export type WordName = (typeof WORD_NAMES)[number];

/** A table with some fixed fields. Every other key is a language code, with the text in that language. */
type Translated<Fields extends z.ZodRawShape> = z.output<z.ZodObject<Fields>> & Record<string, unknown>;

export type StoryLine = Translated<typeof LINE_FIELDS>;
export type StoryWord = Translated<{ name: z.ZodType<WordName> }>;

/** The text of a line or a word in each language, by language code. */
export function textsOf(table: Record<string, unknown>): Map<string, string> {
  const entries = Object.entries(table).filter(([key]) => !(key in LINE_FIELDS));
  return new Map(entries.map(([key, value]) => [canonicalCode(key), String(value)]));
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
    });
  return withCanonicalKeys(schema) as z.ZodType<Translated<Fields>>;
}

export const storyLine = translated("lines", LINE_FIELDS, MAX_LINE_LENGTH);
export const storyWord = translated("words", { name: oneOf(WORD_NAMES) }, MAX_WORD_LENGTH);

const defaults = getStaticTOMLValue(parseTOML(source)) as Record<"lines" | "words", unknown[]>;
export const DEFAULT_STORY: StoryLine[] = defaults.lines.map((line) => storyLine.parse(line));
export const DEFAULT_WORDS: StoryWord[] = defaults.words.map((word) => storyWord.parse(word));

export function languagesOf(lines: readonly StoryLine[]): string[] {
  return [...new Set(lines.flatMap((line) => [...textsOf(line).keys()]))];
}

/** Every word in one language. The venue's own come first, then the built-in ones, and at last English. */
export function wordsIn(language: string, venueWords: readonly StoryWord[]): Record<WordName, string> {
  const codes = [language, language.split("-")[0], "en"];
  const lookUp = (name: WordName): string => {
    const tables = [...venueWords, ...DEFAULT_WORDS].filter((word) => word.name === name).map(textsOf);
    return codes.flatMap((code) => tables.flatMap((texts) => texts.get(code) ?? []))[0];
  };
  return Object.fromEntries(WORD_NAMES.map((name) => [name, lookUp(name)])) as Record<WordName, string>;
}
