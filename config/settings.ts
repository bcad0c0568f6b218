import * as z from "zod";
import { captionEdits } from "./caption-edits.ts";
import { allowedSenders, oscMapping, oscTargets, tuioTracker } from "./controller-schemas.ts";
import {
  dailyHours,
  dailyHoursOrEmpty,
  dates,
  hoursOverride,
  specialDays,
  timeZone,
  WEEKDAYS,
} from "./hours-schemas.ts";
import {
  CLIMATES,
  COLOUR_ROLES,
  EXTRA_COLOUR_ROLES,
  LOOK_NAMES,
  type Palette,
  type PaletteName,
  PALETTES,
} from "./look-colours.ts";
import {
  aspect,
  autoOnOff,
  band,
  between,
  colour,
  filePath,
  flag,
  host,
  list,
  oneOf,
  portOrOff,
  SIDES,
  text,
  webUrl,
} from "./schemas.ts";
import { screenSchema } from "./screen-schema.ts";
import {
  DEFAULT_LABELS,
  DEFAULT_STORY,
  DEFAULT_WORDS,
  languageCode,
  languageCodeOrEmpty,
  storyLabel,
  storyLine,
  storyWord,
} from "./story.ts";
import { derived, fileOnly, live, secret, staffOnly, staffSecret } from "./setting-kinds.ts";
import { clusterSettings } from "./cluster-settings.ts";
import { programmeSchema } from "./programme.ts";
import { projectorList } from "./projector-schema.ts";
import { riverSettings } from "./river-settings.ts";
import { alertSettings, exhibiteraSettings, mqttSettings } from "./venue-settings.ts";
import { soundSettings } from "./sound-settings.ts";

const weekdays = Object.fromEntries(
  WEEKDAYS.map((day) => [
    day,
    staffOnly(dailyHoursOrEmpty.default(""), "This day's hours, where they differ from the daily ones."),
  ]),
) as Record<(typeof WEEKDAYS)[number], z.ZodDefault<typeof dailyHoursOrEmpty>>;

/** A section with one setting for each colour of a palette. */
function colours<Extra extends object = object>(
  name: PaletteName,
  extra: z.ZodRawShape = {},
): z.ZodObject & z.ZodType<Palette & Extra> {
  const roles: Record<string, string> = { ...COLOUR_ROLES, ...EXTRA_COLOUR_ROLES };
  const shape = Object.entries(PALETTES[name]).map(([role, value]) => [role, live(colour.default(value), roles[role])]);
  return z.object({ ...Object.fromEntries(shape), ...extra }) as z.ZodObject & z.ZodType<Palette & Extra>;
}

/** The colours of one of aerial's climates, and its land cover. */
function climate(name: PaletteName, fields: number): z.ZodObject & z.ZodType<Palette & { fields: number }> {
  return colours(name, { fields: live(between(0, 1).default(fields), "The share of old land that is farmed.") });
}

/** A longer address would make the QR code too dense to scan from a wall. */
const MAX_POSTCARD_URL_LENGTH = 120;

const TOWN_NAMES = [
  "Alder",
  "Aspen",
  "Birch",
  "Cedar",
  "Crane",
  "Egret",
  "Hazel",
  "Heron",
  "Ibis",
  "Laurel",
  "Linden",
  "Maple",
  "Otter",
  "Poplar",
  "Rowan",
  "Willow",
];

/** Every setting. Types, defaults, validation and the reference page all derive from this. */
export const SECTIONS = {
  show: z.object({
    setup: staffOnly(
      oneOf(["gallery", "table", "classroom"]).default("gallery"),
      "Chooses the defaults of other settings: for a wall, a family touch table or a lesson.",
    ),
    name: fileOnly(
      text(60).default(""),
      'What this show is called in alerts and in other systems. If empty, it is "The Bend on" and the machine\'s name.',
    ),
    preset: live(
      oneOf(LOOK_NAMES).default("night"),
      "The look, and the physics that goes with it. If it is set, the built-in programmes keep to it.",
    ),
    preset_is_chosen: derived(flag.default(false)),
    programme: staffOnly(
      filePath.default("film"),
      'What directs the show: "film", "still", "corridor", a file of your own, or "none" for one look from above.',
    ),
    programmes: derived(z.array(programmeSchema).default([])),
    touchable: live(flag.default(true), "False for a wall that cannot be touched. Nothing then invites a touch."),
    fade_seconds: live(between(0.4, 60).default(1.8), "How long one look takes to fade into the next."),
    seed: fileOnly(
      text(200).default(""),
      "The same seed and the same touches give the same river. If empty, the archive's seed is used, or a random one. Changing it starts a new river.",
    ),
    aspect: fileOnly(
      aspect.default("auto"),
      'The shape of the world, such as "16:9". "auto" takes the screen\'s, or 16:9 with no screen. A change applies from the next new river.',
    ),
    pace: live(between(0, 10).default(1), "How fast the river migrates. At 0 its banks stand still."),
    loop_minutes: live(
      between(0, 10_080).default(10),
      "Minutes without a touch before a new straight river starts, which is the length of the film. 0 turns both off.",
    ),
    replay_minutes: live(
      between(0, 10_080).default(4),
      "Minutes without a touch before each replay of the last ten minutes, if no programme directs them. 0 turns replays off.",
    ),
    captions: live(flag.default(true), "Whether the story's words are shown."),
    tools: live(flag.default(false), "Whether there are towns, challenges, and trays of tools for visitors."),
    calm: live(flag.default(false), "A slower river with still grain, and no bursts or replays."),
  }),
  story: z.object({
    file: fileOnly(filePath.default(""), "A file of your own words. Start from story.example.toml in the data folder."),
    words: derived(list(storyWord).default(DEFAULT_WORDS)),
    lines: derived(list(storyLine).default(DEFAULT_STORY)),
    labels: derived(list(storyLabel).default(DEFAULT_LABELS)),
    edits: derived(captionEdits.default([])),
    language: live(
      languageCode.default("en"),
      "The language of the captions: en, es, fr, de, ja, ar, or one of your own.",
    ),
    second_language: live(languageCodeOrEmpty.default(""), "A second language, shown beside the first."),
    choices: staffOnly(
      list(languageCode).default([]),
      'The languages that visitors get a button for, such as ["en", "ja"].',
    ),
    scale: live(between(0.25, 4).default(1), "The size of the captions, the year count, the scale bar and the legend."),
    table: live(flag.default(false), "For a table: captions face each of its four sides."),
    sides: fileOnly(
      list(oneOf(SIDES)).default([]),
      'The sides that people stand at, such as ["bottom", "top"]. Each gets captions and a tray. If empty, story.table decides.',
    ),
    audience: live(
      oneOf(["general", "children"]).default("general"),
      'Which built-in story is told, if story.file is empty. "children" is for ages 6 to 12.',
    ),
    label_mode: live(
      oneOf(["answers", "all", "off"]).default("answers"),
      'Labels stand beside what they name. "answers" shows only those that answer a visitor.',
    ),
    font: live(
      text(100).default(""),
      'The typeface: "serif", "plain", or the name of a font that is installed. If empty, the children\'s story is plain and any other is serif.',
    ),
    town_names: fileOnly(list(text(30)).default(TOWN_NAMES), "The names that towns are given."),
    reach: fileOnly(
      band.default([0.55, 0.95]),
      "The band of the screen that controls stay in, as fractions from its top.",
    ),
  }),
  display: z.object({
    mode: staffOnly(
      oneOf(["single", "span", "mirror"]).default("single"),
      'One display ("single"), one river across several ("span"), or the same picture on each ("mirror").',
    ),
    screens: fileOnly(
      list(screenSchema).default([]),
      "The displays to use, each as a [[display.screens]] table. If there are none, single uses the primary display and the other modes use all.",
    ),
    bezel: fileOnly(between(0, 2000).default(0), "The gap between spanned displays, in pixels."),
    quality: live(
      oneOf(["auto", "full"]).default("auto"),
      '"auto" lowers the resolution while frames are late; "full" never does.',
    ),
  }),
  hours: z.object({
    time_zone: staffOnly(
      timeZone.default(""),
      'The zone of the opening hours, and of every date that is shown or typed, such as "Europe/Paris". Empty is the machine\'s own.',
    ),
    daily: staffOnly(
      dailyHours.default("00:00-24:00"),
      'The usual hours, such as "10:00-18:00". An end before the start is after midnight.',
    ),
    ...weekdays,
    closed: staffOnly(
      dates.default([]),
      'Closed days, such as ["2027-05-01", "12-25"]. One with no year comes every year.',
    ),
    special: staffOnly(
      specialDays.default([]),
      "Days with hours of their own, each as an [[hours.special]] table with date and open.",
    ),
    override: derived(hoursOverride.default(null)),
    on_open: secret(
      text(2000).default(""),
      "A shell command to run at opening, such as one that turns on a projector.",
    ),
    on_close: secret(text(2000).default(""), "A shell command to run at closing."),
  }),
  staff: z.object({
    pin: staffSecret(text(40).default(""), "Asked for after Ctrl+Shift+Q, before the show quits."),
  }),
  health: z.object({
    memory_mb: fileOnly(between(400, 65_536).default(2000), "Any one process that grows past this is restarted."),
  }),
  river: riverSettings,
  idle: z.object({
    enabled: live(flag.default(true), "Whether the river is nudged when nobody is playing."),
  }),
  touch: z.object({
    strength: live(between(0, 2).default(1), "How hard a touch pushes the river."),
  }),
  look: z.object({
    grain: live(between(0, 0.2).default(0.03), "The strength of the film grain."),
    climate: live(
      oneOf(CLIMATES).default("rainforest"),
      "The landscape of the aerial look. Rainforest takes its colours from [aerial], and the others from sections of their own names.",
    ),
    sun: live(
      between(0, 24).default(12),
      "The hour of the sun, which lights aerial and lidar. It rises at 5 and sets at 19, and the night has a moon.",
    ),
    speed: live(flag.default(false), "Whether the water is coloured by its speed."),
    years: live(
      autoOnOff.default("auto"),
      'Whether the count of river years is shown. "auto" shows it in every look but night, and always for a real river. Unless it is "off", a flood shows its size and its hours there.',
    ),
    scale_bar: live(
      autoOnOff.default("auto"),
      'Whether a scale bar is shown, with a north arrow for a real river. "auto" is as for look.years.',
    ),
    legend: live(
      autoOnOff.default("auto"),
      'Whether a legend explains each colour. "auto" shows only the dated courses of survey.',
    ),
  }),
  sound: soundSettings,
  venue: z.object({
    logo: fileOnly(filePath.default(""), "Your logo, for the wall and for exports: a PNG, JPEG or SVG of up to 5 MB."),
    logo_file: derived(z.object({ file: z.string(), modified: z.number() }).default({ file: "", modified: 0 })),
    credit: live(text(120).default(""), "A line of your own, which stands beside the logo."),
  }),
  postcard: z.object({
    url: fileOnly(
      webUrl("https://example.org/river/", MAX_POSTCARD_URL_LENGTH).default(""),
      "The address of your copy of the static page. If given, a visitor's lake offers a QR code that leads to its postcard.",
    ),
    venue: fileOnly(text(60).default(""), "Your name, as it is printed on a postcard."),
  }),
  night: colours("night"),
  survey: colours("survey"),
  lidar: colours("lidar"),
  classic: colours("classic"),
  aerial: climate("aerial", 0),
  farmland: climate("farmland", 0.88),
  savanna: climate("savanna", 0),
  archive: z.object({
    budget_gb: fileOnly(between(2, 10_000).default(8), "The disk space for the archive and its automatic backups."),
  }),
  osc: z.object({
    host: fileOnly(host.default("127.0.0.1"), 'The address to listen on. "0.0.0.0" opens OSC to the network.'),
    port: fileOnly(portOrOff.default(9000), "The port for OSC, by UDP and TCP. 0 turns it off."),
    query_port: fileOnly(
      portOrOff.default(0),
      "The port for OSCQuery and for OSC over WebSocket, such as 9010. 0 turns it off.",
    ),
    allow: fileOnly(
      allowedSenders.default([]),
      "The addresses and networks that may send. If empty, any sender is allowed.",
    ),
    flip_y: fileOnly(flag.default(false), "For pads whose y runs from the bottom up."),
    map: fileOnly(
      list(oscMapping).default([]),
      "A controller's own addresses and ranges, each as an [[osc.map]] table.",
    ),
    targets: fileOnly(
      oscTargets.default([]),
      'Where OSC goes out to, such as ["10.0.0.7:9001", "tcp://desk.local:3032"].',
    ),
    out_rate: fileOnly(between(0, 60).default(10), "How many times a second the continuous values are sent."),
  }),
  tuio: z.object({
    host: fileOnly(host.default("127.0.0.1"), 'The address to listen on. "0.0.0.0" opens TUIO to the network.'),
    port: fileOnly(portOrOff.default(3333), "The port for TUIO, by UDP and TCP. 0 turns it off."),
    allow: fileOnly(
      allowedSenders.default([]),
      "The addresses and networks that may send. If empty, any sender is allowed.",
    ),
    trackers: fileOnly(
      list(tuioTracker).default([]),
      "Each tracker's part of the picture, as a [[tuio.trackers]] table. If there are none, every tracker covers the whole picture.",
    ),
    rock_radius: live(between(0.5, 8).default(2.5), "The size of the rock under a tagged object, in river widths."),
  }),
  console: z.object({
    host: staffOnly(
      host.default("127.0.0.1"),
      'The address to listen on. "0.0.0.0" opens the console to the network, and needs a password.',
    ),
    port: fileOnly(portOrOff.default(8420), "The port for the staff console and its routes. 0 turns it off."),
    password: staffSecret(text(200).default(""), "The console's password. Any user name is accepted."),
    presenter_password: staffSecret(text(200).default(""), "A second password, which opens only the presenter's page."),
    names: fileOnly(
      list(text(253)).default([]),
      "Host names that the console is reached by, besides this machine's own name and addresses.",
    ),
  }),
  alerts: alertSettings,
  mqtt: mqttSettings,
  exhibitera: exhibiteraSettings,
  cluster: clusterSettings,
};

export type SectionName = keyof typeof SECTIONS;
export type Settings = { [Name in SectionName]: z.output<(typeof SECTIONS)[Name]> } & {
  projectors: z.output<typeof projectorList>;
};

/** Each setting's schema, by its `section.key` name. Only `projectors` is in no section. */
export const SETTINGS: ReadonlyMap<string, z.ZodType> = new Map<string, z.ZodType>([
  ...Object.entries(SECTIONS).flatMap(([section, { shape }]) =>
    Object.entries<z.ZodType>(shape).map(([key, schema]) => [`${section}.${key}`, schema] as const),
  ),
  ["projectors", projectorList],
]);

export const DEFAULTS = Object.fromEntries([
  ...Object.entries(SECTIONS).map(([name, section]) => [name, section.parse({})]),
  ["projectors", []],
]) as Settings;

export function isLive(name: string): boolean {
  return SETTINGS.get(name)?.meta()?.live === true;
}

export function isOnConsole(name: string): boolean {
  return isLive(name) || SETTINGS.get(name)?.meta()?.staffOnly === true;
}

export function isDerived(name: string): boolean {
  return SETTINGS.get(name)?.meta()?.derived === true;
}

export function isSecret(name: string): boolean {
  return SETTINGS.get(name)?.meta()?.secret === true;
}

export function settingValue(settings: Settings, name: string): unknown {
  return name.split(".").reduce<unknown>((values, key) => (values as Record<string, unknown>)[key], settings);
}

/** A copy that is safe to print: secrets are hidden, and derived values are left out. */
export function withoutSecrets({ projectors, ...sections }: Settings): object {
  const hide = (section: string, values: object): object =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([key]) => !isDerived(`${section}.${key}`))
        .map(([key, value]) => [key, value && isSecret(`${section}.${key}`) ? "(hidden)" : value]),
    );
  return {
    ...Object.fromEntries(Object.entries(sections).map(([section, values]) => [section, hide(section, values)])),
    projectors: projectors.map((projector) => ({ ...projector, password: projector.password && "(hidden)" })),
  };
}

/** Fills in an empty seed with `fallback`, which defaults to a random one. */
export function withSeed(settings: Settings, fallback = Math.random().toString(36).slice(2, 10)): Settings {
  return { ...settings, show: { ...settings.show, seed: settings.show.seed || fallback } };
}

export function valuesOf(settings: Settings, names: Iterable<string>): [name: string, value: unknown][] {
  return Array.from(names, (name) => [name, settingValue(settings, name)]);
}
