// Snapshots and history as bytes. V8's serializer carries any plain value, so a new field needs no code here. Nearly all
// of the bulk is smooth curves in typed arrays, which are packed.
import { Deserializer, Serializer } from "node:v8";
import { constants, deflateSync } from "node:zlib";
import { RIBBON_STRIDE } from "../../../renderer/core/geometry/ribbon.ts";
import { inflate } from "../../data/archive/codec.ts";

/** A Float32Array is rounded to this. In world units, it is under a tenth of a pixel on a 4K display. */
export const FLOAT_STEP = 1 / 512;
/** A ribbon's x and y are finer, because its direction is taken from points that a cutoff leaves very close together. */
const POSITION_STEP = FLOAT_STEP / 8;

const ARRAY_TYPES = [
  Float32Array,
  Int16Array,
  Uint32Array,
  Uint8Array,
  Uint16Array,
  Int32Array,
  Int8Array,
  Float64Array,
];
type NumberArray = InstanceType<(typeof ARRAY_TYPES)[number]>;
/** Only the first types in that list are packed. The others go as they are. */
const PACKED_TYPES = 3;
const MAX_VARINT_BYTES = 5;

/** What each field is rounded to. A ribbon is packed one field at a time, since each changes slowly along it. */
function stepsOf(array: NumberArray): number[] {
  if (!(array instanceof Float32Array)) return [1];
  if (array.length % RIBBON_STRIDE !== 0) return [FLOAT_STEP];
  return Array.from({ length: RIBBON_STRIDE }, (_, field) => (field < 2 ? POSITION_STEP : FLOAT_STEP));
}

/** Writes each number's second difference, as a zigzag varint. */
function pack(array: NumberArray): Buffer {
  const steps = stepsOf(array);
  const bytes = Buffer.allocUnsafe(MAX_VARINT_BYTES * array.length);
  let [end, value, slope] = [0, 0, 0];
  for (const [field, step] of steps.entries()) {
    for (let i = field; i < array.length; i += steps.length) {
      const change = (Math.round(array[i] / step) - value - slope) | 0;
      slope = (slope + change) | 0;
      value = (value + slope) | 0;
      let rest = ((change << 1) ^ (change >> 31)) >>> 0;
      for (; rest > 127; rest >>>= 7) bytes[end++] = rest | 128;
      bytes[end++] = rest;
    }
  }
  return bytes.subarray(0, end);
}

function unpack(bytes: Buffer, array: NumberArray): NumberArray {
  const steps = stepsOf(array);
  let [at, value, slope] = [0, 0, 0];
  for (const [field, step] of steps.entries()) {
    for (let i = field; i < array.length; i += steps.length) {
      let zigzag = bytes[at] & 127;
      for (let shift = 7; bytes[at++] > 127; shift += 7) zigzag |= (bytes[at] & 127) << shift;
      slope = (slope + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
      value = (value + slope) | 0;
      array[i] = value * step;
    }
  }
  return array;
}

class PackingSerializer extends Serializer {
  /** Node has this method, but its types leave it out. */
  declare _setTreatArrayBufferViewsAsHostObjects: (on: boolean) => void;

  _writeHostObject(array: NumberArray): void {
    const type = ARRAY_TYPES.findIndex((ArrayType) => array instanceof ArrayType);
    const bytes = type < PACKED_TYPES ? pack(array) : new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (const number of [type, array.length, bytes.length]) this.writeUint32(number);
    this.writeRawBytes(bytes);
  }
}

class UnpackingDeserializer extends Deserializer {
  _readHostObject(): NumberArray {
    const [type, length, size] = [this.readUint32(), this.readUint32(), this.readUint32()];
    const bytes = this.readRawBytes(size);
    if (length > size) throw new RangeError("An array is longer than its bytes.");
    const array = new ARRAY_TYPES[type](length);
    if (type < PACKED_TYPES) return unpack(bytes, array);
    new Uint8Array(array.buffer).set(bytes);
    return array;
  }
}

export function encode(value: unknown): Buffer {
  const serializer = new PackingSerializer();
  serializer._setTreatArrayBufferViewsAsHostObjects(true);
  serializer.writeHeader();
  serializer.writeValue(value);
  return deflateSync(serializer.releaseBuffer(), { level: constants.Z_BEST_SPEED });
}

/** Returns undefined for bytes that `encode` did not make. */
export function decode(bytes: Buffer): unknown {
  try {
    const deserializer = new UnpackingDeserializer(inflate(bytes));
    deserializer.readHeader();
    return deserializer.readValue();
  } catch {
    return undefined;
  }
}
