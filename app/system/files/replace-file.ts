import { mkdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";

/** Writes under a temporary name and then renames, so that a failure never spoils an existing file. */
export async function replaceFile(file: string, write: (partial: string) => Promise<void>): Promise<void> {
  const partial = `${file}.partial`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await write(partial);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error;
  }
}
