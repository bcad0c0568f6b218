import { deflateSync, inflateSync } from "node:zlib";
import { CorruptionError } from "./format.ts";

/** Far above the largest real blob, so that a damaged one cannot take all the memory. */
const MAX_BLOB_BYTES = 64 * 2 ** 20;

/** zlib carries a checksum, so a flipped bit is noticed. */
function inflate(blob: Uint8Array): Buffer {
  try {
    return inflateSync(blob, { maxOutputLength: MAX_BLOB_BYTES });
  } catch (error) {
    throw new CorruptionError(`a record cannot be unpacked (${(error as Error).message})`);
  }
}

/**
 * Stores each number's second difference, which for a river is tiny. Those are zigzag-coded, split into byte planes,
 * and deflated.
 */
export function packNumbers(values: Int16Array | Uint32Array): Buffer {
  const { length, BYTES_PER_ELEMENT: size } = values;
  const unusedBits = 32 - 8 * size;
  const bytes = new Uint8Array(length * size);
  for (let i = 0; i < length; i++) {
    const delta = ((values[i] - 2 * (values[i - 1] ?? 0) + (values[i - 2] ?? 0)) << unusedBits) >> unusedBits;
    const zigzag = (delta << 1) ^ (delta >> 31);
    for (let byte = 0; byte < size; byte++) bytes[byte * length + i] = zigzag >>> (8 * byte);
  }
  return deflateSync(bytes);
}

export function unpackNumbers<Values extends Int16Array | Uint32Array>(
  blob: Uint8Array,
  ArrayType: { new (length: number): Values; BYTES_PER_ELEMENT: number },
): Values {
  const bytes = inflate(blob);
  const values = new ArrayType(Math.floor(bytes.length / ArrayType.BYTES_PER_ELEMENT));
  for (let i = 0; i < values.length; i++) {
    let zigzag = 0;
    for (let byte = 0; byte < ArrayType.BYTES_PER_ELEMENT; byte++)
      zigzag |= bytes[byte * values.length + i] << (8 * byte);
    values[i] = ((zigzag >>> 1) ^ -(zigzag & 1)) + 2 * (values[i - 1] ?? 0) - (values[i - 2] ?? 0);
  }
  return values;
}

export function packJson(value: unknown): Buffer {
  return deflateSync(JSON.stringify(value), { level: 1 });
}

export function unpackJson(blob: Uint8Array): unknown {
  return JSON.parse(inflate(blob).toString());
}
