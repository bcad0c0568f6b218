import { isDeepStrictEqual } from "node:util";
import { isLive, isSecret, type Settings, SETTINGS, settingValue } from "#config/settings.ts";
import { resolveZone } from "#app/system/time/dates.ts";

/**
 * The settings that followers take from the leader. What is drawn comes with each snapshot, so these matter for the
 * hours, a window's background and the status.
 */
const SHARED = [...SETTINGS.keys()].filter(
  (name) => !isSecret(name) && (name.startsWith("hours.") || (isLive(name) && !/^(display|sound)\./.test(name))),
);

/** Whether a follower's own value would have no effect. */
export function isDecidedByLeader(name: string): boolean {
  return SHARED.includes(name) || /^(story\.|river\.|sound\.|show\.programme$)/.test(name);
}

/** `hours` are those in force, which another system may have overridden. */
export function sharedSettings(settings: Settings, hours: Settings["hours"]): Record<string, unknown> {
  const inForce = { ...settings, hours: { ...hours, time_zone: resolveZone(hours.time_zone) } };
  return Object.fromEntries(SHARED.map((name) => [name, settingValue(inForce, name)]));
}

/** The leader's values that differ from a follower's. Any name that is not shared is ignored. */
export function changedSettings(settings: Settings, values: Record<string, unknown>): [string, unknown][] {
  return SHARED.filter((name) => name in values && !isDeepStrictEqual(values[name], settingValue(settings, name))).map(
    (name) => [name, values[name]],
  );
}
