import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import * as z from "zod";
import { between, oneOf, text, whole, withTidyKeys } from "./kinds.ts";
import source from "./story.toml?raw";

export const STORY_SOURCE = source;
const LONGEST_LINE = 220;
const LANGUAGE = /^[a-z]{2,3}(-[a-z\d]{4})?(-[a-z]{2})?$/;
const asCode = (key: string): string => key.trim().toLowerCase().replaceAll("_", "-");

const languageError = 'a language code, such as "en" or "pt-br"';
export const language = z.string({ error: languageError }).overwrite(asCode).regex(LANGUAGE, languageError);
export const languageOrNone = z.union([z.literal(""), language], { error: `${languageError}, or ""` });

const nameError = "a word of letters, digits and hyphens";
const DIRECTIONS = {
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

export type Line = z.output<z.ZodObject<typeof DIRECTIONS>> & Record<string, unknown>;

/** A line's words, by language. */
export function textsOf(line: Line): Map<string, string> {
  return new Map(
    Object.entries(line).flatMap(([key, words]) => (key in DIRECTIONS ? [] : [[asCode(key), String(words)]])),
  );
}

export const line: z.ZodType<Line> = withTidyKeys(
  z
    .object(DIRECTIONS, { error: "a [[lines]] table" })
    .catchall(text(LONGEST_LINE))
    .superRefine((value, context) => {
      const codes = [...textsOf(value).keys()];
      const keys = codes.filter((code) => !LANGUAGE.test(code));
      const message = `a table of ${Object.keys(DIRECTIONS).join(", ")} and its words under a language code, such as en`;
      if (keys.length > 0) context.addIssue({ code: "unrecognized_keys", keys, message });
      else if (codes.length === 0) context.addIssue({ code: "custom", message });
    }),
);

export const SCRIPT: Line[] = (getStaticTOMLValue(parseTOML(source)) as { lines: unknown[] }).lines.map((one) =>
  line.parse(one),
);

export function languagesOf(script: readonly Line[]): string[] {
  return [...new Set(script.flatMap((one) => [...textsOf(one).keys()]))];
}
