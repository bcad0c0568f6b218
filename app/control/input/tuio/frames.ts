import { quoted, UserError } from "#config/user-error.ts";
import { toNumber } from "#core/commands/osc-arguments.ts";
import type { Point } from "#core/geometry/geometry.ts";
import type { OscMessage } from "../osc/packet.ts";

export const MAX_CONTACTS = 256;

export interface TuioContact {
  kind: "finger" | "object" | "hovering";
  at: Point;
}

/** One complete TUIO frame, of either version. */
export interface TuioFrame {
  source: string;
  /** Each TUIO 1 profile has its own frame numbers and its own `alive` list. TUIO 2 counts as one profile. */
  profile: string;
  number: number;
  /** The session ids that still exist. */
  alive: Set<number> | undefined;
  moved: Map<number, TuioContact>;
}

/** For each address: the kind of contact that it reports, and the index of its x, counted from the session id. */
const CONTACT_MESSAGES = new Map<string, [TuioContact["kind"], number]>([
  ["/tuio/2Dcur", ["finger", 1]],
  ["/tuio/2Dblb", ["finger", 1]],
  ["/tuio/2Dobj", ["object", 2]],
  ["/tuio2/ptr", ["finger", 3]],
  ["/tuio2/bnd", ["finger", 1]],
  ["/tuio2/tok", ["object", 3]],
]);

/** Where a TUIO 2 pointer gives its pressure, which is negative while it is above the surface. */
const PRESSURE_INDEX = 8;

function finite(value: unknown, name: string): number {
  const number = toNumber(value);
  if (!Number.isFinite(number)) throw new UserError(`a TUIO ${name} must be a number, not ${quoted(value)}`);
  return number;
}

const nameOf = (source: unknown): string => (typeof source === "string" ? source.slice(0, 200) : "");

/** Gathers one sender's messages into frames. */
export class FrameAssembler {
  #source = "";
  readonly #open = new Map<string, TuioFrame>();

  /** Returns a frame once its last message has come. */
  read({ address, args }: OscMessage): TuioFrame | undefined {
    if (address.startsWith("/tuio2/")) return this.#readVersion2(address, args);
    if (!CONTACT_MESSAGES.has(address))
      throw new UserError(`${quoted(address)} is not a TUIO profile that the show uses`);
    const [command, ...rest] = args;
    const frame = this.#frame(address);
    if (command === "source") this.#source = nameOf(rest[0]);
    else if (command === "alive") frame.alive = parseSessionIds(rest);
    else if (command === "set") addContact(frame, address, rest);
    else if (command === "fseq") return this.#close(Object.assign(frame, { number: finite(rest[0], "frame number") }));
    else throw new UserError(`${quoted(command)} is not a TUIO command`);
    return undefined;
  }

  #readVersion2(address: string, args: unknown[]): TuioFrame | undefined {
    if (address === "/tuio2/frm") {
      const number = finite(args[0], "frame number");
      // All the bundles of a split frame have the same number. An open frame with another number was never finished.
      if (this.#frame("2").number !== number) this.#open.delete("2");
      this.#frame("2").number = number;
      this.#source = nameOf(args[3]);
    }
    if (CONTACT_MESSAGES.has(address)) addContact(this.#frame("2"), address, args);
    return address === "/tuio2/alv"
      ? this.#close(Object.assign(this.#frame("2"), { alive: parseSessionIds(args) }))
      : undefined;
  }

  #frame(profile: string): TuioFrame {
    if (!this.#open.has(profile))
      this.#open.set(profile, { source: "", profile, number: -1, alive: undefined, moved: new Map() });
    return this.#open.get(profile)!;
  }

  #close(frame: TuioFrame): TuioFrame {
    this.#open.delete(frame.profile);
    return { ...frame, source: this.#source };
  }
}

function parseSessionIds(args: unknown[]): Set<number> {
  if (args.length > MAX_CONTACTS) throw new UserError(`over ${MAX_CONTACTS} contacts on one tracker`);
  return new Set(args.map((id) => finite(id, "session id")));
}

function addContact({ moved }: TuioFrame, address: string, args: unknown[]): void {
  const [kind, offset] = CONTACT_MESSAGES.get(address)!;
  const id = finite(args[0], "session id");
  const at: Point = [finite(args[offset], "position"), finite(args[offset + 1], "position")];
  if (!moved.has(id) && moved.size >= MAX_CONTACTS) throw new UserError(`over ${MAX_CONTACTS} contacts on one tracker`);
  // A bounding box has the id of its object or pointer, and must not be taken for a finger.
  const known = moved.get(id)?.kind;
  if (known === "object" || (known === "hovering" && address === "/tuio2/bnd")) return;
  const isHovering = address === "/tuio2/ptr" && toNumber(args[PRESSURE_INDEX]) < 0;
  moved.set(id, { kind: isHovering ? "hovering" : kind, at });
}
