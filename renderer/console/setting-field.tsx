import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SettingsResponse, SettingValue } from "#core/messages/console-api.ts";
import { useShow } from "./connected-show.ts";
import { Field, onInput, Select, Switch } from "./field.tsx";
import { languageNames } from "./format.ts";
import { LABELLED_NAMES, labelOf, type SettingGroup } from "./setting-labels.ts";
import { useUnsaved } from "./unsaved.ts";
import { type Setting, useSetting } from "./use-setting.ts";

export function UndoButton({ setting }: { setting: Setting }): JSX.Element | null {
  return setting.changed ? (
    <button
      type="button"
      class="plain"
      aria-label={`Undo ${labelOf(setting.name).title}`}
      onClick={() => void setting.undo()}
    >
      Undo
    </button>
  ) : null;
}

interface Draft {
  shown: SettingValue;
  type: (typed: string) => void;
  commit: (value: SettingValue) => void;
  /** Drops what was typed but never sent. */
  abandon: () => void;
}

/** What is being typed or sent is shown in place of the show's value, until the show has taken or refused it. */
function useDraft({ name, value, change }: Setting): Draft {
  const [draft, setDraft] = useState<{ value: SettingValue; isSent: boolean }>();
  useUnsaved(draft?.isSent === false && { what: `“${labelOf(name).title}”` });
  return {
    shown: draft ? draft.value : value,
    type: (typed) => setDraft({ value: typed, isSent: false }),
    commit(next): void {
      const sent = { value: next, isSent: true };
      setDraft(sent);
      void change(next).then(() => setDraft((latest) => (latest === sent ? undefined : latest)));
    },
    abandon: () => setDraft((latest) => (latest?.isSent ? latest : undefined)),
  };
}

/** The inputs that suit a setting's schema. */
function Inputs({ setting }: { setting: Setting }): JSX.Element {
  const { settings, status } = useShow();
  const { shown, type, commit, abandon } = useDraft(setting);
  const { name, schema } = setting;
  const { title, unit, slider, ...label } = labelOf(name);
  const languages = languageNames(settings.languages);
  const choices =
    { "story.language": languages, "story.second_language": { "": "None", ...languages } }[name] ??
    label.choices ??
    (schema.enum && Object.fromEntries(schema.enum.map((choice) => [choice, choice])));
  const named = { id: name, "aria-describedby": (label.hint ?? schema.description) ? `${name}-hint` : undefined };
  const typed = {
    value: Array.isArray(shown) ? shown.join(", ") : String(shown),
    onInput: onInput(type),
    onChange: onInput(commit),
    onBlur: abandon,
  };

  if (schema.type === "boolean") return <Switch {...named} checked={shown === true} change={commit} />;
  if (name === "story.choices") {
    const chosen = shown as string[];
    const toggled = (code: string): string[] =>
      chosen.includes(code) ? chosen.filter((other) => other !== code) : [...chosen, code];
    return (
      <div class="buttons" role="group" aria-label={title}>
        {Object.entries(languages).map(([code, words]) => (
          <button key={code} class="chip" aria-pressed={chosen.includes(code)} onClick={() => commit(toggled(code))}>
            {words}
          </button>
        ))}
      </div>
    );
  }
  if (choices) return <Select {...named} choices={choices} value={typed.value} change={commit} />;
  if (schema.pattern?.startsWith("^#")) return <input {...named} {...typed} type="color" />;
  if (schema.minimum === undefined || schema.maximum === undefined)
    return (
      <>
        <input {...named} {...typed} type="text" list={`${name}-suggestions`} />
        <datalist id={`${name}-suggestions`}>
          {name === "sound.device" && status.sound.devices.map((device) => <option key={device} value={device} />)}
        </datalist>
      </>
    );
  const [min, max, step] = slider ?? [schema.minimum, schema.maximum, schema.type === "integer" ? 1 : 0.01];
  return (
    <div class="amount">
      <input {...named} type="range" min={min} max={max} step={step} {...typed} />
      <input {...typed} type="number" step="any" aria-label={`${title}, as a number`} />
      {unit && <span>{unit}</span>}
    </div>
  );
}

function SettingField({ name }: { name: string }): JSX.Element {
  const setting = useSetting(name);
  const { title, hint = setting.schema.description } = labelOf(name);
  return (
    <Field id={name} label={title} hint={hint}>
      <UndoButton setting={setting} />
      <Inputs setting={setting} />
    </Field>
  );
}

/** The fields of one group, in the order of their labels. */
export function SettingFields({ group }: { group: SettingGroup }): JSX.Element {
  return (
    <>
      {namesIn(useShow().settings, group).map((name) => (
        <SettingField key={name} name={name} />
      ))}
    </>
  );
}

function namesIn({ controls }: SettingsResponse, group: SettingGroup): string[] {
  const names = controls.map(({ name }) => name).filter((name) => labelOf(name).group === group);
  return names.toSorted((a, b) => LABELLED_NAMES.indexOf(a) - LABELLED_NAMES.indexOf(b));
}

/** A titled group of settings. An empty one is left out. */
export function SettingsSection({ title, group }: { title: string; group: SettingGroup }): JSX.Element | null {
  return namesIn(useShow().settings, group).length > 0 ? (
    <section>
      <h2>{title}</h2>
      <SettingFields group={group} />
    </section>
  ) : null;
}
