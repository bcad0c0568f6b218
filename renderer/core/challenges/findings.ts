// The sentences of a verdict. Each is a label of the story file.
import { filledIn, type LabelName, labelText, type StoryLabel } from "#config/story.ts";
import { formatArea, formatNumber, formatRise } from "../picture/text-format.ts";

/** The unit of each one's number. A postcard stores a finding by its place here, so add new ones only at the end. */
export const FINDING_UNITS = {
  taken: "years",
  flooded: "metres",
  untouched: "none",
  "safe-anyway": "none",
  stopped: "none",
  "stone-held": "years",
  "trees-held": "years",
  "works-held": "years",
  "levee-dry": "metres",
  "works-dry": "metres",
  "levee-held": "none",
  "without-taken": "years",
  "without-flooded": "metres",
  "without-safe": "none",
  "neighbour-lost": "none",
  "neighbour-wetter": "metres",
  "neighbour-drier": "metres",
  "flood-raised": "metres",
  "flood-moved": "none",
  "erosion-moved": "km2",
} as const satisfies Partial<Record<LabelName, string>>;
export type FindingName = keyof typeof FINDING_UNITS;
export const FINDING_NAMES = Object.keys(FINDING_UNITS) as FindingName[];

/** `town` is the name of the town that it is about. */
export interface Finding {
  name: FindingName;
  town: string;
  n?: number;
}

const FORMATS = {
  years: (years: number, language: string) => formatNumber(Math.floor(years), language),
  metres: formatRise,
  km2: formatArea,
  none: () => "",
};

export function findingText({ name, town, n = 0 }: Finding, language: string, labels: readonly StoryLabel[]): string {
  // A number stays on one row with its unit.
  const amount = FORMATS[FINDING_UNITS[name]](n, language).replaceAll(" ", "\u00a0");
  return filledIn(labelText(name, language, labels), { town, n: amount });
}
