import { resolve } from "node:path";
import { withSetting } from "#config/edit-settings.ts";
import { RIVER_CHOICE_SETTINGS } from "#config/river-settings.ts";
import { DEFAULTS, type Settings, settingValue } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import type { ListedRiver } from "#core/messages/console-api.ts";
import { requestFor, type RiverRequest } from "#app/data/centerline/request.ts";
import { loadSettings } from "#app/data/settings/load.ts";
import { type CommonOptions, dataFolder } from "./options.ts";
import { outputFormat, writeOutput } from "./output.ts";

export interface RiverOptions extends CommonOptions {
  name?: string;
  out?: string;
}

/** What the settings say of their own river does not hold for another. */
const ABOUT_ONE_RIVER = [...RIVER_CHOICE_SETTINGS, "river.picture", "river.earlier"];

function settingsAndRequest(file: string, options: RiverOptions): { settings: Settings; request: RiverRequest } {
  const centerline = resolve(file);
  const { errors } = loadSettings({ ...options, set: [...(options.set ?? []), `river.centerline=${centerline}`] });
  if (errors.length > 0) throw new UserError(errors.join("\n"));
  const loaded = loadSettings(options);
  let { settings } = loaded;
  if (loaded.river.centerline && loaded.river.centerline !== centerline)
    for (const name of ABOUT_ONE_RIVER.filter((one) => !loaded.isOnCommandLine(one)))
      settings = withSetting(settings, name, settingValue(DEFAULTS, name));
  if (options.name !== undefined) settings = withSetting(settings, "river.name", options.name);
  return { settings, request: { ...requestFor(settings.river, loaded.folderOf, dataFolder(options)), centerline } };
}

function tableOf(rivers: ListedRiver[]): string {
  const nameWidth = rivers.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  return rivers
    .map(({ name, length, remark }) => `${name.padEnd(nameWidth)}  ${length.padStart(8)}  ${remark}`)
    .join("\n");
}

/** The `river` command: lists the rivers in a file, and describes or draws the reach that would be shown. */
export async function river(file: string, options: RiverOptions): Promise<void> {
  const { name, out } = options;
  if (out !== undefined) outputFormat(out, ["svg"]);
  const { settings, request } = settingsAndRequest(file, options);
  const { aspect } = settings.show;
  const { reportOnRiver } = await import("#app/data/centerline/report.ts");
  const { rivers, notes, problems, svg } = await reportOnRiver(request, aspect === "auto" ? 16 / 9 : aspect);
  const paragraphs = [name === undefined ? tableOf(rivers) : "", notes.join("\n")];
  if (!svg && problems.length === 0)
    (out === undefined ? paragraphs : problems).push(`There are ${rivers.length} rivers. Choose one with --name.`);
  if (paragraphs.some(Boolean)) console.log(paragraphs.filter(Boolean).join("\n\n"));
  if (svg && out !== undefined) {
    await writeOutput(out, [svg]);
    console.error(`Wrote ${out}.`);
  }
  if (problems.length > 0) throw new UserError(problems.join("\n"));
}
