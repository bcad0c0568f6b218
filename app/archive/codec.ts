import { deflateSync, inflateSync } from "node:zlib";
import { Damage } from "./format.ts";

/** Far above the largest real blob, so that a damaged one cannot take all the memory. */
const LARGEST_BLOB = 64 * 2 ** 20;

/** zlib carries a checksum, so a flipped bit is noticed. */
function inflate(blob: Uint8Array): Buffer {
  try {
    return inflateSync(blob, { maxOutputLength: LARGEST_BLOB });
  } catch (error) {
    throw new Damage(`a record cannot be unpacked (${(error as Error).message})`);
  }
}

/**
 * Each number is kept as its departure from a straight line through the two before it, which for a river is tiny.
 * Small departures of either sign become small bytes, and bytes of like significance are put together.
 */
export function packNumbers(values: Int16Array | Uint32Array): Buffer {
  const { length, BYTES_PER_ELEMENT: size } = values;
  const spare = 32 - 8 * size;
  const bytes = new Uint8Array(length * size);
  for (let i = 0; i < length; i++) {
    const departure = ((values[i] - 2 * (values[i - 1] ?? 0) + (values[i - 2] ?? 0)) << spare) >> spare;
    const folded = (departure << 1) ^ (departure >> 31);
    for (let byte = 0; byte < size; byte++) bytes[byte * length + i] = folded >>> (8 * byte);
  }
  return deflateSync(bytes);
}

export function unpackNumbers<Values extends Int16Array | Uint32Array>(
  blob: Uint8Array,
  Kind: { new (length: number): Values; BYTES_PER_ELEMENT: number },
): Values {
  const bytes = inflate(blob);
  const values = new Kind(Math.floor(bytes.length / Kind.BYTES_PER_ELEMENT));
  for (let i = 0; i < values.length; i++) {
    let folded = 0;
    for (let byte = 0; byte < Kind.BYTES_PER_ELEMENT; byte++) folded |= bytes[byte * values.length + i] << (8 * byte);
    values[i] = ((folded >>> 1) ^ -(folded & 1)) + 2 * (values[i - 1] ?? 0) - (values[i - 2] ?? 0);
  }
  return values;
}

export function packJson(value: unknown): Buffer {
  return deflateSync(JSON.stringify(value), { level: 1 });
}

export function unpackJson(blob: Uint8Array): unknown {
  return JSON.parse(inflate(blob).toString());
}
