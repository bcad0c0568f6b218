import { Hono } from "hono";
import { CONSOLE_ACTOR } from "#core/events/actor.ts";
import type { StaffOverlays } from "#app/wall/displays/staff-overlays.ts";
import { commandRoute, type CommandRouteDependencies } from "./command-route.ts";

/** Time for the response to be sent before the show quits. */
const QUIT_DELAY_MS = 200;

/** The routes that act on the running show. */
export function controlRoutes(
  commands: CommandRouteDependencies,
  overlays: Pick<StaffOverlays, "toggleTestPattern" | "testPatternVisible">,
  quit: () => void,
): Hono {
  return new Hono()
    .route("/api/commands", commandRoute(commands, "http", CONSOLE_ACTOR))
    .get("/api/identify", (context) => context.json({ visible: overlays.testPatternVisible }))
    .post("/api/identify", (context) => {
      overlays.toggleTestPattern();
      return context.body(null, 204);
    })
    .post("/api/quit", (context) => {
      commands.clock.after(QUIT_DELAY_MS, quit);
      return context.body(null, 204);
    });
}
