// The settings that staff have changed on the console. They are stored apart from the file that people edit by hand.

import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { RIVER_CHOICE_SETTINGS } from "#config/river-settings.ts";
import type { JsonFormat } from "#app/system/files/json-file.ts";

/** `was` is the value that the settings file gave when the change was made, if it gave one. */
const consoleChanges = z.record(z.string(), z.object({ value: z.unknown(), was: z.unknown().optional() }));
export type ConsoleChanges = z.output<typeof consoleChanges>;

export const CONSOLE_CHANGES_FORMAT: JsonFormat<ConsoleChanges> = {
  name: "console-changes.json",
  schema: consoleChanges,
  holds: "the changes made on the console, such as hours and passwords",
};

/** Settings by name, as a file gives them. */
export type FileValues = Record<string, unknown>;

/** The changes that still apply. One ends when someone writes another value for its setting in the file. */
export function activeChanges(changes: ConsoleChanges, inFile: FileValues): ConsoleChanges {
  const active = Object.entries(changes).filter(
    ([name, { was }]) => !(name in inFile) || isDeepStrictEqual(was, JSON.parse(JSON.stringify(inFile[name]))),
  );
  // A river's name and width describe the file that they were chosen in, so they end when that choice does.
  const hasRiver = active.some(([name]) => name === "river.centerline");
  return Object.fromEntries(active.filter(([name]) => hasRiver || !RIVER_CHOICE_SETTINGS.includes(name)));
}

export function withChanges(
  changes: ConsoleChanges,
  inFile: FileValues,
  values: [name: string, value: unknown][],
): ConsoleChanges {
  const added = values.map(([name, value]) => [name, JSON.parse(JSON.stringify({ value, was: inFile[name] }))]);
  return { ...changes, ...Object.fromEntries(added) };
}

export function withoutChanges(changes: ConsoleChanges, names: readonly string[]): ConsoleChanges {
  return Object.fromEntries(Object.entries(changes).filter(([name]) => !names.includes(name)));
}
