import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { pipeline } from "node:stream/promises";
import { Refusal } from "../../config/change.ts";

export function formatOf<Format extends string>(file: string, formats: readonly Format[]): Format {
  const format = formats.find((name) => `.${name}` === extname(file).toLowerCase());
  if (!format) throw new Refusal(`--out must end in ${formats.map((name) => `.${name}`).join(" or ")}, not ${file}.`);
  return format;
}

/** Has `write` make a file beside its destination, so that a failure never spoils one that was there. */
export async function replaceFile(file: string, write: (partial: string) => Promise<unknown>): Promise<void> {
  const partial = `${file}.partial`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await write(partial);
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

export function writeOutput(
  file: string,
  chunks: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  return replaceFile(file, (partial) => pipeline(chunks, createWriteStream(partial)));
}
