import { Hono } from "hono";
import { UserError } from "../../../config/user-error.ts";
import { CONSOLE_ACTOR } from "../../../renderer/core/events/actor.ts";
import { type Command, COMMANDS } from "../../../renderer/core/commands/commands.ts";
import { whyNoEffect } from "../../../renderer/core/input/refusals.ts";
import type { StaffOverlays } from "../../wall/displays/staff-overlays.ts";
import { closedReason } from "./closed-reason.ts";
import {
  commandParameter,
  type CommandRouteDependencies,
  nextReport,
  requestedCommand,
  requireAnswer,
} from "./command-request.ts";

/** Time for the response to be sent before the show quits. */
const QUIT_DELAY_MS = 200;

export interface ControlRouteDependencies extends CommandRouteDependencies {
  overlays: Pick<StaffOverlays, "toggleTestPattern" | "testPatternVisible">;
  quit: () => void;
}

/** The routes that act on the running show. */
export function controlRoutes(dependencies: ControlRouteDependencies): Hono {
  const { clock, settings, router, simulator, scheduler, overlays, quit } = dependencies;

  function whyNot(command: Command): string | undefined {
    // Speakers are often tested after hours.
    if (command.type === "speakers") return undefined;
    if (!scheduler.open) return closedReason(scheduler.hours, clock.now());
    if (!simulator.running || !router.latestReport) return "The river is starting. Try again in a moment.";
    return whyNoEffect(command, router.latestReport, settings.current);
  }

  return new Hono()
    .post(`/api/commands/${commandParameter("http")}`, async (context) => {
      const command = await requestedCommand(context);
      const reason = whyNot(command);
      if (reason) return context.text(reason, 409);
      try {
        router.submit(command, CONSOLE_ACTOR);
      } catch (error) {
        // The router words a rate limit for a controller's log.
        const isTooOften = error instanceof UserError && "rate" in COMMANDS[command.type];
        throw isTooOften ? new UserError("That was done a moment ago. Wait a few seconds.") : error;
      }
      if (command.type !== "speakers") await requireAnswer(clock, nextReport(simulator));
      return context.body(null, 204);
    })
    .get("/api/identify", (context) => context.json({ visible: overlays.testPatternVisible }))
    .post("/api/identify", (context) => {
      overlays.toggleTestPattern();
      return context.body(null, 204);
    })
    .post("/api/quit", (context) => {
      clock.after(QUIT_DELAY_MS, quit);
      return context.body(null, 204);
    });
}
