// What the year count, the scale bar and the legend say. map-key-panels.ts draws them.
import { FAN_COLOURS, SPEED_COLOURS } from "#config/look-colours.ts";
import type { WordName } from "#config/story.ts";
import type { DatedCourse } from "#core/history/dated-courses.ts";
import type { Look } from "#core/picture/look.ts";
import type { MapKey } from "#core/picture/map-key.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { fanOpacity, type RealRiver, stageAt } from "#core/real-river/real-river.ts";
import type { FloodStatus } from "#core/water/keyframe.ts";
import { formatDepth, formatNumber, isolated } from "#core/picture/text-format.ts";
import { FULL_POPULATION } from "#core/landscape/towns.ts";
import type { TownShape } from "#core/history/structure-shapes.ts";

export interface LegendEntry {
  label: string;
  /** With none, the entry is a heading. */
  colour?: string;
  pattern?: "dots" | "stripes" | "outline";
}

/** The count moves about seven years a second, so it is shown in tens, which change slowly enough to read. */
const YEAR_STEP = 10;
/** Likewise for the hours of a flood, and a town's people. */
const PEOPLE_STEP = 50;
const HOUR_STEP = 3;
/** In world units. */
const MAX_SCALE_BAR = 10;

/** A real river starts slowly, so its years are shown one by one for this long after its last course. */
const SINGLE_YEARS = 100;

const roundedDown = (years: number): number => YEAR_STEP * Math.floor(years / YEAR_STEP);

/** A count of years or, for a real river, the calendar year. */
function formatYears(years: number, language: string, realRiver?: RealRiver): string {
  if (!realRiver) return formatNumber(roundedDown(years), language);
  if (realRiver.isUndated) return `+${formatNumber(Math.floor(years), language)}`;
  const year = Math.floor(realRiver.firstYear + years);
  const shown = year < roundedDown(realRiver.lastYear + SINGLE_YEARS) ? year : roundedDown(year);
  return formatNumber(shown, language, { useGrouping: false });
}

export function yearLabel(years: number, { words, language }: MapKey, realRiver?: RealRiver): string {
  const number = formatYears(years, language, realRiver);
  if (realRiver) {
    // The words are plural.
    const ahead = years >= 2 && words["years-ahead"].replace("{n}", number.slice(1));
    return [realRiver.name && isolated(realRiver.name), realRiver.isUndated ? ahead : number]
      .filter(Boolean)
      .join(" · ");
  }
  return words.year.includes("{n}") ? words.year.replace("{n}", number) : `${words.year} ${number}`;
}

/**
 * Says whether a real river is shown as it was, or as it might be. Then the outline of its last course is dated too.
 * In a flood it says instead that the ground is invented, since real towns are getting wet.
 */
export function realRiverNote(
  realRiver: RealRiver,
  { years, flood, look, mapKey: { words, language } }: Pick<Snapshot, "years" | "flood" | "look" | "mapKey">,
): LegendEntry[] {
  if (flood) return [{ label: words["real-flood"] }];
  const stage = stageAt(realRiver, years);
  const label = realRiver.isUndated
    ? words["real-present"]
    : formatYears(realRiver.lastYear - realRiver.firstYear, language, realRiver);
  const outline: LegendEntry = { label, colour: look.palette.ground, pattern: "outline" };
  return [{ label: words[`real-${stage}`] }, ...(stage === "future" ? [outline] : [])];
}

/** The key to a real river's fans, while they are shown. */
export function fanKey(
  realRiver: RealRiver,
  { years, flood, mapKey }: Pick<Snapshot, "years" | "flood" | "mapKey">,
): LegendEntry[] {
  if (flood || fanOpacity(realRiver, years) === 0) return [];
  const { words, language } = mapKey;
  return [
    { label: words[realRiver.firstYear < realRiver.lastYear ? "fans" : "fans-guessed"] },
    ...realRiver.fans!.map((fan, i) => ({
      label: realRiver.isUndated
        ? words["years-ahead"].replace("{n}", formatNumber(fan.years, language))
        : formatNumber(realRiver.lastYear + fan.years, language, { useGrouping: false }),
      colour: FAN_COLOURS[i],
    })),
  ];
}

/** The longest round distance that fits, with its length in world units. */
export function scaleBar(riverWidth: number, widthMetres: number, language: string): { length: number; label: string } {
  const metresPerUnit = widthMetres / riverWidth;
  const maxMetres = MAX_SCALE_BAR * metresPerUnit;
  const power = 10 ** Math.floor(Math.log10(maxMetres));
  const metres = power * [5, 2, 1].find((digit) => digit * power <= maxMetres)!;
  const [value, unit] = metres >= 1000 ? [metres / 1000, "kilometer"] : [metres, "meter"];
  return { length: metres / metresPerUnit, label: formatNumber(value, language, { style: "unit", unit }) };
}

function colourEntries({
  name,
  palette,
  fields,
  hardGround,
}: Look): [WordName, string | undefined, LegendEntry["pattern"]?][] {
  if (name === "aerial")
    return [
      ["grass", palette.grass],
      ["young-forest", palette.land],
      ["old-forest", palette.ground],
      ["fields", fields > 0 ? palette.crop : undefined],
      ["marsh", palette.marsh],
    ];
  // In `survey`, land takes the ink of its dated course.
  const isInked = palette.ink_1 !== undefined;
  return [
    ["young-land", isInked ? undefined : palette.land],
    ["old-land", palette.ground],
    ["hard-ground", hardGround > 0 ? palette.land : undefined, "dots"],
  ];
}

/** Each group starts a new row. */
export function legendGroups(
  look: Look,
  courses: readonly DatedCourse[],
  { legend, words, language }: MapKey,
  realRiver?: RealRiver,
): LegendEntry[][] {
  const speeds = look.showsSpeed
    ? [
        { label: words["fast-water"], colour: SPEED_COLOURS.fast },
        { label: words["slow-water"], colour: SPEED_COLOURS.slow },
      ]
    : [];
  if (legend === "none") return speeds.length > 0 ? [speeds] : [];
  const { palette } = look;
  const dated = courses.map(({ colour, scar }): LegendEntry => ({
    colour,
    pattern: "stripes",
    label: formatYears(scar.years, language, realRiver),
  }));
  const colours: ReturnType<typeof colourEntries> = [
    ["river", palette.river],
    ["sand", palette.sand],
    ...colourEntries(look),
    ["lake", palette.lake],
    ["neck", palette.neck],
    ["flood", palette.flood],
    // It would be taken for one of the fans, which are pink too.
    ["visitor", realRiver?.fans ? undefined : palette.visitor],
  ];
  const explained = colours
    .filter(([, colour]) => colour)
    .map(([word, colour, pattern]) => ({ label: words[word], colour, pattern }));
  return [
    legend === "all" ? explained : [],
    speeds,
    dated.length > 0 ? [{ label: words.courses }, ...dated] : [],
  ].filter(({ length }) => length > 0);
}

/** What follows a town's name: its water, a visitor's people, or else its age. */
export function townNote({ waterMetres, isReal, colour, growth, years }: TownShape, mapKey: MapKey): string {
  if (waterMetres > 0) return underWaterLabel(waterMetres, mapKey);
  if (colour === undefined) return isReal ? "" : townYearsLabel(years, mapKey);
  const people = PEOPLE_STEP * Math.round((growth * FULL_POPULATION) / PEOPLE_STEP);
  return mapKey.words.people.replace("{n}", formatNumber(people, mapKey.language));
}

function townYearsLabel(years: number, { words, language }: MapKey): string {
  return words["town-years"].replace("{n}", formatYears(years, language));
}

export function underWaterLabel(metres: number, { words, language }: MapKey): string {
  return words["under-water"].replace("{n}", formatDepth(metres, language));
}

/** A flood's size and its time so far, which stand in place of the years while those wait. Otherwise undefined. */
export function floodLabels(
  flood: FloodStatus | undefined,
  { words, language, floodClock }: MapKey,
): [size: string, time: string] | undefined {
  if (!flood || flood.faded > 0 || !floodClock) return undefined;
  const hours = HOUR_STEP * Math.floor(flood.hours / HOUR_STEP);
  const count = (value: number, unit: string): string =>
    formatNumber(value, language, { style: "unit", unit, unitDisplay: "long" });
  const parts = [hours >= 24 && count(Math.floor(hours / 24), "day"), count(hours % 24, "hour")];
  return [
    words["flood-of"].replace("{n}", formatNumber(Math.round(flood.returnYears), language)),
    parts.filter(Boolean).join(" "),
  ];
}
