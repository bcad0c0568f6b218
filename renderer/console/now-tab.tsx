import type { JSX } from "preact";
import type { Status, TrafficCounts } from "../core/messages/console-api.ts";
import { callApi, usePolled } from "./requests.ts";
import { WallPreview } from "./wall-preview.tsx";

const size = (mb: number | null): string =>
  mb === null ? "Unknown" : mb < 1024 ? `${mb} MB` : `${(mb / 1024).toFixed(1)} GB`;

function duration(seconds: number): string {
  const [unit, length] = (
    [
      ["days", 86_400],
      ["hours", 3600],
      ["min", 60],
    ] as const
  ).find(([, one]) => seconds >= 2 * one) ?? ["s", 1];
  return `${Math.max(0, Math.round(seconds / length))} ${unit}`;
}

function TrafficTable<Key extends string>({
  title,
  column,
  counted,
}: {
  title: string;
  column: Key;
  counted: TrafficCounts<Record<Key, string>>;
}): JSX.Element {
  return (
    <table>
      <caption>
        {title}: {counted.total.toLocaleString()}
      </caption>
      {counted.recent.length > 0 && (
        <thead>
          <tr>
            <th>sender</th>
            <th>{column}</th>
            <th>count</th>
          </tr>
        </thead>
      )}
      <tbody>
        {counted.recent.map((row) => (
          <tr key={row.sender + row[column]}>
            <td>{row.sender}</td>
            <td>{row[column]}</td>
            <td>{row.count.toLocaleString()}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function NowTab({ status }: { status: Status }): JSX.Element {
  const { value: log = "" } = usePolled(async () => (await callApi("GET", "log")).text(), 4000);
  const { problems, displays, last_touch: touched } = status;
  const figures = {
    "Frame rate": `${status.fps.toFixed(0)} a second`,
    "Last touch": touched ? `${duration((Date.now() - Date.parse(touched)) / 1000)} ago` : "None yet",
    Memory: size(status.memory_mb),
    "Disk free": size(status.disk_free_mb),
    "Running for": duration(status.uptime_seconds),
    Cutoffs: status.cutoffs.toLocaleString(),
  };
  return (
    <>
      <section>
        <h2>On the wall</h2>
        <WallPreview />
      </section>
      <section>
        <h2>{problems.length === 0 ? "Nothing is wrong" : "Needs attention"}</h2>
        {problems.map((problem) => (
          <p class="problem" key={problem}>
            {problem}
          </p>
        ))}
        <dl>
          {Object.entries(figures).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <h3>Displays</h3>
        {displays.length === 0 && <p>No display is connected.</p>}
        {displays.map(({ at, label, fps, scale }) => (
          <p key={at}>
            {label} {at}: {fps.toFixed(0)} frames a second, at {Math.round(100 * scale)}% resolution
          </p>
        ))}
      </section>
      <section>
        <h2>OSC and TUIO</h2>
        <TrafficTable title="Used" column="address" counted={status.received} />
        <TrafficTable title="Dropped" column="reason" counted={status.dropped} />
        <a href="/api/traffic.csv">Download this as CSV</a>
      </section>
      <section>
        <h2>Log, latest first</h2>
        <pre tabIndex={0}>{log.split("\n").toReversed().join("\n")}</pre>
      </section>
    </>
  );
}
