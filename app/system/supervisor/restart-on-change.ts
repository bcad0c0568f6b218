import { isDeepStrictEqual } from "node:util";
import type { SettingsStore } from "#config/settings-store.ts";
import type { Settings } from "#config/settings.ts";

type Stop = () => void;

/** Starts something with the settings that `select` picks, and starts it again whenever they change. */
export function restartOnChange<Selected>(
  settings: SettingsStore,
  select: (settings: Settings) => Selected,
  start: (selected: Selected) => Stop | undefined,
): void {
  let selected = select(settings.current);
  let stop = start(selected);
  settings.onChange(() => {
    const next = select(settings.current);
    if (isDeepStrictEqual(next, selected)) return;
    selected = next;
    stop?.();
    stop = start(selected);
  });
}
