import { imageDimensionsFromData } from "image-dimensions";
import { UserError } from "../../config/user-error.ts";

/** The largest texture that every graphics card of the last ten years can hold. */
const MAX_SIDE = 8192;

export interface ImageSize {
  width: number;
  height: number;
}

/** The size of a PNG or a JPEG, or undefined for any other file. `subject` begins the error if it is too large. */
export function checkedImageSize(bytes: Uint8Array, subject: string): ImageSize | undefined {
  const size = imageDimensionsFromData(new Uint8Array(bytes));
  if (size?.type !== "png" && size?.type !== "jpeg") return undefined;
  if (Math.max(size.width, size.height) > MAX_SIDE)
    throw new UserError(`${subject} is ${size.width} by ${size.height} pixels, and the limit is ${MAX_SIDE} a side`);
  return size;
}
