import { Refusal, shown } from "../../../config/change.ts";
import type { Point } from "../../../renderer/river/geometry.ts";
import type { Message } from "../osc/packet.ts";
import { numberOf } from "../osc/routes.ts";

export const MOST_THINGS = 256;

export interface Thing {
  kind: "finger" | "object";
  at: Point;
}

/** One complete TUIO frame, of either version. */
export interface Frame {
  source: string;
  /** Each has its own frame numbers and its own `alive`. All of TUIO 2 is one. */
  profile: string;
  number: number;
  /** Whatever is not listed has gone. */
  alive: Set<number> | undefined;
  moved: Map<number, Thing>;
}

/** What each profile or message reports, and how many arguments after the session id its position comes. */
const REPORTS = new Map<string, [Thing["kind"], number]>([
  ["/tuio/2Dcur", ["finger", 1]],
  ["/tuio/2Dblb", ["finger", 1]],
  ["/tuio/2Dobj", ["object", 2]],
  ["/tuio2/ptr", ["finger", 3]],
  ["/tuio2/bnd", ["finger", 1]],
  ["/tuio2/tok", ["object", 3]],
]);

function finite(value: unknown, name: string): number {
  const number = numberOf(value);
  if (!Number.isFinite(number)) throw new Refusal(`a TUIO ${name} must be a number, not ${shown(value)}`);
  return number;
}

const nameOf = (source: unknown): string => (typeof source === "string" ? source.slice(0, 200) : "");

/** Gathers one sender's messages into frames. */
export class Frames {
  #source = "";
  readonly #open = new Map<string, Frame>();

  /** Returns a frame once its last message has come. */
  read({ address, args }: Message): Frame | undefined {
    if (address.startsWith("/tuio2/")) return this.#readVersion2(address, args);
    if (!REPORTS.has(address)) throw new Refusal(`${shown(address)} is not a TUIO profile that the show uses`);
    const [command, ...rest] = args;
    const frame = this.#frame(address);
    if (command === "source") this.#source = nameOf(rest[0]);
    else if (command === "alive") frame.alive = idsIn(rest);
    else if (command === "set") place(frame, address, rest);
    else if (command === "fseq") return this.#close(Object.assign(frame, { number: finite(rest[0], "frame number") }));
    else throw new Refusal(`${shown(command)} is not a TUIO command`);
    return undefined;
  }

  #readVersion2(address: string, args: unknown[]): Frame | undefined {
    if (address === "/tuio2/frm") {
      const number = finite(args[0], "frame number");
      // The bundles of a split frame share its number. Anything left open under another was cut short.
      if (this.#frame("2").number !== number) this.#open.delete("2");
      this.#frame("2").number = number;
      this.#source = nameOf(args[3]);
    }
    if (REPORTS.has(address)) place(this.#frame("2"), address, args);
    return address === "/tuio2/alv" ? this.#close(Object.assign(this.#frame("2"), { alive: idsIn(args) })) : undefined;
  }

  #frame(profile: string): Frame {
    if (!this.#open.has(profile))
      this.#open.set(profile, { source: "", profile, number: -1, alive: undefined, moved: new Map() });
    return this.#open.get(profile)!;
  }

  #close(frame: Frame): Frame {
    this.#open.delete(frame.profile);
    return { ...frame, source: this.#source };
  }
}

function idsIn(args: unknown[]): Set<number> {
  if (args.length > MOST_THINGS) throw new Refusal(`over ${MOST_THINGS} things on one tracker`);
  return new Set(args.map((id) => finite(id, "session id")));
}

function place({ moved }: Frame, address: string, args: unknown[]): void {
  const [kind, offset] = REPORTS.get(address)!;
  const id = finite(args[0], "session id");
  const at: Point = [finite(args[offset], "position"), finite(args[offset + 1], "position")];
  if (!moved.has(id) && moved.size >= MOST_THINGS) throw new Refusal(`over ${MOST_THINGS} things on one tracker`);
  // An object's outline comes under the same id, and is not a finger.
  if (moved.get(id)?.kind !== "object") moved.set(id, { kind, at });
}
