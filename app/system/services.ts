import type { SettingsStore } from "#config/settings-store.ts";
import type { Clock } from "./time/clock.ts";
import type { Problems } from "./health/problems.ts";

export type Log = (line: string) => void;

/** What nearly every part of a running show needs. The few that start before the settings are loaded take less. */
export interface Services {
  clock: Clock;
  log: Log;
  problems: Problems;
  settings: SettingsStore;
}
