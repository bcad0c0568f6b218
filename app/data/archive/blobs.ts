// Decodes each kind of blob in the archive. Each function returns undefined for a damaged blob, so that one bad
// record costs only that record.
import { FIELDS_PER_POINT } from "../../../renderer/core/history/channel-record.ts";
import type { LookSettings } from "../../../renderer/core/picture/look.ts";
import type { StructureShapes } from "../../../renderer/core/history/structure-shapes.ts";
import type { RealRiver } from "../../../renderer/core/real-river/real-river.ts";
import { clamp } from "../../../renderer/core/geometry/geometry.ts";
import { type Checkpoint, parseCheckpoint } from "../../../renderer/core/show/checkpoint.ts";
import type { OpeningHours } from "../../wall/schedule/hours.ts";
import { inflate, unpackJson, unpackNumbers } from "./codec.ts";
import { CorruptionError } from "./format.ts";

const MIN_CHUNK_BYTES = 1024;
const MAX_CHUNK_BYTES = 2 ** 20;

function unlessCorrupt<Value>(decode: () => Value): Value | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof CorruptionError || error instanceof SyntaxError) return undefined;
    throw error;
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
  return parseCheckpoint(unlessCorrupt(() => unpackJson(blob)));
}

export function decodeStructures(blob: Uint8Array): StructureShapes | undefined {
  return unlessCorrupt(() => unpackJson(blob) as StructureShapes);
}

export function decodeRealRiver(blob: Uint8Array): RealRiver | undefined {
  return unlessCorrupt(() => unpackJson(blob) as RealRiver);
}

export function decodeHours(blob: Uint8Array): OpeningHours | undefined {
  return unlessCorrupt(() => unpackJson(blob) as OpeningHours);
}

export function decodeLook(blob: Uint8Array): LookSettings | undefined {
  return unlessCorrupt(() => unpackJson(blob) as LookSettings);
}
