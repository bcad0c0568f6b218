import type { Clock } from "../time/clock.ts";
import type { Problems } from "./problems.ts";

export type Log = (line: string) => void;

/** What nearly every part of a running show needs. A part that needs less takes a `Pick` of it. */
export interface Services {
  clock: Clock;
  log: Log;
  problems: Problems;
}
