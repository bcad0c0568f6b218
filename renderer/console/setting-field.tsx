import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { SettingControl } from "../core/messages/console-api.ts";

interface Props {
  control: SettingControl;
  /** The values to offer where the schema does not list them. */
  choices?: string[];
  change: (value: string | boolean) => void;
  revert: () => void;
}

/** An input of the type that suits a setting's schema. */
export function SettingField({
  control: { name, value, changed, schema },
  choices = schema.enum,
  change,
  revert,
}: Props): JSX.Element {
  const input = useRef<HTMLInputElement & HTMLSelectElement>(null);
  // Set only when the show's value changes, so that nothing being typed is overwritten.
  useEffect(
    () => void Object.assign(input.current!, typeof value === "boolean" ? { checked: value } : { value }),
    [value],
  );
  const type =
    schema.type === "boolean"
      ? "checkbox"
      : schema.type === "number"
        ? "number"
        : schema.pattern?.startsWith("^#")
          ? "color"
          : "text";
  const shared = {
    ref: input,
    id: name,
    "aria-describedby": `${name}-about`,
    onChange: (): void => change(type === "checkbox" ? input.current!.checked : input.current!.value),
  };
  return (
    <div class="field">
      <label for={name}>{name}</label>
      {changed && (
        <button onClick={revert} aria-label={`Revert ${name}`}>
          Revert
        </button>
      )}
      {choices ? (
        <select {...shared}>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {choice || "none"}
            </option>
          ))}
        </select>
      ) : (
        <input {...shared} type={type as "number"} min={schema.minimum} max={schema.maximum} step="any" />
      )}
      <small id={`${name}-about`}>{schema.description}</small>
    </div>
  );
}
