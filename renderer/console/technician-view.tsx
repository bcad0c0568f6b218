import type { JSX } from "preact";
import { PALETTES } from "#config/look-colours.ts";
import { RIVER_CHOICE_SETTINGS } from "#config/river-settings.ts";
import type { TrafficCounts } from "#core/messages/console-api.ts";
import { AccessSettings } from "./access-settings.tsx";
import { askFirst } from "./confirmation.tsx";
import { useShow } from "./connected-show.ts";
import { DisplayControls } from "./display-controls.tsx";
import { Figures, Table } from "./figures.tsx";
import { formatDuration, formatSize } from "./format.ts";
import { runAction } from "./message.tsx";
import { ProjectorSetUp } from "./projector-set-up.tsx";
import { callApi, NO_TIMEOUT } from "./requests.ts";
import { SettingFields } from "./setting-field.tsx";
import { labelOf } from "./setting-labels.ts";
import { usePolled } from "./use-polled.ts";

const QUIT = {
  title: "Quit the show?",
  consequence: "It stays off, and so does this console, until someone starts it on its own machine.",
  action: "Quit",
};
const CALIBRATE = {
  title: "Calibrate this tracker?",
  consequence: "The river is hidden while someone touches four targets on the table. You can cancel at any time.",
  action: "Start calibrating",
};

const UNDO_ALL = {
  title: "Undo every change made here?",
  consequence:
    "All that is listed goes back to what the settings file says, even hours, captions and passwords. That can start a new river, and shut out phones. It cannot be redone.",
  action: "Undo them all",
};

/** Recent messages from controllers, counted by sender. */
function trafficTable<Key extends string>(
  title: string,
  key: Key,
  counts: TrafficCounts<Record<Key, string>>,
): JSX.Element {
  const rows = counts.recent.map((row) => [row.sender, row[key], row.count.toLocaleString()]);
  return (
    <Table caption={`${title}: ${counts.total.toLocaleString()}`} headings={["sender", key, "count"]} rows={rows} />
  );
}

function titleOf(name: string): string {
  const { title, group } = labelOf(name);
  return group in PALETTES ? `${title} (${group})` : title;
}

/** All that the console has changed, and the way to undo it. */
function ChangeList(): JSX.Element {
  const { settings, update } = useShow();
  const unlisted = [...RIVER_CHOICE_SETTINGS, ...(settings.hoursOverridden ? [] : ["hours.override"])];
  const titles = settings.changed.filter((name) => !unlisted.includes(name)).map(titleOf);
  const undoAll = async (): Promise<unknown> =>
    (await askFirst(UNDO_ALL)) && update("DELETE", "settings", undefined, "Every change is undone.");
  return (
    <section>
      <h2>Changed on the console</h2>
      <p>{titles.length > 0 ? `${titles.join(", ")}.` : "Nothing."}</p>
      <small>These last through a restart. The settings file is never altered.</small>
      {titles.length > 0 && <button onClick={() => void undoAll()}>Undo every change</button>}
    </section>
  );
}

function Health(): JSX.Element {
  const { status } = useShow();
  const quit = async (): Promise<unknown> =>
    (await askFirst(QUIT)) && runAction(callApi("POST", "quit"), "The show has quit.");
  return (
    <section>
      <h2>The machine</h2>
      <Figures
        figures={{
          "Frame rate": `${status.fps.toFixed(0)} a second`,
          Memory: formatSize(status.memory_mb),
          "Disk free": status.disk_free_mb === null ? "Unknown" : formatSize(status.disk_free_mb),
          "Running for": formatDuration(status.uptime_seconds),
          Version: status.version,
        }}
      />
      <button onClick={() => void quit()}>Quit the show</button>
    </section>
  );
}

function Trackers(): JSX.Element {
  const { trackers } = useShow().settings;
  const calibrate = async (index: number): Promise<void> => {
    if (!(await askFirst(CALIBRATE))) return;
    // It waits for a person and not for the show, so nothing is said here until it ends.
    const calibration = callApi("POST", `calibration/${index}`, undefined, NO_TIMEOUT);
    await calibration.catch(() => {});
    await runAction(calibration, "Calibrated.");
  };
  return (
    <section>
      <h2>Touch trackers (TUIO)</h2>
      <SettingFields group="trackers" />
      <div class="buttons">
        {(trackers.length > 0 ? trackers : ["the tracker"]).map((tracker, i) => (
          <button key={i} onClick={() => void calibrate(i)}>
            Calibrate {tracker}
          </button>
        ))}
      </div>
    </section>
  );
}

function Log(): JSX.Element {
  const { value: log = "" } = usePolled(async () => (await callApi("GET", "log")).text(), 4000);
  return (
    <section class="wide">
      <h2>Log, latest first</h2>
      <pre class="live" tabIndex={0}>
        {log.split("\n").toReversed().join("\n")}
      </pre>
    </section>
  );
}

export function TechnicianView(): JSX.Element {
  const { received, dropped } = useShow().status;
  return (
    <>
      <div>
        <Health />
        <section>
          <h2>Displays</h2>
          <DisplayControls />
        </section>
        <ProjectorSetUp />
        <Trackers />
      </div>
      <div>
        <section>
          <h2>Passwords and phones</h2>
          <AccessSettings />
        </section>
        <section>
          <h2>Controllers (OSC and TUIO)</h2>
          {trafficTable("Used", "address", received)}
          {trafficTable("Dropped", "reason", dropped)}
          <a class="button plain" href="/api/traffic.csv">
            Download this as CSV
          </a>
        </section>
        <ChangeList />
      </div>
      <Log />
    </>
  );
}
