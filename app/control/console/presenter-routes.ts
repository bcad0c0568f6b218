import { Hono } from "hono";
import { wordsIn } from "#config/story.ts";
import { PRESENTER_ACTOR } from "#core/events/actor.ts";
import type { PresenterStatus } from "#core/messages/presenter-api.ts";
import { lookFromSettings } from "#core/picture/look.ts";
import { commandRoute, type CommandRouteDependencies } from "./command-route.ts";

/** The routes of the presenter's page. None of them can quit the show, or change a setting. `pictures` has the wall's preview. */
export function presenterRoutes(commands: CommandRouteDependencies, pictures: Hono): Hono {
  const { settings, router, simulator, scheduler } = commands;
  return new Hono()
    .get("/api/presenter/status", (context) => {
      const { paused = false, flooding = false, lesson } = (simulator.running && router.latestReport) || {};
      const words = wordsIn("en", settings.current.story.words);
      const riverColour = lookFromSettings(settings.current).palette.river;
      return context.json({
        paused,
        flooding,
        lesson,
        open: scheduler.open,
        words,
        riverColour,
      } satisfies PresenterStatus);
    })
    .get("/api/presenter/preview.jpg", () => pictures.request("/api/preview.jpg"))
    .route("/api/presenter/commands", commandRoute(commands, "presenter", PRESENTER_ACTOR));
}
