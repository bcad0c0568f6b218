import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { HistoryResponse } from "../core/messages/console-api.ts";
import { HourlyPlot } from "./hourly-plot.tsx";
import { callApi, getJson, type RunAction, usePolled } from "./requests.ts";

const HOUR_MS = 3_600_000;
/** The sketch is fetched once the timeline has been still for this long. */
const SCRUB_MS = 120;
const SPANS = {
  "The whole show": Infinity,
  "The last week": 168 * HOUR_MS,
  "The last day": 24 * HOUR_MS,
  "The last hour": HOUR_MS,
};
const iso = (time: number): string => new Date(time).toISOString();
const formatDateTime = (time: number, timeZone: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium", timeZone });

async function download(format: string, query: object): Promise<void> {
  const file = await (await callApi("GET", `export/${format}?${new URLSearchParams({ ...query })}`)).blob();
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `the-bend.${format}`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function HistoryTab({ runAction }: { runAction: RunAction }): JSX.Element {
  const { value: history } = usePolled(() => getJson<HistoryResponse>("history"), 60_000);
  const [span, setSpan] = useState(Infinity);
  const [chosen, choose] = useState<number>();
  const [moment, setMoment] = useState<{ time: number; svg: string }>();
  const [exporting, setExporting] = useState(false);
  const time = chosen ?? history?.until;
  useEffect(() => {
    let wanted = true;
    const load = (): void =>
      runAction(getJson<typeof moment>(`history/moment?at=${iso(time!)}`).then((found) => wanted && setMoment(found)));
    const timer = time ? setTimeout(load, SCRUB_MS) : undefined;
    return (): void => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [time]);
  if (!history?.from || !history.until || !time) return <p>{history ? "The archive is still empty." : "Loading…"}</p>;

  const from = Math.max(history.from, history.until - span);
  const hours = span === Infinity ? history.hours : history.hours.filter((hour) => hour.time > from - HOUR_MS);
  const shown = moment?.time ?? time;
  const hourBefore = { since: iso(shown - HOUR_MS), until: iso(shown) };
  const exports = [
    ["Print (PNG)", "png", { at: iso(shown) }],
    ["Drawing (SVG)", "svg", { at: iso(shown) }],
    ["Film of the hour before (WebM)", "webm", hourBefore],
    ["Geometry of the hour before (JSON lines)", "jsonl", hourBefore],
  ] as const;
  const startExport = (format: string, query: object): void => {
    setExporting(true);
    runAction(
      download(format, query).finally(() => setExporting(false)),
      "Downloaded.",
    );
  };
  return (
    <>
      <section>
        <h2>{formatDateTime(shown, history.time_zone)}</h2>
        <div class="picture">
          {moment && (
            <img
              src={`data:image/svg+xml,${encodeURIComponent(moment.svg)}`}
              alt="A sketch of the river at that moment"
            />
          )}
        </div>
        <label for="timeline">Timeline</label>
        <input
          id="timeline"
          type="range"
          min={from}
          max={history.until}
          step={1000}
          value={time}
          aria-valuetext={formatDateTime(time, history.time_zone)}
          onInput={(event) => choose(event.currentTarget.valueAsNumber)}
        />
        <div class="field">
          <label for="span">Period</label>
          <select id="span" onChange={(event) => setSpan(Number(event.currentTarget.value))}>
            {Object.entries(SPANS).map(([name, length]) => (
              <option key={name} value={length}>
                {name}
              </option>
            ))}
          </select>
        </div>
        <h3>Download this moment</h3>
        <div class="buttons">
          {exports.map(([name, format, query]) => (
            <button key={format} disabled={exporting} onClick={() => startExport(format, query)}>
              {name}
            </button>
          ))}
        </div>
        <p role="status">{exporting && "Exporting. A print or a film takes some minutes; keep this page open."}</p>
      </section>
      <section>
        <h2>By the hour</h2>
        <HourlyPlot
          title="Touches"
          hours={hours}
          timeZone={history.time_zone}
          figure={(hour) => hour.touch + hour.osc + hour.tuio}
          colour="#7df0d2"
        />
        <HourlyPlot
          title="Cutoffs"
          hours={hours}
          timeZone={history.time_zone}
          figure={(hour) => hour.cutoffs}
          colour="#ffab3d"
        />
        <HourlyPlot
          title="Sinuosity"
          hours={hours}
          timeZone={history.time_zone}
          figure={(hour) => hour.sinuosity}
          colour="#6f9cc4"
        />
        <a href="/api/use.csv">Download these as CSV</a>
      </section>
    </>
  );
}
