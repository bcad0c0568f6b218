import { Hono } from "hono";
import { describeError } from "#app/system/health/describe-error.ts";
import type { Services } from "#app/system/services.ts";
import { waitAtMost } from "#app/system/time/clock.ts";
import { resolveZone } from "#app/system/time/dates.ts";
import type { StaffOverlays } from "#app/wall/displays/staff-overlays.ts";
import { nextChanges } from "#app/wall/schedule/hours.ts";
import type { OpeningScheduler } from "#app/wall/schedule/opening-scheduler.ts";
import type { SceneStore } from "#app/wall/simulator/scene-store.ts";
import type { ReportSource } from "#app/wall/simulator/simulator-client.ts";
import { oneOf } from "#config/schemas.ts";
import type { Settings } from "#config/settings.ts";
import { wordsIn } from "#config/story.ts";
import { parseInput, UserError } from "#config/user-error.ts";
import {
  type Command,
  COMMAND_NAMES,
  type CommandName,
  COMMANDS,
  entryOf,
  parseCommand,
} from "#core/commands/commands.ts";
import { type Actor, CONSOLE_ACTOR, PRESENTER_ACTOR } from "#core/events/actor.ts";
import { type CommandRouter, TooOftenError } from "#core/input/command-router.ts";
import type { PresenterStatus } from "#core/messages/console-api.ts";
import { describeWhen } from "#core/messages/describe-when.ts";
import { TEST_PATTERNS } from "#core/messages/view-config.ts";
import { lookFromSettings } from "#core/picture/look.ts";
import * as z from "zod";

/** The river that commands go to, which is this computer's own or a leader's. */
interface ControlledShow {
  router: Pick<CommandRouter, "submit" | "latestReport">;
  simulator: ReportSource;
  scheduler: OpeningScheduler;
  overlays: StaffOverlays;
  scenes?: SceneStore;
}

/** A simulator that has said nothing for this long is replaced, and a command that it had not read is lost. */
const ANSWER_DEADLINE_MS = 4000;
/** Time for the response to be sent before the show quits. */
const QUIT_DELAY_MS = 200;
const PATTERN_BODY = z.object({ name: oneOf(TEST_PATTERNS).optional() });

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
function commandRoute(
  { clock, settings }: Services,
  show: ControlledShow,
  key: "http" | "presenter",
  actor: Actor,
): Hono {
  const { router, simulator, scheduler, scenes } = show;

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

/** The routes that act on the running show. */
export function controlRoutes(services: Services, show: ControlledShow, quit: () => void): Hono {
  const { overlays } = show;
  return new Hono()
    .route("/api/commands", commandRoute(services, show, "http", CONSOLE_ACTOR))
    .get("/api/identify", (context) => context.json({ visible: overlays.testPatternVisible }))
    .post("/api/identify", (context) => {
      overlays.toggleTestPattern();
      return context.body(null, 204);
    })
    .put("/api/test-pattern", async (context) => {
      overlays.showTestPattern(parseInput(PATTERN_BODY, await context.req.json()).name);
      return context.body(null, 204);
    })
    .post("/api/quit", (context) => {
      services.clock.after(QUIT_DELAY_MS, quit);
      return context.body(null, 204);
    });
}

/** The routes of the presenter's page. None of them can quit the show, or change a setting. `pictures` has the wall's preview. */
export function presenterRoutes(services: Services, show: ControlledShow, pictures: Hono): Hono {
  const { router, simulator, scheduler } = show;
  return new Hono()
    .get("/api/presenter/status", (context) => {
      const {
        paused = false,
        flooding = false,
        lesson,
        camera,
        gauges = [],
      } = (simulator.running && router.latestReport) || {};
      const words = wordsIn("en", services.settings.current.story.words);
      const riverColour = lookFromSettings(services.settings.current).palette.river;
      const status: PresenterStatus = {
        paused,
        flooding,
        lesson,
        camera,
        gauges,
        open: scheduler.open,
        words,
        riverColour,
      };
      return context.json(status);
    })
    .get("/api/presenter/preview.jpg", () => pictures.request("/api/preview.jpg"))
    .route("/api/presenter/commands", commandRoute(services, show, "presenter", PRESENTER_ACTOR));
}
