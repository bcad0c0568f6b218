// Links get printed, so each version must be read for ever. Version 1 is of a lake, and 2 of a town. docs/web.md has the format.
import { UserError } from "#config/user-error.ts";
import { clamp, type Point } from "../geometry/geometry.ts";
import { decodeShape, encodeShape } from "./shape.ts";
import { decodeTown, encodeTown, type TownCard } from "./town.ts";

/** A lake's centreline, in river widths, or a town. `years` are the river's, when it was cut off or its round ended. */
export type PostcardSubject = ({ lake: Point[] } | { town: TownCard }) & { years: number };

/** All that a postcard shows. */
export type Postcard = PostcardSubject & { venue: string; language: string };

const LAKE_STEPS = 40;
/** By version. Each is enough for a venue of 60 characters, and the towns' names, in any script. */
const MAX_FRAGMENT_LENGTHS: Record<string, number | undefined> = { 1: 330, 2: 700 };
/** Where each field starts, in bytes. The checksum is first. */
const YEARS_AT = 2;
const SUBJECT_AT = 6;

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
export function postcardLink(pageUrl: string, postcard: Postcard): string {
  const { bytes: subject, names } =
    "town" in postcard ? encodeTown(postcard.town) : { bytes: encodeShape(postcard.lake, LAKE_STEPS), names: [] };
  const rows = [`${postcard.language} ${postcard.venue}`, ...names];
  const text = "town" in postcard ? rows.map((row) => row.replaceAll("\n", " ")).join("\n") : rows[0];
  const bytes = Uint8Array.from([...new Uint8Array(SUBJECT_AT), ...subject, ...new TextEncoder().encode(text)]);
  const fields = new DataView(bytes.buffer);
  fields.setUint32(YEARS_AT, clamp(postcard.years, 0, 0xffff_ffff));
  fields.setUint16(0, checksum(bytes.subarray(YEARS_AT)));
  return new URL(`#${"town" in postcard ? 2 : 1}${toBase64Url(bytes)}`, pageUrl).href;
}

/** Reads the part of a link after the `#`, or throws a UserError. A lake starts at the origin. */
export function readPostcard(fragment: string): Postcard {
  const [version] = fragment;
  if (fragment.length > (MAX_FRAGMENT_LENGTHS[version] ?? MAX_FRAGMENT_LENGTHS[1]!))
    throw new UserError("The link is too long to be a postcard.");
  if (/[3-9]/.test(version)) throw new UserError("The link needs a newer version of this page.");
  if (!MAX_FRAGMENT_LENGTHS[version]) throw new UserError(DAMAGED);
  const bytes = fromBase64Url(fragment.slice(1));
  const fields = new DataView(bytes.buffer);
  if (bytes.length <= SUBJECT_AT || fields.getUint16(0) !== checksum(bytes.subarray(YEARS_AT)))
    throw new UserError(DAMAGED);
  let read = SUBJECT_AT;
  const take = (count: number): Uint8Array => {
    // Some text always follows.
    if (read + count >= bytes.length) throw new UserError(DAMAGED);
    return bytes.subarray(read, (read += count));
  };
  const text = (): string => new TextDecoder().decode(bytes.subarray(read));
  const common = (row: string): Omit<Postcard, "lake" | "town"> => {
    const [language, ...venueWords] = row.split(" ");
    return { years: fields.getUint32(YEARS_AT), venue: venueWords.join(" "), language };
  };
  if (version === "1") return { lake: decodeShape(take(2 + LAKE_STEPS)), ...common(text()) };
  const town = decodeTown(take, () => text().split("\n").slice(1));
  if (town?.name === undefined) throw new UserError(DAMAGED);
  return { town, ...common(text().split("\n")[0]) };
}
