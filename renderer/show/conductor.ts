import { canonicalName, readingsOf, Refusal, withSetting } from "../../config/change.ts";
import { isLive, type Settings } from "../../config/settings.ts";
import type { Command, Order, Report, Source } from "../protocol.ts";
import { IdlePolicy } from "./idle.ts";

/** The one door to the show: every command, from any source, is counted here and forwarded. It also runs the idle policy. */
export class Conductor {
  readonly perturbations: Record<Source, number> = { touch: 0, osc: 0, tuio: 0, idle: 0 };
  readonly #idle: IdlePolicy;

  constructor(
    public settings: Settings,
    private readonly forward: (order: Order) => void,
  ) {
    this.#idle = new IdlePolicy(settings.show.seed);
  }

  /** Throws a Refusal for a setting that cannot be changed so. */
  submit(command: Command, source: Source): void {
    if (command.type === "preset") return this.#change("show.preset", command.name);
    if (command.type === "set") return this.#change(command.name, command.value);
    if (command.type === "perturb" || command.type === "nudge") this.perturbations[source]++;
    if (command.type === "perturb" || command.type === "drag") this.#idle.touched();
    this.forward({ ...command, source });
  }

  hear(report: Report): void {
    for (const command of this.#idle.advance(report, this.settings)) this.submit(command, "idle");
  }

  #change(name: string, value: string | number): void {
    const settings = withSetting(this.settings, name, ...readingsOf(value));
    if (!isLive(canonicalName(name))) throw new Refusal(`${name} can only be changed in the settings file.`);
    this.settings = settings;
    this.forward({ type: "settings", settings });
  }
}
