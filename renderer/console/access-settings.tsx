import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isLoopback } from "#config/loopback.ts";
import { askFirst, type Question } from "./confirmation.tsx";
import { useShow, valueOf } from "./connected-show.ts";
import { Field, onInput, onSubmit } from "./field.tsx";
import { runAction } from "./message.tsx";
import { labelOf } from "./setting-labels.ts";
import { useUnsaved } from "./unsaved.ts";
import { useSetting } from "./use-setting.ts";

/** Undefined if there are none. */
export function questionForSecrets(secrets: Record<string, string>): Question | undefined {
  const lines = Object.entries(secrets).map(([name, typed]) => `${labelOf(name).title}: “${typed}”.`);
  if (lines.length === 0) return undefined;
  const them = lines.length > 1 ? "them" : "it";
  const consequence = `${lines.join(" ")} Write ${them} down, since the console never shows ${them} again.`;
  return { title: `Save ${them}?`, consequence, action: `Save ${them}` };
}

/** The server never sends a secret back, so this can only replace it. What is typed is visible, to prevent typos. */
function SecretField({ name, hint }: { name: string; hint: string }): JSX.Element {
  const { value: isSet, change } = useSetting(name);
  const [typed, setTyped] = useState("");
  const { title } = labelOf(name);
  const values = { [name]: typed };
  useUnsaved(typed !== "" && { what: `“${title}”`, values });
  const save = async (): Promise<void> => {
    if ((await askFirst(questionForSecrets(values))) && (await change(typed))) setTyped("");
  };
  return (
    <form onSubmit={onSubmit(save)}>
      <Field id={name} label={title} hint={`${isSet ? "One is set." : "There is none."} ${hint}`}>
        <div class="buttons fill">
          <input
            id={name}
            type="text"
            required
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
            value={typed}
            onInput={onInput(setTyped)}
          />
          <button aria-label={`Save ${title}`}>Save</button>
        </div>
      </Field>
    </form>
  );
}

function NetworkSwitch(): JSX.Element {
  const { settings } = useShow();
  const { name, value, change } = useSetting("console.host");
  const isOn = !isLoopback(String(value));
  const toggle = async (): Promise<unknown> => {
    if (!isOn && !valueOf<boolean>(settings, "console.password"))
      return runAction(Promise.reject(new Error("Set a console password first.")));
    const consequence =
      "The console will then open only on the show's own machine, and can be turned on again only there.";
    const question = isOn ? { title: "Shut out other devices?", consequence, action: "Shut them out" } : undefined;
    return (await askFirst(question)) && change(isOn ? "127.0.0.1" : "0.0.0.0");
  };
  const hint =
    settings.addresses.length > 0
      ? `On the same network, open ${settings.addresses.join(" or ")}`
      : "It needs a password. Use it on a staff network, since the connection is not encrypted.";
  return (
    <Field id={name} label={labelOf(name).title} hint={hint}>
      <input id={name} type="checkbox" role="switch" checked={isOn} onClick={onSubmit(toggle)} />
    </Field>
  );
}

/** Who may use the console, and from where. */
export function AccessSettings(): JSX.Element {
  return (
    <>
      <SecretField name="console.password" hint="It opens this console." />
      <NetworkSwitch />
      <SecretField
        name="console.presenter_password"
        hint="It opens only the presenter's page, and needs a console password."
      />
      <SecretField name="staff.pin" hint="The wall asks for it after Ctrl+Shift+Q." />
    </>
  );
}
