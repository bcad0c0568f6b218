// What staff call each setting. A test checks that every setting on the console is here.
import { WEEKDAYS } from "#config/hours-schemas.ts";
import { type COLOUR_ROLES, type EXTRA_COLOUR_ROLES, PALETTES } from "#config/look-colours.ts";
import { MAX_SPEAKERS } from "#config/sound-settings.ts";
import { capitalised } from "./format.ts";

interface SettingLabel {
  title: string;
  /** In place of the schema's description, where that speaks of keys and values. */
  hint?: string;
  /** The name of each value that can be chosen. */
  choices?: Record<string, string>;
  unit?: string;
  /** The slider's ends and step, where the schema's range is too wide to be useful. Any value can still be typed. */
  slider?: [min: number, max: number, step: number];
}

const AUTO_ON_OFF = { auto: "Automatic", on: "Shown", off: "Hidden" };
const minutes = (title: string, hint?: string): SettingLabel => ({ title, hint, unit: "min", slider: [0, 60, 1] });

const GROUPS = {
  /** These have controls of their own, and are never listed as plain fields. */
  special: {
    "show.setup": { title: "Set-up" },
    "show.preset": { title: "Look" },
    "hours.time_zone": { title: "Time zone" },
    "hours.daily": { title: "Usual hours" },
    ...Object.fromEntries(WEEKDAYS.map((day) => [`hours.${day}`, { title: capitalised(day) }])),
    "hours.closed": { title: "Closed days" },
    "hours.special": { title: "Days with other hours" },
    "show.programme": { title: "Programme" },
    "console.host": { title: "Use from phones and other computers" },
    "console.password": { title: "Console password" },
    "console.presenter_password": { title: "Presenter's password" },
    "staff.pin": { title: "PIN for quitting" },
  },
  picture: {
    "look.climate": {
      title: "Landscape",
      hint: "For the aerial look.",
      choices: { rainforest: "Rainforest", farmland: "Farmland", savanna: "Savanna" },
    },
    "look.sun": {
      title: "Hour of the sun",
      hint: "For the Aerial and Lidar looks. It rises at 5 and sets at 19, and the night has a moon.",
      slider: [0, 24, 0.25],
    },
    "river.takes_places": {
      title: "A real river may take its towns",
      hint: "If not, real places are spared.",
    },
    "river.zoom": {
      title: "Zoom for a real river",
      hint: "Under 1 shows places that lie further off.",
      slider: [0.1, 4, 0.05],
    },
    "look.grain": { title: "Film grain", hint: "" },
    "look.speed": { title: "Colour the water by its speed", hint: "" },
    "look.years": {
      title: "Year count",
      hint: "Automatic shows it in every look but Night, and always for a real river.",
      choices: AUTO_ON_OFF,
    },
    "look.scale_bar": { title: "Scale bar", hint: "Automatic shows it with the year count.", choices: AUTO_ON_OFF },
    "look.legend": { title: "Legend", hint: "Automatic explains only the Survey look's dates.", choices: AUTO_ON_OFF },
  },
  languages: {
    "story.language": { title: "Language", hint: "" },
    "story.second_language": { title: "Second language", hint: "Shown beside the first." },
    "story.choices": { title: "Languages that visitors can choose", hint: "Each gets a button on the wall." },
  },
  text: {
    "show.captions": { title: "Show captions", hint: "" },
    "story.audience": {
      title: "Story",
      hint: "A story file of your own takes the place of either.",
      choices: { general: "For everyone", children: "For ages 6 to 12" },
    },
    "story.label_mode": {
      title: "Labels",
      hint: "Labels stand beside what they name.",
      choices: { answers: "To answer visitors", all: "All", off: "None" },
    },
    "story.scale": { title: "Text size", slider: [0.25, 4, 0.05] },
    "story.font": {
      title: "Typeface",
      hint: "Type serif, plain, or the name of an installed font. If empty, it suits the story.",
    },
    "story.table": { title: "Captions face every side", hint: "For a table." },
  },
  venue: {
    "venue.credit": {
      title: "Credit line",
      hint: "Such as your name. It stands on the wall, and on prints and films.",
    },
  },
  sound: {
    "sound.enabled": { title: "Play sound", hint: "Films get a sound track too." },
    "sound.volume": { title: "Volume", hint: "" },
    "sound.water": { title: "Water", hint: "" },
    "sound.events": { title: "Touches and cutoffs", hint: "" },
    "sound.music": { title: "Music", hint: "" },
    "sound.quiet_hours": { title: "Quiet hours", hint: "The same on every day, such as 09:00-10:30." },
    "sound.quiet_volume": { title: "Volume in quiet hours", hint: "0 is silence." },
  },
  speakers: {
    "sound.device": { title: "Sound device" },
    "sound.speakers": {
      title: "Speakers",
      hint: "They stand in a row along the picture.",
      choices: Object.fromEntries(
        Array.from({ length: MAX_SPEAKERS }, (_, i) => [i + 1, ["1 (mono)", "2 (stereo)"][i] ?? String(i + 1)]),
      ),
    },
    "sound.ceiling_db": { title: "Loudest peak", unit: "dB", slider: [-40, -1, 1] },
  },
  pace: {
    "show.pace": {
      title: "Pace",
      hint: "How fast the river moves across the land. The usual pace is 1.",
      slider: [0, 10, 0.1],
    },
    "show.calm": { title: "Calm" },
    "show.fade_seconds": { title: "Fade between looks", unit: "s", slider: [0.4, 20, 0.2] },
    "river.flood_minutes": minutes("Time between floods", "At 0, a flood comes only when someone asks for one."),
  },
  visitors: {
    "show.touchable": { title: "The wall can be touched", hint: "If not, nothing invites a touch." },
    "touch.strength": { title: "Strength of a touch", hint: "" },
    "show.tools": { title: "Towns and tools", hint: "Visitors get challenges, and trays of tools." },
    "idle.enabled": { title: "Nudge the river when nobody plays", hint: "" },
    "show.replay_minutes": minutes("Replay after", "Minutes without a touch before each replay. At 0 there are none."),
    "show.loop_minutes": minutes("New river after", "Minutes without a touch before a new river. At 0 it runs on."),
  },
  land: {
    "river.uneven_ground": { title: "Uneven ground" },
    "river.clay_plugs": { title: "Hardness of old lakes" },
    "river.recapture": { title: "Pull of open lakes" },
    "river.swell": { title: "Widening in bends" },
    "river.chute_length": { title: "Longest short cut", unit: "widths", slider: [0, 30, 1] },
    "river.widths_per_year": { title: "Bank movement in a year", unit: "widths", slider: [0, 0.1, 0.001] },
  },
  displays: {
    "display.mode": {
      title: "Use of displays",
      hint: "",
      choices: { single: "One display", span: "One river across all", mirror: "The same on each" },
    },
    "display.quality": {
      title: "Resolution",
      hint: "",
      choices: { auto: "Lower if it is slow", full: "Always full" },
    },
  },
  trackers: {
    "tuio.rock_radius": { title: "Size of rocks", unit: "widths", slider: [0.5, 8, 0.1] },
  },
} satisfies Record<string, Record<string, SettingLabel>>;

/** Each look's section has some of these keys. */
const PALETTE_TITLES: Record<keyof typeof COLOUR_ROLES | keyof typeof EXTRA_COLOUR_ROLES | "fields", string> = {
  ground: "Old land",
  land: "Young land",
  river: "River",
  current: "Current",
  neck: "Closing necks",
  lake: "Lakes",
  spark: "Cutoffs",
  visitor: "Touches",
  text: "Text",
  sand: "Sand",
  flood: "Flood water",
  grass: "Grass",
  marsh: "Marsh",
  crop: "Crops",
  soil: "Soil",
  ink_1: "First ink",
  ink_2: "Second ink",
  ink_3: "Third ink",
  ink_4: "Fourth ink",
  ink_5: "Fifth ink",
  fields: "Share of land that is farmed",
};

/** What the console stores that is not a field. */
const OTHER_CHANGES: Record<string, string> = {
  "hours.override": "Today's hours",
  "story.edits": "Reworded captions",
  "tuio.trackers": "Calibration",
  "display.screens": "Corners and blends",
  "river.centerline": "Our river",
};

/** The fields of Our river, for the messages that name them. */
const RIVER_FIELDS: Record<string, string | undefined> = {
  "river.centerline": "the river's file",
  "river.name": "“Name”",
  "river.reach": "“Reach”",
  "river.center": "“Centre on”",
  "river.width_m": "“Width in metres”",
  "river.reverse": "“Reverse the flow”",
  "river.year": "“Year of this course”",
  "river.credit": "“Credit”",
};

/** A setting with no label is in "other", so that it is still shown. */
export type SettingGroup = keyof typeof GROUPS | keyof typeof PALETTES | "other";

const LABELS = new Map(
  Object.entries(GROUPS).flatMap(([group, labels]) =>
    Object.entries<SettingLabel>(labels).map(([name, label]) => [name, { ...label, group: group as SettingGroup }]),
  ),
);

export const LABELLED_NAMES = [...LABELS.keys()];

export function labelOf(name: string): SettingLabel & { group: SettingGroup } {
  const [section, key] = name.split(".") as [keyof typeof PALETTES, keyof typeof PALETTE_TITLES];
  if (section in PALETTES && key in PALETTE_TITLES) return { title: PALETTE_TITLES[key], hint: "", group: section };
  return LABELS.get(name) ?? { title: OTHER_CHANGES[name] ?? name.replaceAll(/[._]/g, " "), group: "other" };
}

/** Puts titles in place of the names of settings in one of the show's messages. */
export function withTitles(message: string): string {
  return message.replaceAll(/\b[a-z]+\.[a-z_\d]+\b/g, (name) =>
    labelOf(name).group === "other" ? (RIVER_FIELDS[name] ?? name) : labelOf(name).title,
  );
}
