import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { WEEKDAYS } from "#config/hours-schemas.ts";
import { useShow, valueOf } from "./connected-show.ts";
import { onSubmit, SelectField } from "./field.tsx";
import { formatForField } from "./format.ts";
import { labelOf } from "./setting-labels.ts";
import { TimesField } from "./times-field.tsx";
import { useUnsaved } from "./unsaved.ts";

const ZONE = "hours.time_zone";

/** The week's hours and their time zone. They are saved together, since a half-typed time could close the show. */
export function WeeklyHours(): JSX.Element {
  const { settings, update } = useShow();
  const [draft, setDraft] = useState<Record<string, string>>({});
  const shown = (name: string): string => draft[name] ?? valueOf(settings, name);
  const edit = (name: string, value: string): void => setDraft((last) => ({ ...last, [name]: value }));
  const isEdited = Object.entries(draft).some(([name, value]) => value !== valueOf(settings, name));
  useUnsaved(isEdited && { what: "the week's hours" });
  const save = async (): Promise<void> => {
    if (await update("PUT", "settings", { values: draft }, "The hours are saved.")) setDraft({});
  };
  const zones = [...new Set([shown(ZONE), ...Intl.supportedValuesOf("timeZone")])].filter(Boolean).toSorted();
  const zoneNames = Object.fromEntries(zones.map((zone) => [zone, zone.replaceAll("_", " ")]));
  const timeThere = formatForField(Date.now(), shown(ZONE) || settings.timeZone).slice(11, 16);
  const knowsTime = shown(ZONE) || !valueOf(settings, ZONE);
  return (
    <form onSubmit={onSubmit(save)}>
      <SelectField
        id={ZONE}
        label="Time zone"
        hint={knowsTime ? `It is ${timeThere} there now.` : undefined}
        value={shown(ZONE)}
        change={(zone) => edit(ZONE, zone)}
        choices={{ "": "The machine's own", ...zoneNames }}
      />
      {["daily", ...WEEKDAYS]
        .map((day) => `hours.${day}`)
        .map((name, i) => (
          <TimesField
            key={name}
            id={name}
            label={labelOf(name).title}
            value={shown(name)}
            change={(value) => edit(name, value)}
            offersUsual={i > 0}
          />
        ))}
      {isEdited && (
        <div class="unsaved">
          <span>Not saved yet</span>
          <button type="button" onClick={() => setDraft({})}>
            Discard
          </button>
          <button class="primary">Save hours</button>
        </div>
      )}
    </form>
  );
}
