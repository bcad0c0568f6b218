import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Projection } from "#config/screen-schema.ts";
import { clamp } from "#core/geometry/geometry.ts";
import type { ProjectorStatus, ScreenSetUp, ScreensResponse } from "#core/messages/console-api.ts";
import { TEST_PATTERNS } from "#core/messages/view-config.ts";
import { askFirst } from "./confirmation.tsx";
import { useShow } from "./connected-show.ts";
import { Table } from "./figures.tsx";
import { capitalised } from "./format.ts";
import { runAction } from "./message.tsx";
import { withOverlap } from "./overlap.ts";
import { callApi, getJson } from "./requests.ts";
import { usePolled } from "./use-polled.ts";

const SIDES = ["left", "top", "right", "bottom"];
const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];
const REVERT = {
  title: "Discard the corners and blends?",
  consequence: "Those that were set here are lost, on every display.",
  action: "Discard them",
};

interface NumberFieldProps {
  label: string;
  value: number;
  /** What the value is multiplied by for display: 100 for a percentage. */
  scale: number;
  range: [min: number, max: number];
  change: (value: number) => void;
}

/** The arrow keys step it, and each step goes to the wall. */
function NumberField({ label, value, scale, range: [min, max], change }: NumberFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  // Set only when the show's value changes, so that nothing being typed is overwritten.
  useEffect(() => void (input.current!.value = String(Number((value * scale).toFixed(2)))), [value, scale]);
  const onChange = (): void => {
    const typed = input.current!.valueAsNumber;
    if (!Number.isNaN(typed)) change(clamp(typed, min, max) / scale);
  };
  return (
    <label class="field">
      <span style={{ flex: 1 }}>{label}</span>
      <input ref={input} type="number" min={min} max={max} step={0.05} onChange={onChange} />
    </label>
  );
}

function ProjectorTable({ projectors }: { projectors: ProjectorStatus[] }): JSX.Element {
  if (projectors.length === 0)
    return <p>To switch projectors with the hours, list them as [[projectors]] in the settings.</p>;
  const rows = projectors.map(({ host, port, power, lamp_hours, errors }) => [
    `${host}:${port}`,
    power,
    lamp_hours.join(", "),
    errors.join(", ") || (power === "unknown" ? "" : "none"),
  ]);
  return <Table headings={["Projector", "Power", "Lamp hours", "Errors"]} rows={rows} />;
}

interface ScreenFieldsProps {
  screens: ScreenSetUp[];
  screen: ScreenSetUp;
  save: (screens: ScreenSetUp[]) => void;
}

function ScreenFields({ screens, screen, save }: ScreenFieldsProps): JSX.Element {
  const { blend, gamma, black_level, corners } = screen.projection;
  const change = (values: Partial<Projection>): void =>
    save([{ ...screen, projection: { ...screen.projection, ...values } }]);
  return (
    <>
      <h3>1. Corners, in % of the display</h3>
      <p>On the grid, move the corners until the picture is square on the wall.</p>
      {corners.flatMap((corner, i) =>
        ["across", "down"].map((direction, axis) => (
          <NumberField
            key={`${i} ${axis}`}
            label={`${CORNERS[i]}, ${direction}`}
            value={corner[axis]}
            scale={100}
            range={[-50, 150]}
            change={(value) => change({ corners: corners.with(i, corner.with(axis, value) as [number, number]) })}
          />
        )),
      )}
      <h3>2. Overlap, in % of the picture</h3>
      <p>Widen it until the two grids coincide. The neighbour on this computer follows.</p>
      {SIDES.map((name, side) => (
        <NumberField
          key={name}
          label={`Overlap at the ${name}`}
          value={blend[side]}
          scale={100}
          range={[0, 50]}
          change={(value) => save(withOverlap(screens, screen, side, value))}
        />
      ))}
      <h3>3. Brightness</h3>
      <p>On grey, raise the gamma if the overlap is dark. On black, raise the level until the overlap does not show.</p>
      <NumberField label="Gamma" value={gamma} scale={1} range={[1, 4]} change={(value) => change({ gamma: value })} />
      <NumberField
        label="Black level, %"
        value={black_level}
        scale={100}
        range={[0, 25]}
        change={(value) => change({ black_level: value })}
      />
    </>
  );
}

/** The projectors' states, and the set-up of each display's corners and blend. */
export function ProjectorSetUp(): JSX.Element {
  const { projectors } = useShow().status;
  const { value: { screens = [], changed = false } = {}, set } = usePolled(
    () => getJson<ScreensResponse>("screens"),
    3000,
  );
  const [number, setNumber] = useState(1);
  const screen = screens.find((one) => one.number === number) ?? screens.at(0);
  const reload = async (): Promise<void> => set(await getJson<ScreensResponse>("screens"));
  const save = (changes: ScreenSetUp[]): void =>
    void runAction(callApi("PUT", "screens", { screens: changes }).then(reload), "Saved.");
  const showPattern = (name?: string): void =>
    void runAction(
      callApi("PUT", "test-pattern", { name }),
      name ? "The wall shows it for ten minutes." : "The test pattern has ended.",
    );
  const revert = async (): Promise<unknown> =>
    (await askFirst(REVERT)) && runAction(callApi("DELETE", "settings/display.screens").then(reload), "Reverted.");
  return (
    <section>
      <h2>Projectors</h2>
      <ProjectorTable projectors={projectors} />
      <div class="buttons" role="group" aria-label="Test pattern">
        {TEST_PATTERNS.map((name) => (
          <button key={name} onClick={() => showPattern(name)}>
            {capitalised(name)}
          </button>
        ))}
        <button onClick={() => showPattern()}>Back to the river</button>
      </div>
      <label class="field">
        <span style={{ flex: 1 }}>Display</span>
        <select value={screen?.number} onChange={({ currentTarget }) => setNumber(Number(currentTarget.value))}>
          {screens.map((one) => (
            <option key={one.number} value={one.number}>{`${one.number}: ${one.at}`}</option>
          ))}
        </select>
      </label>
      <details>
        <summary>Corners, overlap and brightness</summary>
        {screen && <ScreenFields key={screen.number} screens={screens} screen={screen} save={save} />}
      </details>
      <button disabled={!changed} onClick={() => void revert()}>
        Revert to the settings file
      </button>
    </section>
  );
}
