import { statSync } from "node:fs";
import { extname } from "node:path";
import { parseXml, XmlError } from "@rgrove/parse-xml";
import { imageDimensionsFromData } from "image-dimensions";
import type { Settings } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { checkedImageSize } from "#app/system/files/image-size.ts";
import { decodeText, readBytes } from "#app/system/files/read-file.ts";

const MAX_BYTES = 5 * 2 ** 20;
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** A browser draws nothing at all of an SVG that is not well-formed XML, or that lacks its namespace. */
function checkSvg(file: string, text: string): void {
  // Adobe Illustrator declares entities of its own.
  const entities = new Map(
    Array.from(text.matchAll(/<!ENTITY\s+(\S+)\s+(["'])(.*?)\2/gs), ([, name, , value]) => [`&${name};`, value]),
  );
  let namespace: string | undefined;
  try {
    namespace = parseXml(text, { resolveUndefinedEntity: (name) => entities.get(name) }).root?.attributes.xmlns;
  } catch (error) {
    const fault = error instanceof XmlError ? error.message.split("\n")[0] : "it is nested too deeply";
    throw new UserError(`${file} is not a valid SVG: ${fault}. Export it again, or write & as &amp;.`);
  }
  if (namespace !== SVG_NAMESPACE)
    throw new UserError(`${file} is not a valid SVG: its <svg> tag needs xmlns="${SVG_NAMESPACE}".`);
}

/** Takes a full path. Throws a UserError if the pages could not show the file. */
export function checkLogo(file: string): Settings["venue"]["logo_file"] {
  const bytes = readBytes(file, MAX_BYTES);
  const isSvg = extname(file).toLowerCase() === ".svg" && bytes.includes("<svg");
  if (isSvg) checkSvg(file, decodeText(bytes, { strict: false }));
  else if (!checkedImageSize(bytes, file))
    throw new UserError(`${file} is not a PNG, a JPEG or an SVG. Save it as one.`);
  return { file, modified: statSync(file).mtimeMs };
}

export function logoAsDataUrl(file: string): string {
  const bytes = readBytes(file, MAX_BYTES);
  return `data:image/${imageDimensionsFromData(new Uint8Array(bytes))?.type ?? "svg+xml"};base64,${bytes.toString("base64")}`;
}
