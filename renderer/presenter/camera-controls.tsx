import { SLIDER_TILT, withZoom, zoomOf } from "#core/geometry/camera-sliders.ts";
import type { Pose } from "#core/geometry/camera.ts";
import type { CameraStatus } from "#core/events/report.ts";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Send } from "./connection.ts";

/** A slider's steps are short moves, so that the wall glides. */
const SLIDER_SECONDS = 1;
const RETURN_SECONDS = 3;

interface Props {
  camera: CameraStatus;
  send: Send;
}

export function CameraControls({ camera: { pose: shown, wholeWidths }, send }: Props): JSX.Element {
  /** The sliders' own pose while one is being moved, since the show's comes a moment late. */
  const [dragged, setDragged] = useState<Pose>();
  const pose = dragged ?? shown;
  const goTo = (next: Pose): void => {
    setDragged(next);
    send("camera", { pose: next, seconds: SLIDER_SECONDS });
  };
  if (dragged && JSON.stringify(dragged) === JSON.stringify(shown)) setDragged(undefined);
  const slider = (
    name: string,
    words: string,
    value: number,
    most: number,
    poseAt: (value: number) => Pose,
  ): JSX.Element => (
    <>
      <label for={name}>
        {name}: {words}
      </label>
      <input
        id={name}
        type="range"
        max={most}
        value={value}
        aria-valuetext={words}
        onInput={({ currentTarget }) => goTo(poseAt(currentTarget.valueAsNumber))}
        onBlur={() => setDragged(undefined)}
      />
    </>
  );
  const { widths, tilt, heading } = pose;
  const showWhole = (): void => {
    setDragged(undefined);
    send("camera", { seconds: RETURN_SECONDS });
  };
  const turn = (degrees: number) => () => goTo({ ...pose, heading: (heading + degrees + 360) % 360 });
  return (
    <section>
      <h2>Camera</h2>
      {slider("Zoom", `${Math.round(widths)} river widths across`, 100 * zoomOf(pose, wholeWidths), 100, (value) =>
        withZoom(pose, value / 100, wholeWidths),
      )}
      {slider("Tilt", tilt > 0 ? `${Math.round(tilt)}°` : "from above", tilt, SLIDER_TILT, (value) => ({
        ...pose,
        tilt: value,
      }))}
      <div class="buttons">
        <button onClick={turn(-45)}>Turn left</button>
        <button onClick={turn(45)}>Turn right</button>
        <button onClick={showWhole}>Whole river</button>
      </div>
      <small>To choose the place, press Look at and touch the picture. The Survey look stays flat.</small>
    </section>
  );
}
