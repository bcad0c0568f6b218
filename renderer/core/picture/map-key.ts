import type { Settings } from "#config/settings.ts";
import { type WordName, wordsIn } from "#config/story.ts";
import { venueFilePath } from "./venue-file.ts";
import { hasLand } from "../models/river-constants.ts";
import { riverWidthMetres } from "../models/units.ts";

/** The marginal notes of a map: a year count, a scale bar and a legend. This says which are shown, and in what words. */
export interface MapKey {
  years: boolean;
  /** Whether a flood's size and hours are shown. */
  floodClock: boolean;
  scaleBar: boolean;
  /** "courses" lists only the dated courses, which only `survey` has. */
  legend: "all" | "courses" | "none";
  language: string;
  words: Record<WordName, string>;
  /** As `story.scale`. */
  textScale: number;
  /** "serif", "plain", or the name of an installed font. It is used for all text. */
  font: string;
  riverWidthMetres: number;
  /** The venue's own line, and the address of its logo. Either may be empty. */
  credit: string;
  logo: string;
}

const LEGEND_BY_SETTING = { auto: "courses", on: "all", off: "none" } as const;

export function mapKeyFromSettings(
  settings: Settings,
  language = settings.story.language,
  words = wordsIn(language, settings.story.words),
): MapKey {
  const { show, look, story, river, venue } = settings;
  const isMap = hasLand(settings);
  const isShown = (setting: string): boolean =>
    isMap && (setting === "auto" ? show.preset !== "night" || river.centerline !== "" : setting === "on");
  return {
    years: isShown(look.years),
    floodClock: look.years !== "off",
    scaleBar: isShown(look.scale_bar),
    legend: isMap ? LEGEND_BY_SETTING[look.legend] : "none",
    language,
    words,
    textScale: story.scale,
    font: story.font || (story.audience === "children" ? "plain" : "serif"),
    riverWidthMetres: riverWidthMetres(river),
    credit: venue.credit,
    logo: venue.logo_file.file && venueFilePath(venue.logo_file),
  };
}
