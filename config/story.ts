import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import * as z from "zod";
import { between, oneOf, text, whole, withCanonicalKeys } from "./schemas.ts";
import source from "./story.toml?raw";

export const DEFAULT_STORY_TOML = source;
const MAX_TEXT_LENGTH = 220;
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

export type StoryLine = z.output<z.ZodObject<typeof LINE_FIELDS>> & Record<string, unknown>;

/** A line's text in each language, by language code. */
export function textsOf(storyLine: StoryLine): Map<string, string> {
  return new Map(
    Object.entries(storyLine).flatMap(([key, words]) =>
      key in LINE_FIELDS ? [] : [[canonicalCode(key), String(words)]],
    ),
  );
}

export const storyLine: z.ZodType<StoryLine> = withCanonicalKeys(
  z
    .object(LINE_FIELDS, { error: "a [[lines]] table" })
    .catchall(text(MAX_TEXT_LENGTH))
    .superRefine((value, context) => {
      const codes = [...textsOf(value).keys()];
      const keys = codes.filter((code) => !LANGUAGE_CODE.test(code));
      const message = `a table of ${Object.keys(LINE_FIELDS).join(", ")} and its words under a language code, such as en`;
      if (keys.length > 0) context.addIssue({ code: "unrecognized_keys", keys, message });
      else if (codes.length === 0) context.addIssue({ code: "custom", message });
    }),
);

export const DEFAULT_STORY: StoryLine[] = (getStaticTOMLValue(parseTOML(source)) as { lines: unknown[] }).lines.map(
  (line) => storyLine.parse(line),
);

export function languagesOf(lines: readonly StoryLine[]): string[] {
  return [...new Set(lines.flatMap((line) => [...textsOf(line).keys()]))];
}
