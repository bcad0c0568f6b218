import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Settings } from "#config/settings.ts";
import { AccessSettings, questionForSecrets } from "./access-settings.tsx";
import { askFirst } from "./confirmation.tsx";
import { useShow, valueOf } from "./connected-show.ts";
import { DisplayControls } from "./display-controls.tsx";
import { LookPicker } from "./look-picker.tsx";
import { SettingFields } from "./setting-field.tsx";
import { unsavedEdits } from "./unsaved.ts";
import { useSetting } from "./use-setting.ts";
import { WeeklyHours } from "./weekly-hours.tsx";

const SETUPS: Record<Settings["show"]["setup"], [title: string, about: string]> = {
  gallery: ["Gallery wall", "A silent film. Visitors can touch the river, with no controls on screen."],
  table: ["Touch table", "For families. Towns, tools and sound, with captions that face each side."],
  classroom: ["Classroom", "For a lesson. Labels, a scale and a legend, and no replays or restarts."],
};

function SetupPicker(): JSX.Element {
  const { value, change } = useSetting("show.setup");
  return (
    <div class="choices in-words" role="group" aria-label="Set-up">
      {Object.entries(SETUPS).map(([name, [title, about]]) => (
        <button
          key={name}
          aria-pressed={name === value}
          onClick={() => void change(name, `It is set up as a ${title.toLowerCase()}.`)}
        >
          {title} <small>{about}</small>
        </button>
      ))}
    </div>
  );
}

const STEPS: [title: string, content: JSX.Element][] = [
  ["Where is it shown?", <SetupPicker />],
  ["Choose a look", <LookPicker />],
  [
    "Languages, and your name",
    <>
      <SettingFields group="languages" />
      <SettingFields group="venue" />
    </>,
  ],
  ["When is it open?", <WeeklyHours />],
  ["Check the displays", <DisplayControls />],
  ["Passwords and phones", <AccessSettings />],
];

/** Leads through what a new show needs. Each choice takes effect at once, and can be changed later in its own view. */
export function FirstRunView({ part }: { part: string }): JSX.Element {
  const { settings, update } = useShow();
  // The step is in the address, so that the browser's Back goes to the one before.
  const step = Number(part) - 1 in STEPS ? Number(part) - 1 : 0;
  const go = (next: number): void => void (location.hash = `#set-up/${next + 1}`);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (part) heading.current!.focus();
  }, [part]);
  const [title, content] = STEPS[step];
  const [isFinished, setFinished] = useState(false);
  // The fields go first, or leaving would ask about what has just been saved.
  useLayoutEffect(() => {
    if (isFinished) location.hash = "#now";
  }, [isFinished]);
  const finish = async (): Promise<void> => {
    const secrets = Object.fromEntries(unsavedEdits().flatMap(({ values = {} }) => Object.entries(values)));
    // Someone who kept every default has set the show up too, so that is recorded.
    const values = { ...secrets, ...(settings.firstRun && { "show.setup": valueOf(settings, "show.setup") }) };
    if (!(await askFirst(questionForSecrets(secrets)))) return;
    setFinished(
      Object.keys(values).length === 0 || (await update("PUT", "settings", { values }, "The show is set up.")),
    );
  };
  const isLast = step === STEPS.length - 1;
  return (
    <section class="wide steps">
      <small>
        Step {step + 1} of {STEPS.length}
      </small>
      <progress aria-label="Progress of the set-up" value={step + 1} max={STEPS.length} />
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <div key={step}>{!isFinished && content}</div>
      <div class="buttons fill">
        {step > 0 && <button onClick={() => go(step - 1)}>Back</button>}
        <button key="next" class="primary" onClick={() => void (isLast ? finish() : go(step + 1))}>
          {isLast ? "Finish" : "Next"}
        </button>
      </div>
    </section>
  );
}
