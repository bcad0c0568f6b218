import type { Report } from "../events/report.ts";
import { SettingsStore } from "#config/settings-store.ts";
import type { Settings } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { CommandRouter } from "../input/command-router.ts";
import type { SavedScene } from "../lesson/scene.ts";
import type { ResumeState } from "./checkpoint.ts";
import { Show } from "./show.ts";
import { takeReport } from "./take-report.ts";

function refuseSpeakerTest(): never {
  throw new UserError("only a running show has speakers to test");
}

/** A show and its command router in one thread, for the web page, `simulate` and tests. */
export class InProcessShow {
  readonly settings: SettingsStore;
  readonly show: Show;
  readonly router: CommandRouter;

  constructor(settings: Settings, screenAspect?: number, from?: ResumeState, savedScenes?: [string, SavedScene][]) {
    this.settings = new SettingsStore(settings);
    this.show = new Show(settings, screenAspect, from, savedScenes);
    this.router = new CommandRouter({
      settings: this.settings,
      forward: (command) => this.show.apply(command),
      testSpeakers: refuseSpeakerTest,
      idleTicksAhead: 0,
    });
    this.router.startIdlePolicy(settings.show.seed, from?.checkpoint);
  }

  step(clockTime?: number): Report {
    this.show.step(clockTime);
    const report = takeReport(this.show);
    this.router.onReport(report);
    return report;
  }
}
