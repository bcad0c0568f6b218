import { readFileSync, statSync } from "node:fs";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { Refusal } from "../../config/change.ts";

const LARGEST_FILE = 256 * 1024;

export interface Entry {
  name: string;
  value: unknown;
  line: number;
  /** One `[[table]]` of several under the same name. */
  listed?: boolean;
}

/** A bare date stays as it was written: it is a day in the museum's zone, not an instant. */
function plainValue(node: AST.TOMLContentNode): unknown {
  if (node.type === "TOMLArray") return node.elements.map(plainValue);
  if (node.type === "TOMLInlineTable")
    return Object.fromEntries(node.body.map((one) => [getStaticTOMLValue(one.key).join("."), plainValue(one.value)]));
  return "datetime" in node ? node.datetime : getStaticTOMLValue(node);
}

function* entriesOf(nodes: readonly (AST.TOMLKeyValue | AST.TOMLTable)[], path: (string | number)[]): Generator<Entry> {
  for (const node of nodes) {
    const keys = [...path, ...getStaticTOMLValue(node.key)];
    if (node.type === "TOMLTable" && node.kind === "array") {
      const value = Object.fromEntries(
        Array.from(entriesOf(node.body, ["item"]), (one) => [one.name.slice("item.".length), one.value]),
      );
      yield { name: keys.join("."), value, line: node.loc.start.line, listed: true };
    } else if (node.type === "TOMLTable") yield* entriesOf(node.body, keys);
    else if (node.value.type === "TOMLInlineTable" && keys.length === 1) yield* entriesOf(node.value.body, keys);
    else yield { name: keys.join("."), value: plainValue(node.value), line: node.loc.start.line };
  }
}

/** Unless `strict`, bytes that are not UTF-8 are let through as marks. */
export function readText(file: string, largest: number, strict: boolean): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > largest) throw new Error(`it is over the limit of ${largest / 1024} KB`);
    return new TextDecoder("utf-8", { fatal: strict }).decode(readFileSync(file)).replaceAll(/\r\n?/g, "\n");
  } catch (error) {
    const reason =
      error instanceof TypeError ? "it is not UTF-8 text. Save it again as UTF-8" : (error as Error).message;
    throw new Refusal(`${file} cannot be read: ${reason}.`);
  }
}

/** Every `section.key` in a TOML file, with its line. Throws a Refusal if the file is not TOML at all. */
export function readEntries(file: string): Entry[] {
  const text = readText(file, LARGEST_FILE, true)
    // Text pasted from a page or a letter brings no-break spaces.
    .replaceAll(/^[\w. \u00a0]+=[ \u00a0]*/gm, (start) => start.replaceAll("\u00a0", " "));
  try {
    return [...entriesOf(parseTOML(text).body[0].body, [])];
  } catch (error) {
    if (error instanceof RangeError) throw new Refusal(`${file} is nested too deeply to be a settings file.`);
    if (!(error instanceof ParseError)) throw error;
    const line =
      text
        .split("\n")
        [error.lineNumber - 1]?.trim()
        .replace(/(pass\w*|pin|on.(open|close))\b.*/is, "$1 …")
        .slice(0, 80) ?? "";
    const form =
      'Write each setting once, as key = value, with text in "straight quotes", a point for decimals, and true or false in lower case.';
    throw new Refusal(`${file}:${error.lineNumber}: ${error.message} in \`${line}\`. ${form}`);
  }
}
