import { Hono } from "hono";
import { wordsIn } from "../../../config/story.ts";
import { PRESENTER_ACTOR } from "../../../renderer/core/events/actor.ts";
import type { Tool } from "../../../renderer/core/commands/commands.ts";
import type { CommandRouter } from "../../../renderer/core/input/command-router.ts";
import { whyNoEffect } from "../../../renderer/core/input/refusals.ts";
import type { PresenterStatus } from "../../../renderer/core/messages/presenter-api.ts";
import { lookFromSettings } from "../../../renderer/core/picture/look.ts";
import { describeError } from "../../system/health/describe-error.ts";
import type { SceneStore } from "../../wall/simulator/scene-store.ts";
import {
  commandParameter,
  type CommandRouteDependencies,
  nextReport,
  requestedCommand,
  requireAnswer,
} from "./command-request.ts";

export interface PresenterRouteDependencies extends CommandRouteDependencies {
  /** The routes that have the wall's preview. */
  status: Hono;
  scenes: Pick<SceneStore, "nextChange">;
}

function explainUnsaved(error: unknown): never {
  throw new Error(`That lasts only until a restart, as the scenes could not be written: ${describeError(error)}.`);
}

/** The routes of the presenter's page. None of them can quit the show, or change a setting. */
export function presenterRoutes(dependencies: PresenterRouteDependencies): Hono {
  const { clock, settings, router, simulator, scheduler, status, scenes } = dependencies;
  const liveReport = (): CommandRouter["latestReport"] => (simulator.running ? router.latestReport : undefined);
  let tool: Tool = "bend";
  return new Hono()
    .get("/api/presenter/status", (context) => {
      const { paused = false, flooding = false, lesson } = liveReport() ?? {};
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
    .get("/api/presenter/preview.jpg", () => status.request("/api/preview.jpg"))
    .post(`/api/presenter/commands/${commandParameter("presenter")}`, async (context) => {
      const command = await requestedCommand(context);
      const report = liveReport();
      if (!report)
        return context.text(scheduler.open ? "The river is starting. Try again." : "The show is closed.", 409);
      // Tools work during a pause.
      const reason =
        command.type === "perturb" && tool !== "bend" ? undefined : whyNoEffect(command, report, settings.current);
      if (reason) return context.text(reason, 409);
      const changesScenes = command.type === "save-scene" || command.type === "delete-scene";
      if (changesScenes && settings.current.cluster.role === "follower")
        return context.text("Scenes are kept on the leader. Use its presenter's page to save or delete one.", 409);
      router.submit(command, PRESENTER_ACTOR);
      await requireAnswer(clock, changesScenes ? scenes.nextChange().catch(explainUnsaved) : nextReport(simulator));
      if (command.type === "tool") tool = command.name;
      return context.body(null, 204);
    });
}
