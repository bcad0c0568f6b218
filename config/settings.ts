import * as z from "zod";
import { mapping, senders, targets, tracker } from "./controllers.ts";
import { dates, specialDays, times, timesOrUsual, timeZone, WEEKDAYS } from "./hours.ts";
import { aspect, band, between, colour, flag, host, list, oneOf, port, text } from "./kinds.ts";
import { type Palette, PRESET_NAMES, type PresetName, PRESETS, ROLES } from "./presets.ts";
import { screen } from "./screens.ts";
import { language, languageOrNone, line, SCRIPT } from "./story.ts";

/** A setting that only the settings file and the command line can change. */
function fixed<Schema extends z.ZodType>(schema: Schema, description: string): Schema {
  return schema.meta({ description });
}

/** A setting that a controller may change while the show runs. */
function live<Schema extends z.ZodType>(schema: Schema, description: string): Schema {
  return schema.meta({ description, live: true });
}

/** A setting that is never shown: not in the status, the log, a message or `check`. */
function secret<Schema extends z.ZodType>(schema: Schema, description: string): Schema {
  return schema.meta({ description, secret: true });
}

/** Not a setting that anyone writes, but what was read from a file that one names. */
function derived<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.meta({ derived: true });
}

const weekdays = Object.fromEntries(
  WEEKDAYS.map((day) => [
    day,
    fixed(timesOrUsual.default(""), "This day's hours, where they differ from the daily ones."),
  ]),
) as Record<(typeof WEEKDAYS)[number], z.ZodDefault<typeof timesOrUsual>>;

function colours(preset: PresetName): z.ZodObject & z.ZodType<Palette> {
  const roles: Record<string, string | undefined> = ROLES;
  const shape = Object.entries(PRESETS[preset].palette).map(([role, value]) => [
    role,
    live(colour.default(value), roles[role] ?? "One of the inks that dated courses take in turn."),
  ]);
  return z.object(Object.fromEntries(shape)) as z.ZodObject & z.ZodType<Palette>;
}

/** Every setting. Types, defaults, validation and the reference page all derive from this. */
export const SECTIONS = {
  show: z.object({
    preset: live(oneOf(PRESET_NAMES).default("night"), "The look, and the physics that goes with it."),
    seed: fixed(
      text(200).default(""),
      "The same seed and the same touches give the same river. Empty carries on with the archive's, or picks one. A changed seed starts a new river.",
    ),
    aspect: fixed(
      aspect.default("auto"),
      'The shape of the world, such as "16:9". "auto" takes the screen\'s, or 16:9 with no screen. A running river keeps its world; the next one takes the new shape.',
    ),
    pace: live(between(0.1, 10).default(1), "How fast the river migrates."),
    loop_minutes: live(
      between(0, 10_080).default(10),
      "Minutes untouched before a new straight river starts. 0 never starts over.",
    ),
    replay_minutes: live(
      between(0, 10_080).default(4),
      "Minutes untouched before each replay of the last ten. 0 never replays.",
    ),
    captions: live(flag.default(true), "Whether the story's words are shown."),
    calm: live(flag.default(false), "A slower river with still grain, and no bursts or replays."),
  }),
  story: z.object({
    file: fixed(text(1000).default(""), "A file of your own words. Start from story.example.toml in the data folder."),
    lines: derived(list(line).default(SCRIPT)),
    language: live(language.default("en"), "The language of the captions: en, es, fr, de, ja, ar, or one of your own."),
    second_language: live(languageOrNone.default(""), "A second language, shown beside the first."),
    choices: fixed(list(language).default([]), 'The languages that visitors get a button for, such as ["en", "ja"].'),
    scale: live(between(0.25, 4).default(1), "The size of the captions."),
    table: live(flag.default(false), "For a table: captions face each of its four sides."),
    reach: fixed(
      band.default([0.55, 0.95]),
      "The band of the screen that controls stay in, as fractions from its top.",
    ),
  }),
  display: z.object({
    mode: fixed(
      oneOf(["single", "span", "mirror"]).default("single"),
      'One display ("single"), one river across several ("span"), or the same picture on each ("mirror").',
    ),
    screens: fixed(
      list(screen).default([]),
      "The displays to use, each as a [[display.screens]] table. With none: the primary, or all.",
    ),
    bezel: fixed(between(0, 2000).default(0), "The gap between spanned displays, in pixels."),
    quality: live(
      oneOf(["auto", "full"]).default("auto"),
      '"auto" lowers the resolution while frames are late; "full" never does.',
    ),
  }),
  hours: z.object({
    time_zone: fixed(
      timeZone.default(""),
      'The zone that the hours are in, such as "Europe/Paris". Empty is the machine\'s own.',
    ),
    daily: fixed(
      times.default("00:00-24:00"),
      'The usual hours, such as "10:00-18:00". An end before the start is after midnight.',
    ),
    ...weekdays,
    closed: fixed(
      dates.default([]),
      'Closed days, such as ["2027-05-01", "12-25"]. One with no year comes every year.',
    ),
    special: fixed(
      specialDays.default([]),
      "Days with hours of their own, each as an [[hours.special]] table with date and open.",
    ),
    on_open: secret(
      text(2000).default(""),
      "A shell command to run at opening, such as one that turns on a projector.",
    ),
    on_close: secret(text(2000).default(""), "A shell command to run at closing."),
  }),
  staff: z.object({
    pin: secret(text(40).default(""), "Asked for after Ctrl+Shift+Q, before the show quits."),
  }),
  health: z.object({
    memory_mb: fixed(between(400, 65_536).default(2000), "Any one process that grows past this is restarted."),
  }),
  river: z.object({
    centerline: fixed(
      text(1000).default(""),
      "A real river to start from: a GeoJSON line, or a table of x and y in metres.",
    ),
    width_m: fixed(between(0, 20_000).default(0), "That river's width, in metres."),
    reach: fixed(between(0, 1).default(0.5), "Which part of a long river is shown, from 0 upstream to 1 downstream."),
    course: derived(z.array(z.tuple([z.number(), z.number()])).default([]) as z.ZodType<[number, number][]>),
    uneven_ground: live(
      between(0, 0.95).default(0.75),
      "How much harder the hardest patches of ground are. 0 is an even plain.",
    ),
    clay_plugs: live(between(0, 0.95).default(0.8), "How strongly silted lakes resist the river."),
    recapture: live(between(0, 1).default(0.2), "How strongly open lakes draw the river back."),
    swell: live(between(0, 1).default(0.35), "How much wider the river is in its bends."),
    flood_minutes: live(
      between(0, 10_080).default(1),
      "Minutes from one flood to the next. 0 leaves floods to /bend/flood.",
    ),
    chute_length: live(
      between(0, 30).default(13),
      "The longest short cut that a flood can open, in widths. 0 opens none.",
    ),
  }),
  idle: z.object({
    enabled: live(flag.default(true), "Whether the river is nudged when nobody is playing."),
  }),
  touch: z.object({
    strength: live(between(0, 2).default(1), "How hard a touch pushes the river."),
  }),
  look: z.object({
    grain: live(between(0, 0.2).default(0.03), "The depth of the film grain."),
  }),
  night: colours("night"),
  survey: colours("survey"),
  lidar: colours("lidar"),
  classic: colours("classic"),
  archive: z.object({
    budget_gb: fixed(between(2, 10_000).default(8), "The disk space for the archive and its automatic backups."),
  }),
  osc: z.object({
    host: fixed(host.default("127.0.0.1"), 'The address to listen on. "0.0.0.0" opens OSC to the network.'),
    port: fixed(port.default(9000), "The port for OSC, by UDP and TCP. 0 turns it off."),
    allow: fixed(
      senders.default([]),
      "The addresses and networks that may send. Empty lets in any that can reach the port.",
    ),
    flip_y: fixed(flag.default(false), "For pads whose y runs from the bottom up."),
    map: fixed(list(mapping).default([]), "A controller's own addresses and ranges, each as an [[osc.map]] table."),
    targets: fixed(targets.default([]), 'Where OSC goes out to, such as ["10.0.0.7:9001", "tcp://desk.local:3032"].'),
    out_rate: fixed(between(0, 60).default(10), "How many times a second the neck and the sinuosity go out."),
  }),
  tuio: z.object({
    host: fixed(host.default("127.0.0.1"), 'The address to listen on. "0.0.0.0" opens TUIO to the network.'),
    port: fixed(port.default(3333), "The port for TUIO, by UDP and TCP. 0 turns it off."),
    allow: fixed(
      senders.default([]),
      "The addresses and networks that may send. Empty lets in any that can reach the port.",
    ),
    trackers: fixed(
      list(tracker).default([]),
      "Each tracker's part of the picture, as a [[tuio.trackers]] table. With none, each has all of it.",
    ),
    rock_radius: live(between(0.5, 8).default(2.5), "The size of the rock under a tagged object, in river widths."),
  }),
  console: z.object({
    host: fixed(
      host.default("127.0.0.1"),
      'The address to listen on. "0.0.0.0" opens the console to the network, and needs a password.',
    ),
    port: fixed(port.default(8420), "The port for the staff console and its routes. 0 turns it off."),
    password: secret(text(200).default(""), "Asked of everyone, with any user name."),
    names: fixed(
      list(text(253)).default([]),
      "Host names that the console is reached by, besides this machine's own name and addresses.",
    ),
  }),
};

export type SectionName = keyof typeof SECTIONS;
export type Settings = { [Name in SectionName]: z.output<(typeof SECTIONS)[Name]> };

/** Each setting's schema, by its `section.key` name. */
export const SETTINGS: ReadonlyMap<string, z.ZodType> = new Map(
  Object.entries(SECTIONS).flatMap(([section, { shape }]) =>
    Object.entries<z.ZodType>(shape).map(([key, schema]) => [`${section}.${key}`, schema] as const),
  ),
);

export const DEFAULTS = Object.fromEntries(
  Object.entries(SECTIONS).map(([name, section]) => [name, section.parse({})]),
) as Settings;

export function isLive(name: string): boolean {
  return SETTINGS.get(name)?.meta()?.live === true;
}

export function isDerived(name: string): boolean {
  return SETTINGS.get(name)?.meta()?.derived === true;
}

export function isSecret(name: string): boolean {
  return SETTINGS.get(name)?.meta()?.secret === true;
}

export function valueOf(settings: Settings, name: string): unknown {
  const [section, key] = name.split(".") as [SectionName, string];
  return (settings[section] as Record<string, unknown>)[key];
}

/** The settings as they may be shown. */
export function withoutSecrets(settings: Settings): object {
  const hide = (section: string, values: object): object =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([key]) => !isDerived(`${section}.${key}`))
        .map(([key, value]) => [key, value && isSecret(`${section}.${key}`) ? "(hidden)" : value]),
    );
  return Object.fromEntries(Object.entries(settings).map(([section, values]) => [section, hide(section, values)]));
}

/** Fills in an empty seed, with that of the show being resumed or else a new one. */
export function withSeed(settings: Settings, resumed = Math.random().toString(36).slice(2, 10)): Settings {
  return { ...settings, show: { ...settings.show, seed: settings.show.seed || resumed } };
}
