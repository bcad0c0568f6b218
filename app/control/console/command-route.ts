import { Hono } from "hono";
import type { SettingsStore } from "#config/settings-store.ts";
import type { Settings } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import {
  type Command,
  COMMAND_NAMES,
  type CommandName,
  COMMANDS,
  entryOf,
  parseCommand,
} from "#core/commands/commands.ts";
import type { Actor } from "#core/events/actor.ts";
import { type CommandRouter, TooOftenError } from "#core/input/command-router.ts";
import { describeWhen } from "#core/messages/describe-when.ts";
import { describeError } from "#app/system/health/describe-error.ts";
import { type Clock, waitAtMost } from "#app/system/time/clock.ts";
import { resolveZone } from "#app/system/time/dates.ts";
import { nextChanges } from "#app/wall/schedule/hours.ts";
import type { OpeningScheduler } from "#app/wall/schedule/opening-scheduler.ts";
import type { SceneStore } from "#app/wall/simulator/scene-store.ts";
import type { ReportSource } from "#app/wall/simulator/simulator-client.ts";

export interface CommandRouteDependencies {
  settings: Pick<SettingsStore, "current">;
  router: Pick<CommandRouter, "submit" | "latestReport">;
  clock: Clock;
  simulator: ReportSource;
  scheduler: Pick<OpeningScheduler, "open" | "hours">;
  scenes?: Pick<SceneStore, "nextChange">;
}

/** A simulator that has said nothing for this long is replaced, and a command that it had not read is lost. */
const ANSWER_DEADLINE_MS = 4000;

/** What staff are told when they ask for something that needs the show to be open. */
export function closedReason(hours: Settings["hours"], now: number): string {
  const { open } = nextChanges(hours, now);
  const opening = open ? `It opens ${describeWhen(open, now, resolveZone(hours.time_zone))}` : "No opening is planned";
  return `The show is closed, so nothing was done. ${opening}.`;
}

function explainUnsaved(error: unknown): never {
  throw new Error(`That lasts only until a restart, as the scenes could not be written: ${describeError(error)}.`);
}

/** `POST /NAME`, for each command that has `key` in the command table. It answers once the simulator has the command. */
export function commandRoute(dependencies: CommandRouteDependencies, key: "http" | "presenter", actor: Actor): Hono {
  const { clock, settings, router, simulator, scheduler, scenes } = dependencies;

  function whyNot(args: Command): string | false | undefined {
    const report = router.latestReport;
    if (!scheduler.open) return closedReason(scheduler.hours, clock.now());
    if (!simulator.running || !report) return "The river is starting. Try again in a moment.";
    const situation = { args, actor, settings: settings.current, report };
    return entryOf(args).refusal?.(situation) || entryOf(args).noEffect?.(situation);
  }

  async function awaitSimulator({ type }: Command): Promise<true> {
    if (type === "save-scene" || type === "delete-scene") await scenes?.nextChange().catch(explainUnsaved);
    else await new Promise<void>((resolve) => simulator.once("report", () => resolve()));
    return true;
  }

  const names = COMMAND_NAMES.filter((name) => COMMANDS[name][key]);
  return new Hono().post(`/:type{${names.join("|")}}`, async (context) => {
    const command = parseCommand(
      context.req.param("type") as CommandName,
      JSON.parse((await context.req.text()) || "{}"),
    );
    // Speakers need no river, and are often tested after hours.
    const needsRiver = command.type !== "speakers";
    const reason = needsRiver && whyNot(command);
    if (reason) return context.text(reason, 409);
    try {
      router.submit(command, actor);
    } catch (error) {
      // The router words a rate limit for a controller's log.
      throw error instanceof TooOftenError ? new UserError("That was done a moment ago. Wait a few seconds.") : error;
    }
    if (needsRiver && !(await waitAtMost(clock, ANSWER_DEADLINE_MS, awaitSimulator(command))))
      throw new Error("The river is not answering, so this may not have been done. Look at the wall.");
    return context.body(null, 204);
  });
}
