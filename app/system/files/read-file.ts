import { readFileSync, statSync } from "node:fs";
import { UserError } from "#config/user-error.ts";
import { describeError } from "../health/describe-error.ts";

/** Reads a file whole, or throws a UserError that says why it cannot be. */
export function readBytes(file: string, maxBytes: number): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > maxBytes) throw new Error(`it is over the limit of ${maxBytes / 1024} KB`);
    return readFileSync(file);
  } catch (error) {
    throw new UserError(`${file} cannot be read: ${describeError(error)}.`);
  }
}

/** Decodes UTF-8, with any line endings. Unless `strict`, invalid bytes become replacement characters. */
export function decodeText(bytes: Uint8Array, { strict }: { strict: boolean }): string {
  return new TextDecoder("utf-8", { fatal: strict }).decode(bytes).replaceAll(/\r\n?/g, "\n");
}

export function readTextFile(file: string, maxBytes: number): string {
  const bytes = readBytes(file, maxBytes);
  try {
    return decodeText(bytes, { strict: true });
  } catch {
    throw new UserError(`${file} cannot be read: it is not UTF-8 text. Save it again as UTF-8.`);
  }
}
