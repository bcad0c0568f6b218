import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { pipeline } from "node:stream/promises";
import { UserError } from "#config/user-error.ts";
import { describeError } from "#app/system/health/describe-error.ts";

export function outputFormat<Format extends string>(file: string, formats: readonly Format[]): Format {
  const format = formats.find((name) => `.${name}` === extname(file).toLowerCase());
  if (!format) throw new UserError(`--out must end in ${formats.map((name) => `.${name}`).join(" or ")}, not ${file}.`);
  return format;
}

/** Streams to a temporary name and then renames, so that a failure never spoils an existing file. A fault of the disk becomes a UserError. */
export function writeOutput(
  file: string,
  chunks: (string | Uint8Array)[] | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  return writeOutputWith(file, (partial) => pipeline(chunks, createWriteStream(partial)));
}

/** As `writeOutput`, for a writer that opens the file itself. */
export async function writeOutputWith(file: string, write: (partial: string) => Promise<void>): Promise<void> {
  const partial = `${file}.partial`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await write(partial);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error instanceof Error && "syscall" in error
      ? new UserError(`${file} cannot be written: ${describeError(error)}.`)
      : error;
  }
}
