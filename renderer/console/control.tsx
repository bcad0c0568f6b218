import type { JSX } from "preact";
import { PRESET_NAMES } from "../../config/presets.ts";
import type { Control as Setting, Controls, Status } from "./api.ts";
import { Field } from "./field.tsx";
import { Picture } from "./picture.tsx";
import { type Act, ask, json, usePolled } from "./requests.ts";

const FOREMOST = ["show.preset", "story.language"];

export function Control({ status, act }: { status: Status; act: Act }): JSX.Element {
  const { value: settings, set } = usePolled(() => json<Controls>("settings"), 3000);
  if (!settings) return <p>Loading…</p>;
  const { controls, languages, trackers, changed } = settings;
  const update = (method: string, path: string, body?: object, done = "Saved."): void =>
    act(
      ask(method, path, body).then(async (response) => set((await response.json()) as Controls)),
      done,
    );
  const command = (type: string, body?: object): void => act(ask("POST", `commands/${type}`, body));
  const choices: Record<string, string[]> = {
    "story.language": languages,
    "story.second_language": ["", ...languages],
  };
  const fields = (wanted: (setting: Setting) => boolean): JSX.Element[] =>
    controls
      .filter(wanted)
      .map((control) => (
        <Field
          key={control.name}
          control={control}
          choices={choices[control.name]}
          change={(value) => update("PUT", `settings/${control.name}`, { value })}
          revert={() => update("DELETE", `settings/${control.name}`, undefined, "Reverted.")}
        />
      ));
  const isColour = ({ name }: Setting): boolean => PRESET_NAMES.some((preset) => name.startsWith(`${preset}.`));

  return (
    <>
      <section>
        <h2>Touch pad</h2>
        <Picture act={act} />
        <div class="buttons">
          <button onClick={() => command("perturb", { x: 0.1 + 0.8 * Math.random(), y: Math.random() })}>
            Touch somewhere
          </button>
          <button onClick={() => command("pause", { paused: !status.paused })}>
            {status.paused ? "Resume" : "Pause"}
          </button>
          <button onClick={() => command("new")}>New river</button>
          <button onClick={() => command("flood")}>Flood</button>
          <button onClick={() => command("replay")}>Replay</button>
        </div>
        {fields(({ name }) => FOREMOST.includes(name))}
        <h3>Setting up</h3>
        <div class="buttons">
          <button
            onClick={() =>
              act(ask("POST", "identify"), "Each display shows its test card for a minute. Press again to end it.")
            }
          >
            Identify displays
          </button>
          {(trackers.length > 0 ? trackers : ["TUIO"]).map((tracker, i) => (
            <button
              key={i}
              disabled={status.calibrating !== null}
              onClick={() => update("POST", `calibration/${i}`, undefined, "Calibrated.")}
            >
              Calibrate {tracker}
            </button>
          ))}
          <button
            onClick={() =>
              confirm("Quit the show? It stays off until someone starts it on its own machine.") &&
              act(ask("POST", "quit"), "The show has quit.")
            }
          >
            Quit the show
          </button>
        </div>
        <p role="status">{status.calibrating && `Touch target ${status.calibrating} of 4 on the table.`}</p>
        <h3>Colours of {status.preset}</h3>
        {fields(({ name }) => name.startsWith(`${status.preset}.`))}
      </section>
      <section>
        <h2>Settings</h2>
        <p>Changes here last through a restart. They leave the settings file as it is.</p>
        {fields((setting) => !FOREMOST.includes(setting.name) && !isColour(setting))}
        {changed.length > 0 && <p>Changed here: {changed.join(", ")}.</p>}
        <button disabled={changed.length === 0} onClick={() => update("DELETE", "settings", undefined, "Reverted.")}>
          Revert every change
        </button>
      </section>
    </>
  );
}
