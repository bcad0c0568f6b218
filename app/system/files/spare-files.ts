// The files that the show can do without: finished exports, and what it has set aside.

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setAsideFolder } from "./set-aside.ts";

/** Only files that the console named are listed, and so only those are ever deleted. */
export const EXPORT_NAME = /^the-bend-\d{4}-[\w-]+\.\w+(\.partial)?$/;
const SET_ASIDE_NAME = /^\d{8}T\d{9}Z/;

export function exportsFolder(dataFolder: string): string {
  return join(dataFolder, "exports");
}

async function pathsIn(folder: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => pattern.test(name))
    .toSorted()
    .map((name) => join(folder, name));
}

/**
 * In the order to delete them: exports first, since they can be made again, and each kind oldest first. The archive
 * that was set aside last is never among them, nor is anything newer.
 */
export async function spareFiles(dataFolder: string): Promise<string[]> {
  const folders = await pathsIn(setAsideFolder(dataFolder), SET_ASIDE_NAME);
  const archives = await Promise.all(folders.map((folder) => pathsIn(folder, /\.sqlite$/)));
  const lastArchive = archives.findLastIndex(({ length }) => length > 0);
  return [...(await pathsIn(exportsFolder(dataFolder), EXPORT_NAME)), ...folders.slice(0, lastArchive)];
}
