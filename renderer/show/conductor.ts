import { conflictsIn, readingsOf, Refusal, withSetting } from "../../config/change.ts";
import { canonicalName } from "../../config/kinds.ts";
import { isLive, type Settings } from "../../config/settings.ts";
import type { Command, Order, Position, Report, Source } from "../protocol.ts";
import { TICKS_PER_SECOND } from "../river/clock.ts";
import { Allowance } from "./allowance.ts";
import { IdlePolicy } from "./idle.ts";

/** The most that the show takes from any one source, however many senders it has: a second, and at once. */
export const RATES: Partial<Record<Command["type"], [perSecond: number, burst: number]>> = {
  perturb: [40, 80],
  drag: [400, 80],
  new: [0.5, 2],
  replay: [0.2, 2],
};
/** A fader's changes are gathered, and only the latest is passed on, this many times a second. More could flash. */
const SETTINGS_RATE = 3;

/** The one door to the show: every command, from any source, is limited, counted and forwarded here. It also runs the idle policy. */
export class Conductor {
  readonly perturbations: Record<Source, number> = { touch: 0, osc: 0, tuio: 0, idle: 0 };
  rocks: Position[] = [];
  readonly #idle: IdlePolicy;
  readonly #allowances = new Map<string, Allowance>();
  readonly #settingsAllowance = new Allowance(SETTINGS_RATE, 2);
  #forwarded: Settings;
  /** Milliseconds, counted in reports, which keep coming while the river is paused. */
  #now = 0;

  constructor(
    public settings: Settings,
    private readonly forward: (order: Order) => void,
  ) {
    this.#idle = new IdlePolicy(settings.show.seed);
    this.#forwarded = settings;
  }

  /** Throws a Refusal for a setting that cannot be changed so, and for a command that comes too often. */
  submit(command: Command, source: Source): void {
    if (command.type === "preset") return this.#change("show.preset", command.name);
    // A visitor's language is for their visit. Anyone else's is the show's.
    if (command.type === "language" && source !== "touch") return this.#change("story.language", command.code);
    if (command.type === "set") return this.#change(command.name, command.value);
    if (!this.#afford(command.type, source)) {
      if (command.type === "perturb" || command.type === "drag" || source === "idle") return;
      throw new Refusal(`too many "${command.type}" commands`);
    }
    const rockPlaced = command.type === "rocks" && command.rocks.length > this.rocks.length;
    if (command.type === "rocks") this.rocks = command.rocks;
    if (command.type === "perturb" || command.type === "nudge" || rockPlaced) this.perturbations[source]++;
    if (command.type === "perturb" || command.type === "drag" || rockPlaced) this.#idle.touched();
    this.forward({ ...command, source });
  }

  adopt(settings: Settings): void {
    this.settings = settings;
    this.#forwardSettings();
  }

  hear(report: Report): void {
    this.#now += 1000 / TICKS_PER_SECOND;
    this.#forwardSettings();
    for (const command of this.#idle.advance(report, this.settings)) this.submit(command, "idle");
  }

  #afford(type: Command["type"], source: Source): boolean {
    const [rate, key] = [RATES[type], `${source} ${type}`];
    if (rate && !this.#allowances.has(key)) this.#allowances.set(key, new Allowance(...rate));
    return this.#allowances.get(key)?.take(this.#now) ?? true;
  }

  #change(name: string, value: string | number): void {
    const settings = withSetting(this.settings, name, ...readingsOf(value));
    if (!isLive(canonicalName(name))) throw new Refusal(`${name} can only be changed in the settings file.`);
    const conflict = new Map(conflictsIn(settings)).get(canonicalName(name));
    if (conflict) throw new Refusal(conflict);
    this.adopt(settings);
  }

  #forwardSettings(): void {
    if (this.settings === this.#forwarded || !this.#settingsAllowance.take(this.#now)) return;
    this.#forwarded = this.settings;
    this.forward({ type: "settings", settings: this.settings });
  }
}
