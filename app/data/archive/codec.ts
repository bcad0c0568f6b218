import { deflateSync, inflateSync } from "node:zlib";
import { CorruptionError } from "./format.ts";

/** Far above the largest real blob, so that a damaged one cannot take all the memory. */
const MAX_BLOB_BYTES = 64 * 2 ** 20;

/** zlib carries a checksum, so a flipped bit is noticed. It is several times faster if one chunk holds the result. */
export function inflate(blob: Uint8Array, chunkSize?: number): Buffer {
  try {
    return inflateSync(blob, { maxOutputLength: MAX_BLOB_BYTES, chunkSize });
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
  let previous = 0;
  let beforePrevious = 0;
  for (let i = 0; i < length; i++) {
    const delta = ((values[i] - 2 * previous + beforePrevious) << unusedBits) >> unusedBits;
    const zigzag = (delta << 1) ^ (delta >> 31);
    for (let byte = 0; byte < size; byte++) bytes[byte * length + i] = zigzag >>> (8 * byte);
    beforePrevious = previous;
    previous = values[i];
  }
  return deflateSync(bytes);
}

export function unpackNumbers<Values extends Int16Array | Uint32Array>(
  blob: Uint8Array,
  ArrayType: { new (length: number): Values; BYTES_PER_ELEMENT: number },
): Values {
  const bytes = inflate(blob);
  const size = ArrayType.BYTES_PER_ELEMENT;
  const length = Math.floor(bytes.length / size);
  const values = new ArrayType(length);
  let previous = 0;
  let beforePrevious = 0;
  for (let i = 0; i < length; i++) {
    let zigzag = 0;
    for (let byte = 0; byte < size; byte++) zigzag |= bytes[byte * length + i] << (8 * byte);
    const value = (((zigzag >>> 1) ^ -(zigzag & 1)) + 2 * previous - beforePrevious) | 0;
    values[i] = value;
    beforePrevious = previous;
    previous = value;
  }
  return values;
}

export function packJson(value: unknown): Buffer {
  return deflateSync(JSON.stringify(value), { level: 1 });
}

export function unpackJson(blob: Uint8Array): unknown {
  return JSON.parse(inflate(blob).toString());
}
