import { UserError } from "../../../config/user-error.ts";
import { MAX_PACKET_BYTES } from "./packet.ts";

const [END, ESCAPE, ESCAPED_END, ESCAPED_ESCAPE] = [0xc0, 0xdb, 0xdc, 0xdd];
const PREFIX_BYTES = 4;

export function withLength(packet: Uint8Array): Buffer {
  const framed = Buffer.concat([Buffer.alloc(PREFIX_BYTES), packet]);
  framed.writeUInt32BE(packet.length);
  return framed;
}

export function withSlip(packet: Uint8Array): Buffer {
  const escaped = (byte: number): number[] =>
    byte === END ? [ESCAPE, ESCAPED_END] : byte === ESCAPE ? [ESCAPE, ESCAPED_ESCAPE] : [byte];
  return Buffer.from([END, ...[...packet].flatMap(escaped), END]);
}

/**
 * Splits a TCP stream into packets. A stream that starts with a 0 byte has length prefixes, and any other uses SLIP.
 */
export class Deframer {
  readonly #buffer = Buffer.alloc(PREFIX_BYTES + MAX_PACKET_BYTES);
  #length = 0;
  #slip: boolean | undefined;
  #escaping = false;

  /** A packet is valid only until `onPacket` returns. */
  constructor(private readonly onPacket: (packet: Buffer) => void) {}

  /** Throws a UserError if a packet is too large, after which the stream cannot be read. */
  push(chunk: Buffer): void {
    if (chunk.length > 0) this.#slip ??= chunk[0] !== 0;
    if (this.#slip) for (const byte of chunk) this.#readSlipByte(byte);
    else for (let at = 0; at < chunk.length;) at += this.#readLengthPrefixed(chunk, at);
  }

  #readSlipByte(byte: number): void {
    const escaping = this.#escaping;
    this.#escaping = byte === ESCAPE && !escaping;
    if (byte === END) return this.#length > 0 ? this.#emit(0) : undefined;
    if (this.#escaping) return;
    if (this.#length === MAX_PACKET_BYTES) throw new UserError(`a packet is over ${MAX_PACKET_BYTES} bytes`);
    this.#buffer[this.#length++] =
      escaping && byte === ESCAPED_END ? END : escaping && byte === ESCAPED_ESCAPE ? ESCAPE : byte;
  }

  /** Returns how many bytes of the chunk it used. */
  #readLengthPrefixed(chunk: Buffer, at: number): number {
    const wanted = (): number => PREFIX_BYTES + (this.#length < PREFIX_BYTES ? 0 : this.#buffer.readUInt32BE(0));
    const taken = chunk.copy(this.#buffer, this.#length, at, at + wanted() - this.#length);
    this.#length += taken;
    if (wanted() > this.#buffer.length) throw new UserError(`a packet is over ${MAX_PACKET_BYTES} bytes`);
    if (this.#length === wanted()) this.#emit(PREFIX_BYTES);
    return taken;
  }

  #emit(start: number): void {
    const packet = this.#buffer.subarray(start, this.#length);
    this.#length = 0;
    this.onPacket(packet);
  }
}
