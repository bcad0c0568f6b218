import { crc32 } from "node:zlib";
import { imageDimensionsFromData } from "image-dimensions";
import { UserError } from "#config/user-error.ts";

/** The largest texture that every graphics card of the last ten years can hold. */
export const MAX_SIDE = 8192;

export interface ImageSize {
  width: number;
  height: number;
}

/** A PNG is a signature and then chunks, each with a length and a checksum. The last is IEND. */
function isWholePng(bytes: Buffer): boolean {
  for (let start = 8; start + 12 <= bytes.length;) {
    const end = start + 8 + bytes.readUInt32BE(start);
    if (end + 4 > bytes.length || crc32(bytes.subarray(start + 4, end)) !== bytes.readUInt32BE(end)) return false;
    if (bytes.toString("latin1", start + 4, start + 8) === "IEND") return true;
    start = end + 4;
  }
  return false;
}

const JPEG_START_OF_SCAN = 0xda;
const JPEG_END = Buffer.of(0xff, 0xd9);

/** The segments before the picture are stepped over, since one can hold a thumbnail with an end of its own. */
function isWholeJpeg(bytes: Buffer): boolean {
  let at = 2;
  while (at + 4 <= bytes.length && bytes[at + 1] !== JPEG_START_OF_SCAN)
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  return bytes.includes(JPEG_END, at);
}

/** The size of a PNG or a JPEG, or undefined for any other file. `subject` begins the error if it cannot be shown. */
export function checkedImageSize(bytes: Buffer, subject: string): ImageSize | undefined {
  const size = imageDimensionsFromData(new Uint8Array(bytes));
  if (size?.type !== "png" && size?.type !== "jpeg") return undefined;
  if (Math.max(size.width, size.height) > MAX_SIDE)
    throw new UserError(`${subject} is ${size.width} by ${size.height} pixels, and the limit is ${MAX_SIDE} a side`);
  if (!(size.type === "png" ? isWholePng(bytes) : isWholeJpeg(bytes)))
    throw new UserError(`${subject} is damaged, or was only partly copied. Copy it again`);
  return size;
}
