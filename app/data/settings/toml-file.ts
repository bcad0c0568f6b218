import { closest, distance } from "fastest-levenshtein";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { canonicalName } from "#config/schemas.ts";
import { SETTINGS } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { readTextFile } from "#app/system/files/read-file.ts";

const MAX_FILE_BYTES = 256 * 1024;
/** The parser overflows its stack on a string of about 100,000 characters. */
const MAX_LINE_LENGTH = 20_000;

export interface TomlEntry {
  /** As in `section.key`. */
  name: string;
  value: unknown;
  line: number;
  /** Whether it is one `[[table]]` of a list. */
  isListItem?: boolean;
}

/** A bare date stays as text, because it means a day in the museum's zone, not an instant. */
function plainValue(node: AST.TOMLContentNode): unknown {
  if (node.type === "TOMLArray") return node.elements.map(plainValue);
  if (node.type === "TOMLInlineTable")
    return Object.fromEntries(
      node.body.map(({ key, value }) => [getStaticTOMLValue(key).join("."), plainValue(value)]),
    );
  return "datetime" in node ? node.datetime : getStaticTOMLValue(node);
}

function* entriesIn(
  nodes: readonly (AST.TOMLKeyValue | AST.TOMLTable)[],
  path: (string | number)[],
): Generator<TomlEntry> {
  for (const node of nodes) {
    const keys = [...path, ...getStaticTOMLValue(node.key)];
    const { line } = node.loc.start;
    if (node.type === "TOMLTable" && node.kind === "array") {
      const fields = node.body.map(({ key, value }) => [getStaticTOMLValue(key).join("."), plainValue(value)]);
      yield { name: keys.join("."), value: Object.fromEntries(fields), line, isListItem: true };
    } else if (node.type === "TOMLTable") yield* entriesIn(node.body, keys);
    else if (node.value.type === "TOMLInlineTable" && keys.length === 1) yield* entriesIn(node.value.body, keys);
    else yield { name: keys.join("."), value: plainValue(node.value), line };
  }
}

/** A double-quoted value that holds a Windows path: a drive, a network share, or a setting that names a file or a command. */
const QUOTED_WINDOWS_PATH =
  /^([^=\n#]*= *)"((?:[a-z]:|\.{0,2})\\[^"\n]*)"|^([\w. ]*(?:file|centerline|places|picture|logo|on.open|on.close) *= *)"([^"\n]*\\[^"\n]*)"/gim;

/**
 * In TOML's double quotes a backslash starts an escape, so "D:\rivers" would hold a carriage return. People mean the
 * path as they typed it, so its backslashes are doubled here. A value that was escaped properly is left alone.
 */
function escapeWindowsPaths(text: string): string {
  return text.replaceAll(QUOTED_WINDOWS_PATH, (match: string, ...groups: (string | undefined)[]) => {
    const [key, path] = groups[1] === undefined ? [groups[2]!, groups[3]!] : [groups[0]!, groups[1]];
    const restOfLine = text.slice(Number(groups[4]) + match.length).split("\n", 1)[0];
    const endsInEscapedQuote = path.endsWith("\\") && restOfLine.includes('"');
    const isEscaped = !path.replaceAll("\\\\", "").includes("\\");
    const looksLikePath = groups[1] === undefined || /^(?:[a-z]:|\.{1,2}|\\)\\/i.test(path);
    return isEscaped || endsInEscapedQuote || !looksLikePath ? match : `${key}"${path.replaceAll("\\", "\\\\")}"`;
  });
}

const KNOWN_KEYS = new Set([...SETTINGS.keys()].map((name) => name.split(".").at(-1)!));

/** The key on a line, if it is plainly one. Any other text before an equals sign could be part of a secret. */
function keyOn(line: string): string | undefined {
  const key = /^\s*([\w. -]{1,60}?)\s*=/.exec(line)?.[1] ?? "";
  const word = canonicalName(key).split(".").at(-1)!;
  const isKnown = KNOWN_KEYS.has(word) || (word.length > 5 && distance(word, closest(word, [...KNOWN_KEYS])) <= 1);
  return isKnown ? key : undefined;
}

/** The line itself is never quoted, since it could hold a password or a secret address. */
function describeSyntaxError(file: string, lines: string[], { lineNumber, message }: ParseError): string {
  const line = lines[lineNumber - 1] ?? "";
  const [key, keyAbove] = [line, lines[lineNumber - 2] ?? ""].map(keyOn);
  const place = key ? ` in ${key}` : keyAbove ? ` on the line after ${keyAbove}` : "";
  const advice = line.includes("\\")
    ? "A backslash is special inside \"double quotes\". Put text with backslashes in 'single quotes'."
    : 'Write each setting once and on one line, as key = value, with text in "straight quotes", a point for decimals, and true or false in lower case.';
  return `${file}:${lineNumber}: ${message}${place}. ${advice}`;
}

/** Every `section.key` in a TOML file, with its line number, or undefined if the file is blank. Throws a UserError if the file is not valid TOML. */
export function readTomlEntries(file: string): TomlEntry[] | undefined {
  const text = readTextFile(file, MAX_FILE_BYTES)
    // Text pasted from a web page or a letter can have no-break spaces.
    .replaceAll(/^[\w. \u00a0]+=[ \u00a0]*/gm, (start) => start.replaceAll("\u00a0", " "));
  if (!text.trim()) return undefined;
  const lines = text.split("\n");
  const longLine = lines.findIndex(({ length }) => length > MAX_LINE_LENGTH);
  if (longLine >= 0)
    throw new UserError(`${file}:${longLine + 1}: the line is too long. The limit is ${MAX_LINE_LENGTH} characters.`);
  try {
    return [...entriesIn(parseTOML(escapeWindowsPaths(text)).body[0].body, [])];
  } catch (error) {
    if (error instanceof RangeError)
      throw new UserError(`${file} has a value that is too long, or is nested too deeply.`);
    throw error instanceof ParseError ? new UserError(describeSyntaxError(file, lines, error)) : error;
  }
}
