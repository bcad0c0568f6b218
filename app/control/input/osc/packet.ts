import OSC from "osc-js";
import { UserError } from "#config/user-error.ts";

export const MAX_PACKET_BYTES = 65_536;
const MAX_BUNDLE_DEPTH = 8;
export const MAX_ADDRESS_BYTES = 256;

export interface OscMessage {
  address: string;
  args: unknown[];
}

const BUNDLE = Buffer.from("#bundle\0");
/** The marker and the timetag. Timetags are ignored: senders' clocks are too often wrong. */
const BUNDLE_HEADER_BYTES = 16;
const SLASH = 0x2f;
const FIXED_SIZES: Record<string, number> = { i: 4, f: 4, h: 8, d: 8, t: 8, T: 0, F: 0, N: 0, I: 0 };

const roundUpTo4 = (length: number): number => 4 * Math.ceil(length / 4);

function offsetAfterString(bytes: Buffer, start: number): number {
  const end = bytes.indexOf(0, start);
  if (end < 0) throw new UserError("a string has no end");
  return roundUpTo4(end + 1);
}

/** A blob is a 4-byte length, and then that many bytes, padded. */
function blobSize(bytes: Buffer, offset: number): number {
  const hasLength = offset + 4 <= bytes.length;
  return 4 + (hasLength ? roundUpTo4(bytes.readUInt32BE(offset)) : 0);
}

/**
 * osc-js trusts every length that it reads, so each is checked first. A malformed message throws, which rejects its
 * whole packet. One with an unsupported type returns an error instead, so that the rest of its bundle is kept.
 */
function readMessage(bytes: Buffer): OscMessage | UserError {
  const typesAt = offsetAfterString(bytes, 0);
  if (typesAt > MAX_ADDRESS_BYTES) throw new UserError(`the address is over ${MAX_ADDRESS_BYTES} bytes`);
  const address = bytes.toString("utf8", 0, bytes.indexOf(0));
  if (typesAt === bytes.length) return { address, args: [] };

  let offset = offsetAfterString(bytes, typesAt);
  const types = bytes.toString("latin1", typesAt, bytes.indexOf(0, typesAt));
  if (!types.startsWith(",")) throw new UserError("the type tags do not start with a comma");
  for (const tag of types.slice(1)) {
    if (tag === "s") offset = offsetAfterString(bytes, offset);
    else if (tag === "b") offset += blobSize(bytes, offset);
    else if (tag in FIXED_SIZES) offset += FIXED_SIZES[tag];
    else return new UserError(`the type tag ${JSON.stringify(tag)} is not supported`);
    if (offset > bytes.length) throw new UserError("the arguments run past the end of the message");
  }
  const message = new OSC.Message("/");
  // A copy, because osc-js ignores a view's offset into its buffer.
  message.unpack(new DataView(new Uint8Array(bytes).buffer));
  return { address, args: message.args };
}

function collectMessages(bytes: Buffer, depth: number, found: (OscMessage | UserError)[]): void {
  if (bytes.length === 0 || bytes.length % 4 !== 0)
    throw new UserError("its length is not a multiple of 4 bytes, so it is not OSC");
  if (bytes[0] === SLASH) {
    found.push(readMessage(bytes));
    return;
  }
  if (bytes.length < BUNDLE_HEADER_BYTES || BUNDLE.compare(bytes, 0, BUNDLE.length) !== 0)
    throw new UserError("it starts with neither an address nor a bundle");
  if (depth === MAX_BUNDLE_DEPTH) throw new UserError(`bundles are nested over ${MAX_BUNDLE_DEPTH} deep`);
  for (let offset = BUNDLE_HEADER_BYTES; offset < bytes.length;) {
    const end = offset + 4 + bytes.readUInt32BE(offset);
    if (end > bytes.length) throw new UserError("a part of the bundle runs past its end");
    collectMessages(bytes.subarray(offset + 4, end), depth + 1, found);
    offset = end;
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

export type OscValue = string | number | boolean;

/** Every number is sent as a float. */
export function writeMessage(address: string, args: readonly OscValue[]): Uint8Array {
  const message = new OSC.TypedMessage(address, []);
  for (const arg of args) {
    // osc-js writes one byte for each character, so it is given the text's UTF-8 bytes as characters.
    if (typeof arg === "string") message.add("s", Buffer.from(arg).toString("latin1"));
    else message.add(typeof arg === "number" ? "f" : arg ? "T" : "F", arg);
  }
  return message.pack();
}
