import type { ProgrammeStatus } from "#core/events/report.ts";
import type { JSX } from "preact";
import { SelectField } from "./field.tsx";
import { useSetting } from "./use-setting.ts";
import { useShow } from "./connected-show.ts";
import { formatDuration } from "./format.ts";

const NAMES: Record<string, string> = {
  film: "The film",
  still: "Still: one look, drifting",
  corridor: "Corridor: three minutes",
  none: "None: one look, from above",
};

function describe({ name, state, playing, next, next_in_seconds: seconds }: ProgrammeStatus): string {
  if (state === "manual") return "A performer is in charge, so the show does nothing by itself.";
  if (!name) return "No programme is playing.";
  const now = playing ? `${name}: ${playing}` : name;
  if (state === "waiting") return `“${now}” is waiting while someone uses the show.`;
  const when = seconds === null ? "" : ` in ${formatDuration(seconds)}`;
  return `Playing “${now}”.${next && ` Next is “${next}”${when}.`}`;
}

/** What is playing and what is next, the choice of programme, and a button for each cue. */
export function ProgrammePanel(): JSX.Element {
  const { status, settings, command } = useShow();
  const setting = useSetting("show.programme");
  const chosen = String(setting.value);
  const own = [settings.fileProgramme, chosen].filter((name) => !(name in NAMES));
  const { programme } = status;
  return (
    <section>
      <h2>Programme</h2>
      {status.open && programme && <p class="live">{describe(programme)}</p>}
      <SelectField
        id="programme"
        label="What directs the show"
        choices={{ ...NAMES, ...Object.fromEntries(own.map((file) => [file, `Our own: ${file}`])) }}
        value={chosen}
        change={(name) => void setting.change(name)}
      />
      <div class="buttons" role="group" aria-label="Cues">
        {programme?.state === "manual" && (
          <button
            class="primary"
            onClick={() => void command("manual", { on: false }, "The show runs by itself again.")}
          >
            Let it run by itself
          </button>
        )}
        {programme?.cues.map((name) => (
          <button key={name} class="chip" onClick={() => void command("cue", { name }, `The cue “${name}” has run.`)}>
            {name}
          </button>
        ))}
      </div>
    </section>
  );
}
