// Reads a programme's cues, and chooses the programme that is due.

import builtIn from "#config/programmes.toml";
import { builtInProgrammeName, type Cue, isSameName, type Programme, programmeSchema } from "#config/programme.ts";
import { DEFAULTS, type Settings, settingValue } from "#config/settings.ts";
import { parseInput, quoted, UserError } from "#config/user-error.ts";
import { linesCalled, type StoryLine } from "#config/story.ts";
import { interpretationsOf, withSetting } from "#config/edit-settings.ts";
import { hasLand } from "../models/river-constants.ts";
import { LruMap } from "../basics/lru-map.ts";
import type { Command } from "../commands/commands.ts";
import { secondsSchema } from "../commands/direction-commands.ts";
import { OSC_ROUTES } from "../commands/routes.ts";
import { tokensOf } from "../commands/script-line.ts";

/** These belong to the computer, and not to the river. */
const OUT_OF_REACH = /^(display\.|sound\.(?!(volume|water|events|music)$)|show\.(loop|replay)_minutes$)/;
const NEVER_CUED: readonly string[] = ["speakers", "save-scene", "delete-scene", "manual", "cue"];
/** In minutes. With less time than the first the film becomes the corridor's, and with less than the second there is none. */
const MIN_FILM = 8;
const MIN_CORRIDOR = 3;

export const BUILT_IN: Programme[] = (builtIn as unknown as { programme: unknown[] }).programme.map((one) =>
  programmeSchema.parse(one),
);

/** A cue's line as a command. Every change of a setting becomes `set`, with its value checked. Throws a UserError. */
export function readCueLine(line: string): (Command & { seconds?: number }) | undefined {
  const [address, ...args] = tokensOf(line);
  const route = OSC_ROUTES.get(String(address).toLowerCase());
  if (!route) throw new UserError(`${quoted(address ?? line)} is not one of the show's addresses, such as /bend/flood`);
  // In a cue no button follows a look's name, so a number there is the length of its fade.
  if (String(address).toLowerCase() === "/bend/preset") {
    const { name } = route.read(args.slice(0, 1)) as Command & { type: "preset" };
    return { type: "set", name: "show.preset", value: name, seconds: parseInput(secondsSchema, args[1]) };
  }
  const request = route.read(args);
  if (!request) return undefined;
  if (["axis", "finger", "fingerTool"].includes(request.type) || NEVER_CUED.includes(request.type))
    throw new UserError(`a cue cannot send ${address}`);
  if (request.type === "language") return { type: "set", name: "story.language", value: request.code };
  if (request.type === "set") {
    if (OUT_OF_REACH.test(request.name)) throw new UserError(`a cue cannot change ${request.name}`);
    checkedValue(request);
  }
  return request as Command;
}

export function checkedValue({ name, value }: Command & { type: "set" }): unknown {
  return settingValue(withSetting(DEFAULTS, name, ...interpretationsOf(value)), name);
}

/** Throws a UserError for a cue that could never run as it is written. `lines` are the story's. */
export function checkCue(cue: Cue, { cue: all }: Programme, lines: readonly StoryLine[]): void {
  const { name, at, on, after, wait, every } = cue;
  for (const command of [...cue.do, ...cue.one_of].map(readCueLine))
    if (command?.type === "say" && linesCalled(lines, command.name).length === 0)
      throw new UserError(`the story has no line called ${quoted(command.name)}`);
  const earlier = all.slice(0, all.indexOf(cue));
  if (cue.do.length + cue.one_of.length === 0)
    throw new UserError('the cue has nothing to do. Give it lines, as in do = ["/bend/flood"]');
  if (name && earlier.some((other) => isSameName(other.name, name)))
    throw new UserError(`another cue is called ${quoted(name)} too`);
  if (after && !earlier.some((other) => isSameName(other.name, after)))
    throw new UserError(`no cue above this one is called ${quoted(after)}`);
  if (after && at! < 0) throw new UserError("a time that follows another cue cannot be negative");
  if (wait !== undefined && !on) throw new UserError("wait is the longest wait for an event, so it needs on");
  if ([name, at, on, after, every].every((key) => key === undefined))
    throw new UserError("the cue would never run. Give it at, on or a name");
}

const clockFormats = new LruMap<string, Intl.DateTimeFormat>(2);

/** `hours` are as in the settings: "closed", or ranges such as "10:00-13:00, 22:00-01:00". */
function isWithin(hours: string, clockTime: number, zone: string): boolean {
  const options = { timeStyle: "short", hourCycle: "h23", timeZone: zone || undefined } as const;
  if (!clockFormats.has(zone)) clockFormats.set(zone, new Intl.DateTimeFormat("en-GB", options));
  const now = clockFormats.get(zone)!.format(clockTime);
  return hours.split(", ").some((range) => {
    const [from, to] = range.split("-");
    return to !== undefined && (from < to ? now >= from && now < to : now >= from || now < to);
  });
}

/** The one to play now, if any. The first whose hours hold is played. */
export function programmeDue(settings: Settings, clockTime: number): Programme | undefined {
  const { programme, programmes, loop_minutes: minutes } = settings.show;
  const named = (name: string): Programme | undefined => BUILT_IN.find((one) => one.name === name);
  const name = builtInProgrammeName(programme);
  if (!name) return programmes.find(({ hours }) => !hours || isWithin(hours, clockTime, settings.hours.time_zone));
  if (!hasLand(settings)) return undefined;
  if (name === "film" && minutes > 0 && settings.river.course.length > 0) return named("real-river");
  return name !== "film" || minutes >= MIN_FILM ? named(name) : minutes >= MIN_CORRIDOR ? named("corridor") : undefined;
}

/** In seconds. It is Infinity for a programme that never starts again. */
export function lengthOfProgramme({ length }: Programme, { show }: Settings): number {
  return (isSameName("film", show.programme) ? undefined : length) ?? (60 * show.loop_minutes || Infinity);
}
