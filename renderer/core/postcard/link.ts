// Links get printed, so version 1 must be read for ever. docs/web.md has the format.
import { UserError } from "#config/user-error.ts";
import { clamp, type Point } from "../geometry/geometry.ts";
import { decodeShape, encodeShape, SHAPE_BYTES } from "./shape.ts";

/** All that a postcard shows. */
export interface Postcard {
  /** The lake's centreline, in river widths. */
  lake: Point[];
  /** River years when it was cut off. */
  years: number;
  venue: string;
  language: string;
}

const VERSION = "1";
/** Enough for a venue of 60 characters in any script. */
const MAX_FRAGMENT_LENGTH = 330;
/** Where each field starts, in bytes. The checksum is first. */
const YEARS_AT = 2;
const SHAPE_AT = 6;
const TEXT_AT = SHAPE_AT + SHAPE_BYTES;

const DAMAGED = "The link is damaged or incomplete.";

/** The modulus is a prime, so a change to any one byte changes the result. */
function checksum(bytes: Uint8Array): number {
  return bytes.reduce((sum, byte) => (sum * 257 + byte) % 65_521, 1);
}

function toBase64Url(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  } catch {
    throw new UserError(DAMAGED);
  }
}

/** The address of a postcard, given that of the static page. */
export function postcardLink(pageUrl: string, { lake, years, venue, language }: Postcard): string {
  const text = new TextEncoder().encode(`${language} ${venue}`);
  const bytes = new Uint8Array(TEXT_AT + text.length);
  const fields = new DataView(bytes.buffer);
  bytes.set(encodeShape(lake), SHAPE_AT);
  bytes.set(text, TEXT_AT);
  fields.setUint32(YEARS_AT, clamp(years, 0, 0xffff_ffff));
  fields.setUint16(0, checksum(bytes.subarray(YEARS_AT)));
  return new URL(`#${VERSION}${toBase64Url(bytes)}`, pageUrl).href;
}

/** Reads the part of a link after the `#`, or throws a UserError. The lake starts at the origin. */
export function readPostcard(fragment: string): Postcard {
  if (fragment.length > MAX_FRAGMENT_LENGTH) throw new UserError("The link is too long to be a postcard.");
  if (/^[2-9]/.test(fragment)) throw new UserError("The link needs a newer version of this page.");
  if (!fragment.startsWith(VERSION)) throw new UserError(DAMAGED);
  const bytes = fromBase64Url(fragment.slice(VERSION.length));
  const fields = new DataView(bytes.buffer);
  if (bytes.length <= TEXT_AT || fields.getUint16(0) !== checksum(bytes.subarray(YEARS_AT)))
    throw new UserError(DAMAGED);
  const [language, ...venueWords] = new TextDecoder().decode(bytes.subarray(TEXT_AT)).split(" ");
  return {
    lake: decodeShape(bytes.subarray(SHAPE_AT, TEXT_AT)),
    years: fields.getUint32(YEARS_AT),
    venue: venueWords.join(" "),
    language,
  };
}
