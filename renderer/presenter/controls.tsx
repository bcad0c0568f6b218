import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FeatureName } from "#config/story.ts";
import { type BuiltInScene, findSceneName } from "#core/commands/lesson-commands.ts";
import type { LessonStatus } from "#core/events/report.ts";
import type { PresenterStatus } from "#core/messages/console-api.ts";
import { ComparisonTable } from "../view/overlays/comparison-table.tsx";
import { DepthGraph, SectionGraph } from "../view/overlays/lesson-graphs.tsx";
import type { Send } from "./connection.ts";

interface Props {
  status: PresenterStatus;
  lesson: LessonStatus;
  send: Send;
}

const SPEEDS = { Slow: 0.25, Normal: 1, Fast: 3 };
const LOCK_MINUTES = 15;
const SCENES: Record<BuiltInScene, string> = {
  straight: "A straight river",
  "ripe-neck": "A ripe neck",
  "town-at-risk": "A town at risk",
};
const LABELS: Record<FeatureName | "speed" | "section", string> = {
  "cut-bank": "Cut bank",
  "point-bar": "Point bar",
  neck: "Neck",
  "oxbow-lake": "Oxbow lake",
  "scroll-bars": "Scroll bars",
  speed: "Water speed",
  section: "Cross-section",
};

const asMinutes = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export function TimeControls({ status: { paused }, lesson, send }: Props): JSX.Element {
  /** The slider's own value while it is being moved, since the show's comes a moment late. */
  const [dragged, setDragged] = useState<number>();
  const secondsAgo = dragged ?? lesson.scrubSeconds;
  const words = secondsAgo > 0 ? `${asMinutes(secondsAgo)} ago` : "now";
  const scrub = (seconds: number): void => {
    setDragged(seconds);
    send("scrub", { seconds });
  };
  if (dragged !== undefined && paused && Math.abs(dragged - lesson.scrubSeconds) <= 1) setDragged(undefined);
  return (
    <section>
      <h2>Time</h2>
      <div class="buttons">
        <button class="main" onClick={() => send("pause", { paused: !paused })}>
          {paused ? "Play" : "Pause"}
        </button>
        {Object.entries(SPEEDS).map(([name, factor]) => (
          <button key={name} aria-pressed={lesson.speed === factor} onClick={() => send("speed", { factor })}>
            {name}
          </button>
        ))}
      </div>
      <label for="scrub">Look back: {words}</label>
      <input
        id="scrub"
        type="range"
        min={-lesson.historySeconds}
        max={0}
        value={-secondsAgo}
        aria-valuetext={words}
        onInput={({ currentTarget }) => scrub(-currentTarget.valueAsNumber)}
        onBlur={() => setDragged(undefined)}
      />
    </section>
  );
}

export function SceneControls({ lesson, send }: Props): JSX.Element {
  const [name, setName] = useState("");
  const open = (scene: string, title: string): JSX.Element => (
    <button key={scene} onClick={() => send("scene", { name: scene })}>
      {title}
    </button>
  );
  const save = (event: Event): void => {
    event.preventDefault();
    const replaces = findSceneName(lesson.savedScenes, name);
    if (replaces && !confirm(`Replace the scene “${replaces}”?`)) return;
    send("save-scene", { name }, `Saved “${name.trim()}”.`);
    setName("");
  };
  const remove = (scene: string): void => {
    if (confirm(`Delete the scene “${scene}” for good?`)) send("delete-scene", { name: scene }, `Deleted “${scene}”.`);
  };
  return (
    <section>
      <h2>Scenes</h2>
      <div class="buttons">{Object.entries(SCENES).map(([scene, title]) => open(scene, title))}</div>
      {lesson.savedScenes.map((scene) => (
        <div key={scene} class="buttons">
          {open(scene, scene)}
          <button class="minor" aria-label={`Delete ${scene}`} onClick={() => remove(scene)}>
            Delete
          </button>
        </div>
      ))}
      <form class="buttons" onSubmit={save}>
        <input
          aria-label="A name for this moment"
          placeholder="A name for this moment"
          required
          maxLength={40}
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
        />
        <button class="minor">Save</button>
      </form>
    </section>
  );
}

export function LabelControls({ lesson: { labels, scrubSeconds }, send }: Props): JSX.Element {
  const isPast = scrubSeconds > 0;
  const missing = Object.entries(LABELS).filter(([name]) => labels[name] === false);
  return (
    <section>
      <h2>Labels</h2>
      <div class="buttons">
        {Object.entries(LABELS).map(([name, title]) => (
          <button
            key={name}
            aria-pressed={name in labels && !isPast}
            disabled={isPast}
            onClick={() => send("label", { name, on: !(name in labels) })}
          >
            {title}
          </button>
        ))}
      </div>
      <small aria-live="polite">
        {isPast && "Labels come back when the wall shows the present."}
        {!isPast &&
          missing.length > 0 &&
          `Not in view yet: ${missing.map(([, title]) => title.toLowerCase()).join(", ")}.`}
      </small>
    </section>
  );
}

/** What a presenter needs at any moment, so it is never scrolled out of sight. */
export function LessonBar({ lesson: { lockedSeconds, active, comparison, canUndo }, send }: Props): JSX.Element {
  return (
    <nav class="buttons" aria-label="The lesson">
      <button aria-pressed={Boolean(comparison)} onClick={() => send("what-if", { on: !comparison })}>
        {comparison ? "Stop comparing" : "Compare with and without"}
      </button>
      <button disabled={!canUndo} onClick={() => send("undo")}>
        Undo
      </button>
      <button onClick={() => send("lock", { minutes: lockedSeconds > 0 ? 0 : LOCK_MINUTES })}>
        {lockedSeconds > 0 ? `Let visitors in (${asMinutes(lockedSeconds)} left)` : "Lock visitors out"}
      </button>
      <button disabled={!active} onClick={() => send("end-lesson", {}, "The wall is back to its usual show.")}>
        End the lesson
      </button>
    </nav>
  );
}

export function Results({ status, lesson: { comparison, section } }: Props): JSX.Element {
  return (
    <section>
      <h2>Results</h2>
      {comparison ? (
        <ComparisonTable comparison={comparison} {...status} language="en" />
      ) : (
        <small>
          Build with stone, a levee, trees or a ditch, and press Compare. The wall shows the river without them too.
        </small>
      )}
      {comparison?.graph && <DepthGraph {...comparison.graph} words={status.words} language="en" />}
      {section && <SectionGraph section={section} words={status.words} language="en" />}
      <small>A lesson ends by itself, 20 minutes after you last use this page.</small>
    </section>
  );
}
