import OSC from "osc-js";
import { UserError } from "../../../config/user-error.ts";

export const MAX_PACKET_BYTES = 65_536;
export const MAX_BUNDLE_DEPTH = 8;
export const MAX_ADDRESS_BYTES = 256;

export interface OscMessage {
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
  if (end < 0) throw new UserError("a string has no end");
  return padded(end + 1);
}

/** osc-js trusts every length that it reads, so each is checked first. Returns a UserError for an unsupported type. */
function readMessage(bytes: Buffer): OscMessage | UserError {
  const typesAt = afterString(bytes, 0);
  if (typesAt > MAX_ADDRESS_BYTES) throw new UserError(`the address is over ${MAX_ADDRESS_BYTES} bytes`);
  const address = bytes.toString("utf8", 0, bytes.indexOf(0));
  if (typesAt === bytes.length) return { address, args: [] };

  let at = afterString(bytes, typesAt);
  const types = bytes.toString("latin1", typesAt, bytes.indexOf(0, typesAt));
  if (!types.startsWith(",")) throw new UserError("the type tags do not start with a comma");
  for (const tag of types.slice(1)) {
    if (tag === "s") at = afterString(bytes, at);
    else if (tag === "b") at += at + 4 <= bytes.length ? 4 + 4 * Math.ceil(bytes.readUInt32BE(at) / 4) : 4;
    else if (tag in FIXED_SIZES) at += FIXED_SIZES[tag];
    else return new UserError(`the type tag ${JSON.stringify(tag)} is not supported`);
    if (at > bytes.length) throw new UserError("the arguments run past the end of the message");
  }
  const message = new OSC.Message("/");
  // A copy, because osc-js ignores a view's offset into its buffer.
  message.unpack(new DataView(new Uint8Array(bytes).buffer));
  return { address, args: message.args };
}

function collectMessages(bytes: Buffer, depth: number, found: (OscMessage | UserError)[]): void {
  if (bytes.length === 0 || bytes.length % 4 !== 0)
    throw new UserError("its length is not a multiple of 4 bytes, so it is not OSC");
  if (bytes[0] === SLASH) return void found.push(readMessage(bytes));
  if (bytes.length < BUNDLE_HEADER || BUNDLE.compare(bytes, 0, BUNDLE.length) !== 0)
    throw new UserError("it starts with neither an address nor a bundle");
  if (depth === MAX_BUNDLE_DEPTH) throw new UserError(`bundles are nested over ${MAX_BUNDLE_DEPTH} deep`);
  for (let at = BUNDLE_HEADER; at < bytes.length;) {
    const end = at + 4 + bytes.readUInt32BE(at);
    if (end > bytes.length) throw new UserError("a part of the bundle runs past its end");
    collectMessages(bytes.subarray(at + 4, end), depth + 1, found);
    at = end;
  }
}

/**
 * Returns a packet's messages in order, with a UserError in place of any that is unsupported. A malformed packet gives
 * one UserError and no messages.
 */
export function readPacket(bytes: Buffer): (OscMessage | UserError)[] {
  const found: (OscMessage | UserError)[] = [];
  try {
    if (bytes.length > MAX_PACKET_BYTES) throw new UserError(`the packet is over ${MAX_PACKET_BYTES} bytes`);
    collectMessages(bytes, 0, found);
    return found;
  } catch (error) {
    return [error instanceof UserError ? error : new UserError(`it cannot be decoded: ${(error as Error).message}`)];
  }
}
