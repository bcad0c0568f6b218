import { describeNetworkError, PeerError } from "#app/system/network/network-error.ts";
import type { Services } from "#app/system/services.ts";
import { poll } from "#app/system/supervisor/poll.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import { MINUTE_MS } from "#app/system/time/clock.ts";
import type { RemoteOverride } from "#app/wall/schedule/remote-override.ts";
import type { ProjectorSettings } from "#config/projector-schema.ts";
import type { ProjectorStatus } from "#core/messages/console-api.ts";
import { type PasswordCheck, type PjlinkCommand, PjlinkConnection, WrongPasswordError } from "./pjlink.ts";

const UPDATE_INTERVAL_MS = 1000;
/** How often a projector is asked: while it is not in the right state, and once it is. */
const SWITCHING_INTERVAL_MS = 5000;
const SETTLED_INTERVAL_MS = 30_000;
/** Enough for a lamp to cool and then warm up again. */
const MAX_SWITCHING_MS = 5 * MINUTE_MS;

/** In the order of PJLink's numbers, and of the digits of its error status. */
const POWER_STATES = ["off", "on", "cooling", "warming"] as const;
const PARTS = ["fan", "lamp", "temperature", "cover", "filter", "other"];
const SEVERITIES: Record<string, string | undefined> = { 1: "warning", 2: "error" };

/** The answer has each lamp's hours, and then whether it is lit. A laser projector may answer ERR1. */
function parseLampHours(answer: string): number[] {
  return /^\d+( +\d+)*$/.test(answer) ? answer.split(/ +/).flatMap((value, i) => (i % 2 ? [] : Number(value))) : [];
}

function parseErrors(answer: string): string[] {
  return PARTS.flatMap((part, i) => (SEVERITIES[answer[i]] ? `${part} ${SEVERITIES[answer[i]]}` : []));
}

/** Keeps one projector on or off, and reads its lamps and errors. */
class Projector {
  readonly status: ProjectorStatus;
  readonly #name: string;
  readonly #stopPolling: () => void;
  #connection: PjlinkConnection | undefined;
  #passwordCheck: PasswordCheck = "md5";
  #wanted: "on" | "off" | undefined;
  #wrongSince: number | undefined;
  #nextCheckAt = 0;
  #stopped = false;

  constructor(
    private readonly services: Services,
    private readonly settings: ProjectorSettings,
    private readonly shouldBeOn: () => boolean,
  ) {
    const { host, port } = settings;
    this.status = { host, port, power: "unknown", lamp_hours: [], errors: [] };
    this.#name = `The projector at ${host}:${port}`;
    this.#stopPolling = poll(services, UPDATE_INTERVAL_MS, {
      key: this.#name,
      backOff: { firstMs: 2000, maxMs: SETTLED_INTERVAL_MS },
      describeFailure: (error) =>
        `${this.#name} cannot be controlled: ${describeNetworkError(error)}. Check that PJLink is on in its menu, and that eco standby is off. It will be tried again.`,
      attempt: () => this.#update(),
    });
  }

  stop(): void {
    this.#stopped = true;
    this.#stopPolling();
    this.#disconnect();
    for (const kind of ["power", "errors"]) this.services.problems.set(`${this.#name} ${kind}`, undefined);
  }

  async #update(): Promise<void> {
    const { clock } = this.services;
    const wanted = this.shouldBeOn() ? "on" : "off";
    if (wanted !== this.#wanted) [this.#wanted, this.#wrongSince, this.#nextCheckAt] = [wanted, undefined, 0];
    if (clock.elapsed() < this.#nextCheckAt) return;
    try {
      await this.#switch(wanted);
      await this.#readCondition();
    } catch (error) {
      this.status.power = "unknown";
      // Asking an older projector about SHA-256 can count as a wrong password, so MD5 is tried first.
      if (error instanceof WrongPasswordError) this.#passwordCheck = this.#passwordCheck === "md5" ? "sha256" : "md5";
      throw error;
    } finally {
      this.#disconnect();
    }
    if (this.#stopped) return;
    this.#nextCheckAt = clock.elapsed() + (this.status.power === wanted ? SETTLED_INTERVAL_MS : SWITCHING_INTERVAL_MS);
    this.#listProblems(wanted);
  }

  /** Some projectors take one command on each connection, so a command that fails on a used one is sent on a new one. */
  async #send(command: PjlinkCommand, parameter: string): Promise<string> {
    const answer = await this.#connection?.send(command, parameter).catch(() => undefined);
    if (answer !== undefined) return answer;
    this.#disconnect();
    if (this.#stopped) throw new PeerError("it is no longer in the settings");
    this.#connection = new PjlinkConnection(this.services.clock, this.settings, this.#passwordCheck);
    return this.#connection.send(command, parameter);
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  async #switch(wanted: "on" | "off"): Promise<void> {
    const answer = await this.#send("POWR", "?");
    // ERR3 means unavailable, which some projectors answer all through standby. ERR4 is a failure, which the error status will name.
    if (!/^([0-3]|ERR[34])$/.test(answer)) throw new PeerError("its answer was not PJLink");
    const power = answer === "ERR3" ? "off" : (POWER_STATES[Number(answer)] ?? "unknown");
    this.status.power = power;
    // While it warms or cools it refuses commands, so that is waited out.
    if (power !== (wanted === "on" ? "off" : "on")) return;
    const result = await this.#send("POWR", wanted === "on" ? "1" : "0");
    if (result === "OK" && this.#wrongSince === undefined)
      this.services.log(`${this.#name} is being switched ${wanted}.`);
  }

  /** Some projectors ignore or refuse these questions while they switch or stand by, which keeps the last answers. */
  async #readCondition(): Promise<void> {
    // A projector that has really gone fails the next check of its power.
    const ask = (command: PjlinkCommand): Promise<string> => this.#send(command, "?").catch(() => "ERR3");
    const lamps = await ask("LAMP");
    if (lamps !== "ERR3") this.status.lamp_hours = parseLampHours(lamps);
    const errors = await ask("ERST");
    if (/^[0-2]{6}$/.test(errors)) this.status.errors = parseErrors(errors);
  }

  #listProblems(wanted: "on" | "off"): void {
    const { clock, problems } = this.services;
    const { power, errors } = this.status;
    this.#wrongSince = power === wanted ? undefined : (this.#wrongSince ?? clock.elapsed());
    const isStuck = this.#wrongSince !== undefined && clock.elapsed() - this.#wrongSince >= MAX_SWITCHING_MS;
    problems.set(`${this.#name} power`, isStuck && `${this.#name} will not switch ${wanted}. Check its lights.`);
    problems.set(`${this.#name} errors`, errors.length > 0 && `${this.#name} reports: ${errors.join(", ")}.`);
  }
}

/** Switches each of `[[projectors]]` with the opening hours. Returns a function that gives their states. */
export function startProjectors(services: Services, hours: RemoteOverride): () => ProjectorStatus[] {
  let projectors: Projector[] = [];
  restartOnChange(
    services.settings,
    (current) => current.projectors,
    (entries) => {
      projectors = entries.map(
        (entry) => new Projector(services, entry, () => hours.opensWithin(entry.warm_up_minutes)),
      );
      return () => {
        for (const projector of projectors) projector.stop();
      };
    },
  );
  return () => projectors.map(({ status }) => status);
}
