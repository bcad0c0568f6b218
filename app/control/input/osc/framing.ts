// OSC over TCP needs framing. OSC 1.0 puts a length before each packet, and OSC 1.1 uses SLIP (RFC 1055).
import { UserError } from "#config/user-error.ts";
import { MAX_PACKET_BYTES } from "./packet.ts";

const SLIP_END = 0xc0;
const SLIP_ESCAPE = 0xdb;
const SLIP_ESCAPED_END = 0xdc;
const SLIP_ESCAPED_ESCAPE = 0xdd;
const PREFIX_BYTES = 4;

export function frameWithLength(packet: Uint8Array): Buffer {
  const framed = Buffer.concat([Buffer.alloc(PREFIX_BYTES), packet]);
  framed.writeUInt32BE(packet.length);
  return framed;
}

function slipEscape(byte: number): number[] {
  if (byte === SLIP_END) return [SLIP_ESCAPE, SLIP_ESCAPED_END];
  if (byte === SLIP_ESCAPE) return [SLIP_ESCAPE, SLIP_ESCAPED_ESCAPE];
  return [byte];
}

function slipUnescape(byte: number): number {
  if (byte === SLIP_ESCAPED_END) return SLIP_END;
  if (byte === SLIP_ESCAPED_ESCAPE) return SLIP_ESCAPE;
  return byte;
}

export function frameWithSlip(packet: Uint8Array): Buffer {
  return Buffer.from([SLIP_END, ...[...packet].flatMap(slipEscape), SLIP_END]);
}

/** Splits a TCP stream into packets. A stream that starts with a 0 byte has length prefixes, and any other uses SLIP. */
export class Deframer {
  readonly #buffer = Buffer.alloc(PREFIX_BYTES + MAX_PACKET_BYTES);
  #length = 0;
  #usesSlip: boolean | undefined;
  #afterEscape = false;

  /** A packet is valid only until `onPacket` returns. */
  constructor(private readonly onPacket: (packet: Buffer) => void) {}

  /** Throws a UserError if a packet is too large, after which the stream cannot be read. */
  push(chunk: Buffer): void {
    if (chunk.length > 0) this.#usesSlip ??= chunk[0] !== 0;
    if (this.#usesSlip) for (const byte of chunk) this.#readSlipByte(byte);
    else for (let offset = 0; offset < chunk.length;) offset += this.#readLengthPrefixed(chunk, offset);
  }

  #readSlipByte(byte: number): void {
    const isEscaped = this.#afterEscape;
    this.#afterEscape = byte === SLIP_ESCAPE && !isEscaped;
    if (byte === SLIP_END) {
      if (this.#length > 0) this.#emitPacket({ headerBytes: 0 });
    } else if (!this.#afterEscape) {
      if (this.#length === MAX_PACKET_BYTES) throw new UserError(`a packet is over ${MAX_PACKET_BYTES} bytes`);
      this.#buffer[this.#length++] = isEscaped ? slipUnescape(byte) : byte;
    }
  }

  /** The size of the current frame. Until its prefix has been read, this is the size of the prefix alone. */
  get #frameBytes(): number {
    return PREFIX_BYTES + (this.#length < PREFIX_BYTES ? 0 : this.#buffer.readUInt32BE(0));
  }

  /** Returns how many bytes of the chunk it used. */
  #readLengthPrefixed(chunk: Buffer, offset: number): number {
    const used = chunk.copy(this.#buffer, this.#length, offset, offset + this.#frameBytes - this.#length);
    this.#length += used;
    if (this.#frameBytes > this.#buffer.length) throw new UserError(`a packet is over ${MAX_PACKET_BYTES} bytes`);
    if (this.#length === this.#frameBytes) this.#emitPacket({ headerBytes: PREFIX_BYTES });
    return used;
  }

  #emitPacket({ headerBytes }: { headerBytes: number }): void {
    const packet = this.#buffer.subarray(headerBytes, this.#length);
    this.#length = 0;
    this.onPacket(packet);
  }
}
