import type { LookName } from "#config/look-colours.ts";
import type { SettingControl, SettingsResponse, SettingValue } from "#core/messages/console-api.ts";
import { modelName } from "#core/models/river-constants.ts";
import { askFirst, type Question } from "./confirmation.tsx";
import { controlOf, useShow, valueOf } from "./connected-show.ts";
import { labelOf } from "./setting-labels.ts";
import { questionIfUnsaved } from "./unsaved.ts";

/** The question to ask if a change would destroy something. An undefined `value` undoes the console's change. */
function questionFor(settings: SettingsResponse, name: string, value?: SettingValue): Question | undefined {
  const modelOf = (look: unknown): string => modelName(look as LookName);
  if (name === "show.preset" && modelOf(value ?? settings.fileLook) !== modelOf(valueOf(settings, name)))
    return {
      title: "Start a new river?",
      consequence: "Classic has a river of its own, so changing to or from it ends the river that is on the wall.",
      action: "Change the look",
    };
  // The other story has other captions.
  if (name === "story.audience") return questionIfUnsaved();
  const endsTools = (name === "show.tools" && value !== true) || (name === "show.setup" && value !== "table");
  if (endsTools && valueOf<boolean>(settings, "show.tools"))
    return {
      title: "Remove what visitors have built?",
      consequence: "When towns and tools are turned off, their towns, levees and ditches are gone for good.",
      action: "Go ahead",
    };
  return undefined;
}

export interface Setting extends SettingControl {
  change: (value: SettingValue, done?: string) => Promise<boolean>;
  undo: () => Promise<boolean>;
}

/** One setting, and the ways to change it. Each asks first if it must, and shows its result. */
export function useSetting(name: string): Setting {
  const { settings, update } = useShow();
  const control = controlOf(settings, name);
  const { title } = labelOf(name);
  const caveat = control.onCommandLine ? " The show's command line will set it again at the next start." : "";
  return {
    ...control,
    change: async (value, done = `${title}: saved.`) =>
      (await askFirst(questionFor(settings, name, value))) &&
      update("PUT", `settings/${name}`, { value }, done + caveat),
    undo: async () =>
      (await askFirst(questionFor(settings, name))) &&
      update("DELETE", `settings/${name}`, undefined, `${title}: back as it was.`),
  };
}
