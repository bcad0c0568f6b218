import type { JSX } from "preact";
import { askFirst } from "./confirmation.tsx";
import { Figures } from "./figures.tsx";
import { formatDuration } from "./format.ts";
import { useShow } from "./connected-show.ts";
import { TodaysHours } from "./todays-hours.tsx";
import { WallPreview } from "./wall-preview.tsx";
import { ProgrammePanel } from "./programme-panel.tsx";

const NEW_RIVER = {
  title: "Start a new river?",
  consequence: "The river on the wall ends, and a straight one begins. The old one stays in History.",
  action: "Start a new river",
};

function RiverButtons(): JSX.Element {
  const { status, command } = useShow();
  const { paused, open } = status;
  const buttons = {
    [paused ? "Resume" : "Pause"]: () =>
      command("pause", { paused: !paused }, paused ? "The river is moving again." : "The river is paused."),
    Flood: () => command("flood", {}, "A flood is rising."),
    Replay: () => command("replay", {}, "A replay of the last minutes is starting. A touch ends it."),
    // A closed show refuses, and says why, so there is nothing to ask.
    "New river": async () =>
      (await askFirst(open ? NEW_RIVER : undefined)) && command("new", {}, "A new river has begun."),
    "Touch somewhere": () =>
      command("perturb", { x: 0.1 + 0.8 * Math.random(), y: Math.random() }, "You touched the river."),
  };
  return (
    <div class="buttons fill">
      {Object.entries(buttons).map(([name, press], i) => (
        <button key={i} class={name === "Resume" ? "primary" : ""} onClick={() => void press()}>
          {name}
        </button>
      ))}
    </div>
  );
}

/** For front-of-house staff: the show's problems, today's hours, and the few things that they may be asked to do. */
export function TodayView(): JSX.Element {
  const { status, settings, stale } = useShow();
  const { problems, last_touch: touched } = status;
  return (
    <>
      {settings.firstRun && (
        <div class="notice good wide">
          <p>This show has not been set up yet. It takes a few minutes.</p>
          <a class="button primary" href="#set-up">
            Set it up
          </a>
        </div>
      )}
      <div class="view today wide">
        <TodaysHours />
        <section>
          <h2>On the wall</h2>
          <WallPreview touchable />
          <RiverButtons />
          <small>Tap the picture to touch the river, or drag sideways to pull it.</small>
        </section>
        <ProgrammePanel />
        <section>
          <h2>{problems.length > 0 ? "Needs attention" : stale ? "When it last answered" : "So far"}</h2>
          {problems.map((problem) => (
            <p class="problem" key={problem}>
              {problem}
            </p>
          ))}
          <Figures
            figures={{
              "Last touch": touched ? `${formatDuration((Date.now() - Date.parse(touched)) / 1000)} ago` : "None yet",
              // A show that starts outside opening hours has not yet read its river.
              ...(status.tick > 0 && {
                "Lakes made": status.cutoffs.toLocaleString(),
                "River's age": `${Math.floor(status.years).toLocaleString()} years`,
              }),
            }}
          />
        </section>
      </div>
    </>
  );
}
