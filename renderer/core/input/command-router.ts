import type { SettingsStore } from "../../../config/settings-store.ts";
import type { Settings } from "../../../config/settings.ts";
import { UserError } from "../../../config/user-error.ts";
import { type Actor, IDLE_ACTOR, type Source } from "../events/actor.ts";
import {
  type CommandName,
  COMMANDS,
  MAX_ROCKS,
  type SimulatorCommand,
  type SubmitCommand,
} from "../commands/commands.ts";
import type { Report } from "../events/report.ts";
import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { Position } from "../geometry/world.ts";
import { IdlePolicy } from "./idle-policy.ts";
import { TokenBucket } from "../basics/token-bucket.ts";
import { mayUseTools } from "../visitors/trays.ts";
import { whyLessonRefuses } from "./refusals.ts";
import { LESSON_COMMANDS } from "../commands/lesson-commands.ts";

/** Only the latest settings are forwarded, at most this often. Faster changes could make the screen flash. */
const SETTINGS_PER_SECOND = 3;

function refuseSpeakerTest(): never {
  throw new UserError("only a running show has speakers to test");
}

/** Every command passes through here, to be rate-limited and forwarded to the simulator. */
export class CommandRouter {
  latestReport: Report | undefined;
  /** Each computer sends its own list. */
  readonly #rocksByActor = new Map<string, Position[]>();
  readonly #idlePolicy: IdlePolicy;
  readonly #rateLimits = new Map<string, TokenBucket>();
  readonly #settingsRateLimit = new TokenBucket({ perSecond: SETTINGS_PER_SECOND, burst: 2 });
  #forwardedSettings: Settings;
  /** Milliseconds, counted from reports, so that the router needs no clock. Reports continue during a pause. */
  #now = 0;

  constructor(
    private readonly settings: SettingsStore,
    idleSeed: string,
    private readonly forward: (command: SimulatorCommand) => void,
    private readonly testSpeakers: () => void = refuseSpeakerTest,
  ) {
    this.#idlePolicy = new IdlePolicy(idleSeed);
    this.#forwardedSettings = settings.current;
    settings.onChange(() => this.#forwardSettings());
  }

  /** Throws a UserError for an invalid change of setting, and for a command that comes too often. */
  readonly submit: SubmitCommand = (command, actor) => {
    const { source } = actor;
    if (command.type === "set") return this.settings.setLive(command.name, command.value);
    if (command.type === "preset") return this.settings.setLive("show.preset", command.name);
    if (command.type === "speakers") return this.testSpeakers();
    // A visitor's choice of language is temporary. A controller's changes the setting.
    if (command.type === "language" && source !== "touch") return this.settings.setLive("story.language", command.code);

    if (command.type === "tool" && command.name !== "bend" && !mayUseTools(this.settings.current, actor))
      throw new UserError(`the ${command.name} tool needs show.tools = true, and a look other than classic`);
    const refusal =
      command.type in LESSON_COMMANDS &&
      this.latestReport &&
      whyLessonRefuses(command, this.latestReport, this.settings.current);
    if (refusal) throw new UserError(refusal);

    const isTouch = command.type === "perturb" || command.type === "drag";
    if (!this.#isWithinRate(command.type, source)) {
      if (isTouch || source === "idle") return;
      throw new UserError(`too many "${command.type}" commands`);
    }
    if (command.type === "rocks") return this.#setRocks(command.rocks, actor);
    if (isTouch) this.#idlePolicy.onTouch();
    this.forward({ ...command, actor });
  };

  /** Rocks are not in checkpoints, so they are kept here for a simulator that restarts. */
  get rocks(): Position[] {
    return [...this.#rocksByActor.values()].flat().slice(0, MAX_ROCKS);
  }

  onReport(report: Report): void {
    this.latestReport = report;
    this.#now += 1000 / TICKS_PER_SECOND;
    this.#forwardSettings();
    for (const command of this.#idlePolicy.advance(report, this.settings.current)) this.submit(command, IDLE_ACTOR);
  }

  #setRocks(rocks: Position[], actor: Actor): void {
    if (rocks.length > (this.#rocksByActor.get(actor.id)?.length ?? 0)) this.#idlePolicy.onTouch();
    if (rocks.length > 0) this.#rocksByActor.set(actor.id, rocks);
    else this.#rocksByActor.delete(actor.id);
    this.forward({ type: "rocks", rocks: this.rocks, actor });
  }

  #isWithinRate(type: CommandName, source: Source): boolean {
    const command = COMMANDS[type];
    if (!("rate" in command)) return true;
    const key = `${source} ${type}`;
    if (!this.#rateLimits.has(key)) this.#rateLimits.set(key, new TokenBucket(command.rate));
    return this.#rateLimits.get(key)!.take(this.#now);
  }

  #forwardSettings(): void {
    const { current } = this.settings;
    if (current === this.#forwardedSettings || !this.#settingsRateLimit.take(this.#now)) return;
    this.#forwardedSettings = current;
    this.forward({ type: "settings", settings: current });
  }
}
