// Finds names, widths and years among a feature's fields, which every publisher heads differently.

import type { Feature } from "./formats/layer.ts";

const NAME_FIELD = /name|naam|namn|navn|nazwa|nazev|nimi|toponym|^nam$|(^|[^a-z])nom(e|bre)?([^a-z]|$)/i;
/** Fields whose text is never a name: those that OpenStreetMap, Google Earth and GPS programs add. */
const OTHER_FIELD =
  /^[@_]|area|county|basin|file|layer|style|stroke|fill|icon|etymology|source|altitudemode|^(waterway|natural|tunnel|type|kind|sym|desc|cmt|note)/i;
export const WIDTH_FIELD =
  /^((est|mean|avg|river)[_ ]?)?(width|breite|largeur|ancho|largura)\W*_?(m|metres|meters)?\W*$/i;
const YEAR_FIELD =
  /^((survey|map|image)[_ ]?)?(year|yr|date|jahr|datum|ann[eé]e|a[nñ]n?o|fecha|time|timestamp|timespan|begin)$/i;
/** What national data sets write where a river has no name. */
const NO_NAME =
  /^(no[_ ]?data|none|null|<null>|n\/?[ack]|nr|unknown|unnamed|no[_ ]name|sin nombre|sem nome|sans nom|ohne name|名称不明|-+|-?9999+)$/i;
/** SWORD and NHDPlus give each piece's distance from the river's mouth. */
const TO_OUTLET_FIELD = /^((p_)?dist_out|pathlength)$/i;
/** OS Open Rivers, BD TOPO and others say when a piece is drawn against its flow. */
const DIRECTION_FIELD = /^(flow|flow_?dir(ection)?|sens_(de_l_)?ecoul(ement)?)$/i;
const AGAINST_THE_FLOW = /opposite|against|inverse/i;
const METRES_PER_FOOT = 0.3048;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", ı: "i" };

/** A name as it is compared: with no letter case, accents, spaces or punctuation. */
export function normaliseName(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "")
    .replaceAll(/[ßæœøłđðı]/g, (letter) => PLAIN_LETTERS[letter]);
}

/** One line of text, with no control characters that could upset a terminal or an SVG file. */
export const cleanText = (value: unknown): string =>
  typeof value === "string"
    ? value
        .normalize()
        .replaceAll(/[\s\p{Cc}\p{Cs}\ufffe\uffff]+/gu, " ")
        .trim()
    : "";

/** The fields that hold names, best first. If none is headed like a name, those that hold the most varied words serve. */
function nameFields(features: Feature[]): string[] {
  const values = new Map<string, Set<string>>();
  for (const { fields } of features)
    for (const [key, value] of Object.entries(fields))
      if (cleanText(value) && !OTHER_FIELD.test(key))
        values.set(key, (values.get(key) ?? new Set<string>()).add(cleanText(value)));
  const keys = [...values.keys()].sort();
  const headedAsNames = keys.filter((key) => NAME_FIELD.test(key));
  // The shortest is the plain name, before its translations.
  if (headedAsNames.length > 0) return headedAsNames.sort((a, b) => a.length - b.length);
  const words = new Map(
    keys.map((key) => [key, [...values.get(key)!].filter((text) => /^\p{L}\D*$/u.test(text)).length]),
  );
  return keys
    .filter((key) => 2 * words.get(key)! > values.get(key)!.size)
    .sort((a, b) => words.get(b)! - words.get(a)!);
}

/** Returns a function that gives the names of any one of these features, the usual name first. */
export function nameReader(features: Feature[]): (feature: Feature) => string[] {
  const ranks = new Map(nameFields(features).map((key, rank) => [key, rank]));
  return ({ fields }) =>
    Object.keys(fields)
      .filter((key) => ranks.has(key))
      .sort((a, b) => ranks.get(a)! - ranks.get(b)!)
      .map((key) => cleanText(fields[key]))
      .filter((name) => name && !NO_NAME.test(name));
}

const valuesIn = ({ fields }: Feature, heading: RegExp): unknown[] =>
  Object.keys(fields).flatMap((key) => (heading.test(key) ? [fields[key]] : []));

/** A length such as 20, "20,5 m" or "60 ft". It is 0 if it is anything else. */
export function metresIn(value: unknown): number {
  const [, number = "0", feet] = /^(\d+(?:\.\d+|,\d\d?)?) ?(?:m|(ft|'))?$/.exec(String(value).trim()) ?? [];
  return Number(number.replace(",", ".")) * (feet ? METRES_PER_FOOT : 1);
}

/** In metres, or 0. */
export function widthOf(feature: Feature): number {
  return valuesIn(feature, WIDTH_FIELD).map(metresIn).find(Boolean) ?? 0;
}

/** The year in a number, or in a date as text. */
export function yearIn(value: unknown): number | undefined {
  const text = String(value);
  const year = /(?<!\d)(1\d|2[01])\d\d(?=$|\D|[01]\d[0-3]\d$)/.exec(text)?.[0];
  return year ? Number(year) : undefined;
}

/** The year in the name of a file or a layer, such as "cline_1986". A projection's code, a size or a count is none. */
export function yearInName(name: string): number | undefined {
  const year =
    /(?<!\d|(?:epsg|srid|cp|utm|itrf|etrs|gda|jgd|nzgd|nztm|cgcs|sirgas)[\W_]?)(1[6-9]\d|20[0-3])\d(?=$|[\W_]|[01]\d[0-3]\d(?!\d))/i.exec(
      name,
    )?.[0];
  return year ? Number(year) : undefined;
}

export function distanceToOutlet(feature: Feature): number | undefined {
  return valuesIn(feature, TO_OUTLET_FIELD).find((value) => typeof value === "number" && value >= 0) as
    | number
    | undefined;
}

export function isDrawnUpstream(feature: Feature): boolean {
  return valuesIn(feature, DIRECTION_FIELD).some((value) => AGAINST_THE_FLOW.test(cleanText(value)));
}

/** Whether its fields call it standing water. */
export function isLake(feature: Feature): boolean {
  const words = valuesIn(feature, /^(natural|water|kind|type|ftype|fclass)$/i)
    .map(cleanText)
    .join(" ");
  return (
    /\b(water|lake|lakepond|oxbow|pond|lagoon|reservoir)\b/i.test(words) &&
    !/\b(river|canal|stream|riverbank)\b/i.test(words)
  );
}

export function yearOf(feature: Feature): number | undefined {
  return valuesIn(feature, YEAR_FIELD).map(yearIn).find(Boolean);
}

/** OpenStreetMap says `place=town`. Anyone else can add a field named `kind` or `type`. */
export function isTown(feature: Feature): boolean {
  return valuesIn(feature, /^(kind|type|place)$/i).some((value) =>
    /^(town|city|village|hamlet)$/.test(normaliseName(cleanText(value))),
  );
}
