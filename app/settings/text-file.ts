import { readFileSync, statSync } from "node:fs";
import { UserError } from "../../config/user-error.ts";
import { describeError } from "../health/describe-error.ts";

/** Reads a UTF-8 file, with any line endings. Unless `strict`, invalid bytes become replacement characters. */
export function readTextFile(file: string, maxBytes: number, { strict }: { strict: boolean }): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > maxBytes) throw new Error(`it is over the limit of ${maxBytes / 1024} KB`);
    return new TextDecoder("utf-8", { fatal: strict }).decode(readFileSync(file)).replaceAll(/\r\n?/g, "\n");
  } catch (error) {
    const reason = error instanceof TypeError ? "it is not UTF-8 text. Save it again as UTF-8" : describeError(error);
    throw new UserError(`${file} cannot be read: ${reason}.`);
  }
}
