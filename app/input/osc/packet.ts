import OSC from "osc-js";
import { Refusal } from "../../../config/change.ts";

export const LARGEST_PACKET = 65_536;
export const DEEPEST_BUNDLE = 8;
export const LONGEST_ADDRESS = 256;

export interface Message {
  address: string;
  args: unknown[];
}

const BUNDLE = Buffer.from("#bundle\0");
/** The marker and the timetag. Timetags are ignored: senders' clocks are too often wrong. */
const BUNDLE_HEADER = 16;
const SLASH = 0x2f;
const FIXED_SIZES: Record<string, number> = { i: 4, f: 4, h: 8, d: 8, t: 8, T: 0, F: 0, N: 0, I: 0 };

const padded = (length: number): number => (length + 3) & ~3;

function afterString(bytes: Buffer, start: number): number {
  const end = bytes.indexOf(0, start);
  if (end < 0) throw new Refusal("a string has no end");
  return padded(end + 1);
}

/** osc-js trusts every length it reads, so each is checked first. Gives a Refusal for a type that it cannot read. */
function readMessage(bytes: Buffer): Message | Refusal {
  const typesAt = afterString(bytes, 0);
  if (typesAt > LONGEST_ADDRESS) throw new Refusal(`the address is over ${LONGEST_ADDRESS} bytes`);
  const address = bytes.toString("utf8", 0, bytes.indexOf(0));
  if (typesAt === bytes.length) return { address, args: [] };

  let at = afterString(bytes, typesAt);
  const types = bytes.toString("latin1", typesAt, bytes.indexOf(0, typesAt));
  if (!types.startsWith(",")) throw new Refusal("the type tags do not start with a comma");
  for (const tag of types.slice(1)) {
    if (tag === "s") at = afterString(bytes, at);
    else if (tag === "b") at += at + 4 <= bytes.length ? 4 + 4 * Math.ceil(bytes.readUInt32BE(at) / 4) : 4;
    else if (tag in FIXED_SIZES) at += FIXED_SIZES[tag];
    else return new Refusal(`the type tag ${JSON.stringify(tag)} is not supported`);
    if (at > bytes.length) throw new Refusal("the arguments run past the end of the message");
  }
  const message = new OSC.Message("/");
  // A copy, because osc-js ignores a view's offset into its buffer.
  message.unpack(new DataView(new Uint8Array(bytes).buffer));
  return { address, args: message.args };
}

function walk(bytes: Buffer, depth: number, found: (Message | Refusal)[]): void {
  if (bytes.length === 0 || bytes.length % 4 !== 0)
    throw new Refusal("its length is not a multiple of 4 bytes, so it is not OSC");
  if (bytes[0] === SLASH) return void found.push(readMessage(bytes));
  if (bytes.length < BUNDLE_HEADER || BUNDLE.compare(bytes, 0, BUNDLE.length) !== 0)
    throw new Refusal("it starts with neither an address nor a bundle");
  if (depth === DEEPEST_BUNDLE) throw new Refusal(`bundles are nested over ${DEEPEST_BUNDLE} deep`);
  for (let at = BUNDLE_HEADER; at < bytes.length;) {
    const end = at + 4 + bytes.readUInt32BE(at);
    if (end > bytes.length) throw new Refusal("a part of the bundle runs past its end");
    walk(bytes.subarray(at + 4, end), depth + 1, found);
    at = end;
  }
}

/**
 * The messages in a packet, in order. One that cannot be read stands as a Refusal among its siblings;
 * a packet whose framing is broken is one Refusal and nothing else.
 */
export function readPacket(bytes: Buffer): (Message | Refusal)[] {
  const found: (Message | Refusal)[] = [];
  try {
    if (bytes.length > LARGEST_PACKET) throw new Refusal(`the packet is over ${LARGEST_PACKET} bytes`);
    walk(bytes, 0, found);
    return found;
  } catch (error) {
    return [error instanceof Refusal ? error : new Refusal(`it cannot be decoded: ${(error as Error).message}`)];
  }
}
