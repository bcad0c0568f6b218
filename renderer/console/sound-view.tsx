import type { JSX } from "preact";
import type { SoundStatus } from "#core/messages/console-api.ts";
import { SettingFields } from "./setting-field.tsx";
import { useShow } from "./connected-show.ts";

const STATES: Record<SoundStatus["state"], string> = {
  off: "The sound is off.",
  starting: "The sound is starting.",
  "no device": "The sound has no device to play on.",
  testing: "Each speaker sounds in turn, from the left. The first chimes once, the second twice, and so on.",
  closed: "The river is silent until the show opens.",
  quiet: "These are quiet hours.",
  playing: "The river is playing.",
};

export function SoundView(): JSX.Element {
  const { status, command } = useShow();
  const { state, devices } = status.sound;
  return (
    <>
      <section>
        <h2>Levels</h2>
        <p class="lead live" aria-live="polite">
          {state === "playing" && status.paused ? "The river is silent while it is paused." : STATES[state]}
        </p>
        <SettingFields group="sound" />
      </section>
      <section>
        <h2>Speakers</h2>
        <SettingFields group="speakers" />
        {devices.length > 0 && <p>Devices: {devices.map((name) => `“${name}”`).join(", ")}.</p>}
        <button onClick={() => void command("speakers", {}, "Testing the speakers, from the left.")}>
          Test the speakers
        </button>
      </section>
    </>
  );
}
