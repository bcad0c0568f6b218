import { statSync } from "node:fs";
import { extname } from "node:path";
import { imageDimensionsFromData } from "image-dimensions";
import type { Settings } from "../../config/settings.ts";
import { UserError } from "../../config/user-error.ts";
import { checkedImageSize } from "../files/image-size.ts";
import { readBytes } from "../files/read-file.ts";

const MAX_BYTES = 5 * 2 ** 20;

/** Takes a full path. Throws a UserError if the pages could not show the file. */
export function checkLogo(file: string): Settings["venue"]["logo_file"] {
  const bytes = readBytes(file, MAX_BYTES);
  const isSvg = extname(file).toLowerCase() === ".svg" && bytes.includes("<svg");
  if (!isSvg && !checkedImageSize(bytes, file))
    throw new UserError(`${file} is not a PNG, a JPEG or an SVG. Save it as one.`);
  return { file, modified: statSync(file).mtimeMs };
}

export function logoAsDataUrl(file: string): string {
  const bytes = readBytes(file, MAX_BYTES);
  return `data:image/${imageDimensionsFromData(new Uint8Array(bytes))?.type ?? "svg+xml"};base64,${bytes.toString("base64")}`;
}
