import type { JSX } from "preact";
import type { RiverChoice } from "#config/river-settings.ts";
import type { ListedRiver } from "#core/messages/console-api.ts";
import { Field, Switch } from "./field.tsx";

/** A field's value stays as it was typed. The show checks it. */
export type Choice = { [Key in keyof RiverChoice]: RiverChoice[Key] | string };

export const DEFAULT_CHOICE: Choice = {
  name: "",
  width_m: 0,
  reach: 0.5,
  center: [],
  reverse: false,
  year: 0,
  credit: "",
};

interface Props {
  rivers: ListedRiver[];
  choice: Choice;
  change: (changes: Partial<Choice>) => void;
}

export function RiverChoiceFields({ rivers, choice, change }: Props): JSX.Element {
  const typed = (key: "name" | "width_m" | "center" | "year" | "credit", label: string, hint: string): JSX.Element => (
    <Field id={key} label={label} hint={hint}>
      <input
        id={key}
        type="text"
        inputMode={key === "width_m" || key === "year" ? "decimal" : "text"}
        value={String(choice[key] || "")}
        onInput={({ currentTarget }) => change({ [key]: currentTarget.value })}
      />
    </Field>
  );
  const isListed = rivers.some(({ name }) => name === choice.name);
  return (
    <>
      {rivers.length > 1 ? (
        <Field id="name" label="River">
          <select id="name" value={choice.name} onChange={({ currentTarget }) => change({ name: currentTarget.value })}>
            {!isListed && <option value={choice.name}>{choice.name || "Choose one"}</option>}
            {rivers.map(({ name, length, remark }) => (
              <option key={name} value={name}>
                {name}: {length}, {remark}
              </option>
            ))}
          </select>
        </Field>
      ) : (
        typed("name", "Name", "Shown on the wall, if the file has none.")
      )}
      <Field id="reach" label="Reach, from upstream to downstream">
        <input
          id="reach"
          type="range"
          min={0}
          max={1}
          step={0.005}
          value={choice.reach}
          onInput={({ currentTarget }) => change({ reach: currentTarget.valueAsNumber, center: [] })}
        />
      </Field>
      {typed("center", "Or centre on", "A latitude and longitude, such as 51.5, -0.12.")}
      {typed(
        "width_m",
        "Width in metres",
        "If empty, it comes from the file or the bends. Measure it on a map if you can.",
      )}
      <Field id="reverse" label="Reverse the flow">
        <Switch id="reverse" checked={choice.reverse === true} change={(reverse) => change({ reverse })} />
      </Field>
      {typed("year", "Year of this course", "If empty, a date in the file is used.")}
      {typed("credit", "Credit", "What the data's licence asks for. OpenStreetMap is credited by itself.")}
    </>
  );
}
