import * as z from "zod";
import { listeningHost } from "#config/loopback.ts";
import { isOnConsole, isSecret, type Settings, SETTINGS, settingValue } from "#config/settings.ts";
import { languagesOf } from "#config/story.ts";
import type { SettingControl, SettingsResponse } from "#core/messages/console-api.ts";
import { ownAddresses } from "#app/system/network/own-addresses.ts";
import { isOverridden } from "#app/wall/schedule/todays-hours.ts";
import type { SettingsFiles } from "#app/data/settings/settings-files.ts";
import { resolveZone } from "#app/system/time/dates.ts";

/** Made when the console first asks, since they would slow every launch. */
let jsonSchemas: { name: string; schema: object }[] | undefined;

/** Where other machines can open the console. */
function consoleUrls(settings: Settings["console"]): string[] {
  return ownAddresses()
    .filter((address) => ["0.0.0.0", address].includes(listeningHost(settings)))
    .map((address) => `http://${address}:${settings.port}`);
}

/** All that the console's page knows of the settings. It never holds a secret. */
export function describeSettings(settings: Settings, files: SettingsFiles, now: number): SettingsResponse {
  const changed = files.changedOnConsole;
  jsonSchemas ??= [...SETTINGS]
    .filter(([name]) => isOnConsole(name))
    .map(([name, schema]) => ({ name, schema: z.toJSONSchema(schema, { unrepresentable: "any" }) }));
  const controls = jsonSchemas.map(({ name, schema }) => ({
    name,
    value: isSecret(name) ? settingValue(settings, name) !== "" : settingValue(settings, name),
    changed: changed.includes(name),
    onCommandLine: files.isOnCommandLine(name),
    schema,
  }));
  return {
    controls: controls as SettingControl[],
    changed,
    languages: languagesOf(settings.story.lines),
    trackers: settings.tuio.trackers.map(
      ({ source, sender, port }, i) => source ?? sender ?? (port ? `Port ${port}` : `Tracker ${i + 1}`),
    ),
    fileLook: files.fromFile.show.preset,
    fileProgramme: files.fromFile.show.programme,
    timeZone: resolveZone(settings.hours.time_zone),
    hoursOverridden: isOverridden(settings.hours, now),
    firstRun: files.isFirstRun,
    addresses: consoleUrls(settings.console),
  };
}
