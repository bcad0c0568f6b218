import type { Context } from "hono";
import type { SettingsStore } from "../../../config/settings-store.ts";
import { type Command, type CommandName, COMMANDS, parseCommand } from "../../../renderer/core/commands/commands.ts";
import type { CommandRouter } from "../../../renderer/core/input/command-router.ts";
import type { OpeningScheduler } from "../../wall/schedule/opening-scheduler.ts";
import type { ReportSource } from "../../wall/simulator/report-source.ts";
import { type Clock, waitAtMost } from "../../system/time/clock.ts";

export interface CommandRouteDependencies {
  settings: Pick<SettingsStore, "current">;
  router: Pick<CommandRouter, "submit" | "latestReport">;
  clock: Clock;
  simulator: ReportSource;
  scheduler: Pick<OpeningScheduler, "open" | "hours">;
}

/** The part of a route's path that matches the name of any command with this key in the command table. */
export function commandParameter(key: "http" | "presenter"): string {
  const names = (Object.keys(COMMANDS) as CommandName[]).filter((name) => key in COMMANDS[name]);
  return `:type{${names.join("|")}}`;
}

/** Reads a request to a route with a `commandParameter`. An empty body means no arguments. */
export async function requestedCommand({ req }: Context): Promise<Command> {
  return parseCommand(req.param("type") as CommandName, JSON.parse((await req.text()) || "{}"));
}

/** A simulator that has said nothing for this long is replaced, and a command that it had not read is lost. */
const ANSWER_DEADLINE_MS = 4000;

/** Rejects unless the simulator's `answer` to a command comes in time. */
export async function requireAnswer(clock: Clock, answer: Promise<unknown>): Promise<void> {
  const answered = await waitAtMost(
    clock,
    ANSWER_DEADLINE_MS,
    answer.then(() => true),
  );
  if (!answered) throw new Error("The river is not answering, so this may not have been done. Look at the wall.");
}

export function nextReport(simulator: ReportSource): Promise<void> {
  return new Promise((resolve) => simulator.once("report", () => resolve()));
}
