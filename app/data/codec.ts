// Values as bytes, for the archive, the scenes and the cluster. Nearly all of the bulk is smooth curves in typed arrays.

import { deflateSync, inflateSync } from "node:zlib";

/** Far above the largest real blob, so that a damaged one cannot take all the memory. */
const MAX_BYTES = 64 * 2 ** 20;
const ARRAY_TYPES = { Uint8Array, Int16Array, Uint32Array, Float32Array };
type NumberArray = Uint8Array | Int16Array | Uint32Array | Float32Array;
type WholeNumbers = Exclude<NumberArray, Float32Array> | Int32Array;

/** Stands for a typed array in the JSON. */
interface Placeholder {
  $array: keyof typeof ARRAY_TYPES;
  length: number;
  steps?: readonly number[];
}

/** zlib carries a checksum, so a flipped bit throws. It is several times faster if one chunk holds the result. */
export function inflate(blob: Uint8Array, chunkSize?: number): Buffer {
  return inflateSync(blob, { maxOutputLength: MAX_BYTES, chunkSize });
}

/** Each number's second difference, which for a river is tiny, zigzag-coded and split into byte planes. */
function toPlanes(values: WholeNumbers): Uint8Array {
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
  return bytes;
}

function fromPlanes<Values extends WholeNumbers>(bytes: Uint8Array, values: Values): Values {
  const { length, BYTES_PER_ELEMENT: size } = values;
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

/** One array alone, whose type the reader knows. */
export function packNumbers(values: Int16Array | Uint32Array): Buffer {
  return deflateSync(toPlanes(values));
}

export function unpackNumbers<Values extends Int16Array | Uint32Array>(
  blob: Uint8Array,
  ArrayType: { new (length: number): Values; BYTES_PER_ELEMENT: number },
): Values {
  const bytes = inflate(blob);
  return fromPlanes(bytes, new ArrayType(Math.floor(bytes.length / ArrayType.BYTES_PER_ELEMENT)));
}

/** Visits items of several fields one field at a time, since each changes slowly from item to item. */
function byField(
  length: number,
  steps: readonly number[],
  visit: (index: number, order: number, step: number) => void,
): void {
  let order = 0;
  for (const [field, step] of steps.entries())
    for (let i = field; i < length; i += steps.length) visit(i, order++, step);
}

function toWholeNumbers(array: NumberArray, steps: readonly number[] | undefined): WholeNumbers {
  if (!(array instanceof Float32Array)) return array;
  if (!steps) return new Int32Array(array.buffer, array.byteOffset, array.length);
  const rounded = new Int32Array(array.length);
  byField(array.length, steps, (i, order, step) => (rounded[order] = Math.round(array[i] / step)));
  return rounded;
}

function readArray(bytes: Uint8Array, { $array, length, steps }: Placeholder): NumberArray {
  if ($array !== "Float32Array") return fromPlanes(bytes, new ARRAY_TYPES[$array](length));
  const whole = fromPlanes(bytes, new Int32Array(length));
  if (!steps) return new Float32Array(whole.buffer);
  const array = new Float32Array(length);
  byField(length, steps, (i, order, step) => (array[i] = whole[order] * step));
  return array;
}

/**
 * Deflates a value as JSON, followed by a zero byte and its typed arrays if it has any. They come back exactly, except
 * for those in `rounding`, which gives the step that each of an item's fields is rounded to.
 */
export function encode(value: unknown, rounding?: ReadonlyMap<NumberArray, readonly number[]>): Buffer {
  const planes: Uint8Array[] = [];
  const json = JSON.stringify(value, (_, part: unknown) => {
    if (!ArrayBuffer.isView(part)) return part;
    const array = part as NumberArray;
    const steps = rounding?.get(array);
    planes.push(toPlanes(toWholeNumbers(array, steps)));
    return { $array: array[Symbol.toStringTag], length: array.length, steps } satisfies Placeholder;
  });
  return deflateSync(Buffer.concat([Buffer.from(planes.length > 0 ? `${json}\0` : json), ...planes]), { level: 1 });
}

/** Returns undefined for bytes that `encode` did not make, or that have been damaged. */
export function decode<Value = unknown>(blob: Uint8Array): Value | undefined {
  try {
    const bytes = inflate(blob);
    let at = bytes.indexOf(0) + 1;
    if (at === 0) return JSON.parse(bytes.toString()) as Value;
    return JSON.parse(bytes.toString("utf8", 0, at - 1), (_, part: Placeholder | null) => {
      if (!part?.$array) return part;
      const size = part.length * ARRAY_TYPES[part.$array].BYTES_PER_ELEMENT;
      if (!(size <= bytes.length - at)) throw new RangeError("An array is longer than its bytes.");
      return readArray(bytes.subarray(at, (at += size)), part);
    }) as Value;
  } catch {
    return undefined;
  }
}
