import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Tool } from "#core/events/events.ts";
import { clamp } from "#core/geometry/geometry.ts";
import { fractionsOf, type Position } from "#core/geometry/world.ts";
import type { CameraStatus } from "#core/events/report.ts";
import { withZoom, zoomOf } from "#core/geometry/camera-sliders.ts";
import { Camera, type Pose } from "#core/geometry/camera.ts";
import type { PresenterStatus } from "#core/messages/console-api.ts";
import { usePreview } from "../console/use-polled.ts";
import { positionWithin } from "../console/watch-strokes.ts";
import { ARROWS } from "../view/input/keyboard-cursor.ts";
import { request, type Send } from "./connection.ts";

const PREVIEW_INTERVAL_MS = 400;
/** A fraction of the picture for each press of an arrow. */
const KEY_STEP = 0.02;
const MODES: Record<Tool | "point" | "look" | "gauge", [name: string, hint: string]> = {
  point: ["Point", "Touch the picture to point at the wall. It works while paused."],
  look: ["Look at", "Touch a place, and the camera comes down to it."],
  gauge: ["Gauge", "Tap to stand a depth gauge. The graph reads the newest."],
  bend: ["Bend", "Tap to start a bend, drag to pull the river, or draw across a neck to cut it."],
  town: ["Town", "Hold to see how often each place floods, and let go where the town should stand."],
  stone: ["Stone", "It holds a bank, and keeps no water out. Draw along the bank, or tap beside it."],
  levee: ["Levee", "It keeps floods out, and holds no bank. Draw a line, or tap a town to ring it."],
  trees: ["Trees", "They slow both the bank and the water. Draw a belt, or tap."],
  dig: ["Dig", "Draw across a bend, or tap inside it."],
};
const FLOODS = { "Small flood": 5, Flood: 50, "Great flood": 1000 };
const GAUGE_IDS = ["A", "B", "C", "D"];
type Mode = keyof typeof MODES;

/** The camera comes at least this close, as `zoomOf` counts it. */
const LOOKING_ZOOM = 0.5;

function lookingAt(position: Position, { pose, wholeWidths, world }: CameraStatus): Pose {
  const place = new Camera(pose, world, (2 * world[2]) / wholeWidths).placeAt(position);
  return withZoom(pose, Math.max(zoomOf(pose, wholeWidths), LOOKING_ZOOM), wholeWidths, fractionsOf(world, place));
}

/** The wall's picture, which the presenter points at and draws on with one finger, or with the arrow keys and Enter. */
export function WallPad({ send, status }: { send: Send; status: PresenterStatus }): JSX.Element {
  const { camera, gauges } = status;
  const { address } = usePreview(() => request("preview.jpg"), PREVIEW_INTERVAL_MS);
  const [mode, setMode] = useState<Mode>("point");
  const [cursor, setCursor] = useState<Position>({ x: 0.5, y: 0.5 });
  const fingerId = useRef<number>(undefined);

  const act = (phase: "perturb" | "drag" | "lift", position: Position): void => {
    setCursor(position);
    if (mode === "point") return send("pointer", position);
    if (mode === "look") {
      if (phase === "lift" && camera) send("camera", { pose: lookingAt(position, camera), seconds: 3 });
      return;
    }
    if (mode === "gauge") {
      const id = GAUGE_IDS.find((name) => !gauges.includes(name)) ?? GAUGE_IDS.at(-1);
      if (phase === "lift") send("gauge", { id, ...position });
      return;
    }
    // The tool is named for each stroke, in case the show has restarted since it was chosen.
    if (phase === "perturb") send("tool", { name: mode });
    send(phase, { ...position, held: true });
  };
  const onPointer =
    (phase: "perturb" | "drag" | "lift") =>
    (event: PointerEvent & { currentTarget: HTMLElement }): void => {
      const { currentTarget: pad, pointerId } = event;
      if (phase === "perturb" && event.isPrimary) fingerId.current = pointerId;
      if (pointerId !== fingerId.current) return;
      if (phase === "perturb") pad.setPointerCapture(pointerId);
      if (phase === "lift") fingerId.current = undefined;
      // A cancelled event has no position of its own.
      act(phase, event.type === "pointercancel" ? cursor : positionWithin(pad, event));
    };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (arrow)
      setCursor(({ x, y }) => ({ x: clamp(x + KEY_STEP * arrow[0], 0, 1), y: clamp(y + KEY_STEP * arrow[1], 0, 1) }));
    else for (const phase of ["perturb", "lift"] as const) act(phase, cursor);
  };
  const flood = (years: number): void =>
    send("flood-of", { years }, `A ${years}-year flood is rising: its chance is 1 in ${years} each year.`);
  const choose = (next: Mode): void => {
    setMode(next);
    if (mode === "point") send("pointer");
  };
  return (
    <section aria-label="The wall">
      <div
        class="pad"
        role="application"
        aria-label="The wall. Arrow keys move, and Enter touches."
        tabIndex={0}
        onPointerDown={onPointer("perturb")}
        onPointerMove={onPointer("drag")}
        onPointerUp={onPointer("lift")}
        onPointerCancel={onPointer("lift")}
        onKeyDown={onKeyDown}
      >
        {address ? <img src={address} alt="" draggable={false} /> : <p>No picture yet.</p>}
        <span class="cursor" style={{ left: `${100 * cursor.x}%`, top: `${100 * cursor.y}%` }} />
      </div>
      <div class="buttons">
        {Object.entries(MODES).map(([key, [name]]) => (
          <button key={key} aria-pressed={key === mode} onClick={() => choose(key as Mode)}>
            {name}
          </button>
        ))}
        {Object.entries(FLOODS).map(([name, years]) => (
          <button key={name} onClick={() => flood(years)}>
            {name}
          </button>
        ))}
      </div>
      <small>{MODES[mode][1]}</small>
      {mode === "gauge" && gauges.length > 0 && (
        <div class="buttons">
          <button onClick={() => gauges.map((id) => send("gauge", { id }))}>Remove the gauges</button>
        </div>
      )}
    </section>
  );
}
