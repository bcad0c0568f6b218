import type { SettingsStore } from "#config/settings-store.ts";
import type { Settings } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import { TokenBucket } from "../basics/token-bucket.ts";
import { entryOf, MAX_ROCKS, type SimulatorCommand, type SubmitCommand } from "../commands/commands.ts";
import type { Actor } from "../events/actor.ts";
import type { Report } from "../events/report.ts";
import type { Position } from "../geometry/world.ts";
import { IdlePolicy, type IdleState } from "./idle-policy.ts";

/** Only the latest settings are forwarded, at most this often. Faster changes could make the screen flash. */
const SETTINGS_PER_SECOND = 3;

export class TooOftenError extends UserError {}

interface RouterDependencies {
  settings: SettingsStore;
  forward: (command: SimulatorCommand) => void;
  testSpeakers: () => void;
  /** How far ahead the idle policy plans. It needs none where the simulator is in the same thread. */
  idleTicksAhead: number;
}

/** Every command passes through here, to be checked, rate-limited and forwarded to the simulator. */
export class CommandRouter {
  latestReport: Report | undefined;
  #idlePolicy: IdlePolicy | undefined;
  /** Each computer sends its own list. */
  readonly #rocksByActor = new Map<string, Position[]>();
  #hasSentCommands = false;
  readonly #rateLimits = new Map<string, TokenBucket>();
  readonly #settingsRateLimit = new TokenBucket({ perSecond: SETTINGS_PER_SECOND, burst: 2 });
  #forwardedSettings: Settings;
  /** Milliseconds, counted from reports, so that the router needs no clock. Reports continue during a pause. */
  #now = 0;

  constructor(private readonly dependencies: RouterDependencies) {
    this.#forwardedSettings = dependencies.settings.current;
    dependencies.settings.onChange(() => this.#forwardSettings());
  }

  /** Throws a UserError for a command that is refused, or that comes too often. */
  readonly submit: SubmitCommand = (command, actor) => {
    const { settings, forward, testSpeakers } = this.dependencies;
    const { refusal, rate } = entryOf(command);
    const reason = refusal?.({ args: command, actor, settings: settings.current, report: this.latestReport });
    if (reason) throw new UserError(reason);
    if (command.type === "set") return settings.setLive(command.name, command.value);
    if (command.type === "preset") return settings.setLive("show.preset", command.name);
    if (command.type === "speakers") return testSpeakers();
    // A visitor's choice of language is temporary. A controller's changes the setting.
    if (command.type === "language" && actor.source !== "touch")
      return settings.setLive("story.language", command.code);
    const isTouch = command.type === "perturb" || command.type === "drag";
    if (rate && !this.#isWithinRate(`${actor.source} ${command.type}`, rate)) {
      if (isTouch) return;
      throw new TooOftenError(`too many "${command.type}" commands`);
    }
    if (command.type === "rocks") return this.#setRocks(command.rocks, actor);
    if (isTouch) this.#idlePolicy?.onTouch();
    forward({ ...command, actor });
  };

  /** Those on all the tables now. */
  get rocks(): Position[] {
    return [...this.#rocksByActor.values()].flat().slice(0, MAX_ROCKS);
  }

  /** Call whenever a simulator starts, with the checkpoint that it starts from. */
  startIdlePolicy(seed: string, { show, idle }: { show?: { seed: string }; idle?: IdleState } = {}): void {
    this.#idlePolicy = idle && show?.seed === seed ? new IdlePolicy(idle) : IdlePolicy.start(seed);
  }

  /** Adds the idle policy to a batch's checkpoint. Call straight after the report of the same tick. */
  withIdleState<Batch extends { checkpoint?: object }>(batch: Batch): Batch {
    return { ...batch, checkpoint: { ...batch.checkpoint, idle: this.#idlePolicy?.save() } };
  }

  onReport(report: Report): void {
    const { settings, forward, idleTicksAhead } = this.dependencies;
    this.latestReport = report;
    this.#now += 1000 / TICKS_PER_SECOND;
    this.#forwardSettings();
    const plan = this.#idlePolicy?.plan(report, settings.current, idleTicksAhead);
    const hasCommands = Boolean(plan?.commands.length);
    // An empty plan is needed only to cancel the one before.
    if (plan && (hasCommands || this.#hasSentCommands)) forward({ type: "idle-plan", plan });
    this.#hasSentCommands = hasCommands;
  }

  #setRocks(rocks: Position[], actor: Actor): void {
    if (rocks.length > (this.#rocksByActor.get(actor.id)?.length ?? 0)) this.#idlePolicy?.onTouch();
    if (rocks.length > 0) this.#rocksByActor.set(actor.id, rocks);
    else this.#rocksByActor.delete(actor.id);
    this.dependencies.forward({ type: "rocks", rocks: this.rocks, actor });
  }

  #isWithinRate(key: string, rate: { perSecond: number; burst: number }): boolean {
    if (!this.#rateLimits.has(key)) this.#rateLimits.set(key, new TokenBucket(rate));
    return this.#rateLimits.get(key)!.take(this.#now);
  }

  #forwardSettings(): void {
    const { current } = this.dependencies.settings;
    if (current === this.#forwardedSettings || !this.#settingsRateLimit.take(this.#now)) return;
    this.#forwardedSettings = current;
    this.dependencies.forward({ type: "settings", settings: current });
  }
}
