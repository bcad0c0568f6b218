// Decodes each kind of blob in the archive. Each function returns undefined for a damaged blob, so that one bad
// record costs only that record.
import { clamp } from "#core/geometry/geometry.ts";
import { FIELDS_PER_POINT } from "#core/history/lines.ts";
import type { Checkpoint } from "#core/show/checkpoint.ts";
import { decode, inflate, unpackNumbers } from "../codec.ts";
import { parseCheckpoint } from "./old-formats.ts";

const MIN_CHUNK_BYTES = 1024;
const MAX_CHUNK_BYTES = 2 ** 20;

function unlessCorrupt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function decodePoints(blob: Uint8Array): Int16Array | undefined {
  const points = unlessCorrupt(() => unpackNumbers(blob, Int16Array));
  return points && points.length > 0 && points.length % FIELDS_PER_POINT === 0 ? points : undefined;
}

export function decodeOccupancy(blob: Uint8Array, cells: number): Uint32Array | undefined {
  const counts = unlessCorrupt(() => unpackNumbers(blob, Uint32Array));
  return counts?.length === cells ? counts : undefined;
}

/** The same test as `decodeOccupancy` makes, at a fifth of the cost. Every backup checks thousands of grids. */
export function isIntactOccupancy(blob: Uint8Array, cells: number): boolean {
  const bytes = cells * Uint32Array.BYTES_PER_ELEMENT;
  return unlessCorrupt(() => inflate(blob, clamp(bytes + 1, MIN_CHUNK_BYTES, MAX_CHUNK_BYTES)))?.length === bytes;
}

export function decodeCheckpoint(blob: Uint8Array): Checkpoint | undefined {
  return parseCheckpoint(decode(blob));
}
