import { Refusal } from "../../../config/change.ts";
import { LARGEST_PACKET } from "./packet.ts";

const [END, ESCAPE, ESCAPED_END, ESCAPED_ESCAPE] = [0xc0, 0xdb, 0xdc, 0xdd];
const PREFIX = 4;

export function withLength(packet: Uint8Array): Buffer {
  const framed = Buffer.concat([Buffer.alloc(PREFIX), packet]);
  framed.writeUInt32BE(packet.length);
  return framed;
}

export function withSlip(packet: Uint8Array): Buffer {
  const escaped = (byte: number): number[] =>
    byte === END ? [ESCAPE, ESCAPED_END] : byte === ESCAPE ? [ESCAPE, ESCAPED_ESCAPE] : [byte];
  return Buffer.from([END, ...[...packet].flatMap(escaped), END]);
}

/** Finds the packets in a TCP stream, in a buffer of fixed size. A length starts with 0, which SLIP never does. */
export class Deframer {
  readonly #held = Buffer.alloc(PREFIX + LARGEST_PACKET);
  #length = 0;
  #slip: boolean | undefined;
  #escaping = false;

  /** A packet is valid only until `onPacket` returns. */
  constructor(private readonly onPacket: (packet: Buffer) => void) {}

  /** Throws a Refusal once the stream cannot be followed. */
  push(chunk: Buffer): void {
    if (chunk.length > 0) this.#slip ??= chunk[0] !== 0;
    if (this.#slip) for (const byte of chunk) this.#unslip(byte);
    else for (let at = 0; at < chunk.length;) at += this.#count(chunk, at);
  }

  #unslip(byte: number): void {
    const escaping = this.#escaping;
    this.#escaping = byte === ESCAPE && !escaping;
    if (byte === END) return this.#length > 0 ? this.#emit(0) : undefined;
    if (this.#escaping) return;
    if (this.#length === LARGEST_PACKET) throw new Refusal(`a packet is over ${LARGEST_PACKET} bytes`);
    this.#held[this.#length++] =
      escaping && byte === ESCAPED_END ? END : escaping && byte === ESCAPED_ESCAPE ? ESCAPE : byte;
  }

  /** Returns how many bytes it took. */
  #count(chunk: Buffer, at: number): number {
    const wanted = (): number => PREFIX + (this.#length < PREFIX ? 0 : this.#held.readUInt32BE(0));
    const taken = chunk.copy(this.#held, this.#length, at, at + wanted() - this.#length);
    this.#length += taken;
    if (wanted() > this.#held.length) throw new Refusal(`a packet is over ${LARGEST_PACKET} bytes`);
    if (this.#length === wanted()) this.#emit(PREFIX);
    return taken;
  }

  #emit(start: number): void {
    const packet = this.#held.subarray(start, this.#length);
    this.#length = 0;
    this.onPacket(packet);
  }
}
