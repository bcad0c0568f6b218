import { readFileSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** Reads a small JSON file that the show keeps for itself. A missing or damaged file counts as empty. */
export function readJsonFile<Value>(file: string): Record<string, Value> {
  try {
    return { ...JSON.parse(readFileSync(file, "utf8")) };
  } catch {
    return {};
  }
}

/** Replaces the file atomically. Only its owner may read it, since settings hold passwords. */
export async function writeJsonFile(file: string, value: object): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.partial`, JSON.stringify(value, null, 2), { flush: true, mode: 0o600 });
  await rename(`${file}.partial`, file);
}
