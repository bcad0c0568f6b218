import { Hono } from "hono";
import { CONSOLE_ACTOR } from "../../renderer/core/commands/actor.ts";
import { type CommandName, COMMANDS, parseCommand, type SubmitCommand } from "../../renderer/core/commands/commands.ts";
import type { StaffOverlays } from "../displays/staff-overlays.ts";
import type { Clock } from "../time/clock.ts";

/** Time for the response to be sent before the show quits. */
const QUIT_DELAY_MS = 200;

const HTTP_COMMANDS = (Object.keys(COMMANDS) as CommandName[]).filter((name) => "http" in COMMANDS[name]);

export interface ControlRouteDependencies {
  clock: Clock;
  submit: SubmitCommand;
  overlays: Pick<StaffOverlays, "toggleTestPattern">;
  quit: () => void;
}

/** The routes that act on the running show. */
export function controlRoutes({ clock, submit, overlays, quit }: ControlRouteDependencies): Hono {
  return new Hono()
    .post(`/api/commands/:type{${HTTP_COMMANDS.join("|")}}`, async (context) => {
      const args: unknown = JSON.parse((await context.req.text()) || "{}");
      submit(parseCommand(context.req.param("type") as CommandName, args), CONSOLE_ACTOR);
      return context.body(null, 204);
    })
    .post("/api/identify", (context) => {
      overlays.toggleTestPattern();
      return context.body(null, 204);
    })
    .post("/api/quit", (context) => {
      clock.after(QUIT_DELAY_MS, quit);
      return context.body(null, 204);
    });
}
