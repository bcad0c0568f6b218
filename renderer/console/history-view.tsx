import { millisecondsInHour } from "date-fns/constants";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { HistoryResponse, HourlyUse } from "#core/messages/console-api.ts";
import { useShow } from "./connected-show.ts";
import { ExportForm } from "./export-form.tsx";
import { Field, onInput, SelectField } from "./field.tsx";
import { formatForField } from "./format.ts";
import { HourlyPlot } from "./hourly-plot.tsx";
import { MomentPicker, useMoment } from "./moment-picker.tsx";
import { getJson } from "./requests.ts";
import { usePolled } from "./use-polled.ts";

/** By their length in hours. */
const PERIODS = { 1: "The last hour", 24: "The last day", 168: "The last week", Infinity: "The whole show" };

const PLOTS: [title: string, figure: (hour: HourlyUse) => number, colour: string][] = [
  ["Touches", (hour) => hour.touch + hour.osc + hour.tuio, "#7df0d2"],
  ["Lakes made", (hour) => hour.cutoffs, "#ffab3d"],
  ["Winding (1 is straight)", (hour) => hour.sinuosity, "#6f9cc4"],
];

function MonthlyReport(): JSX.Element {
  const thisMonth = formatForField(Date.now(), useShow().settings.timeZone).slice(0, "YYYY-MM".length);
  const [month, setMonth] = useState(thisMonth);
  const query = month ? `?${new URLSearchParams({ month })}` : "";
  return (
    <section>
      <h2>Monthly report</h2>
      <Field id="month" label="Month" hint="Visits, lakes, tools, languages and hours, for a funder.">
        <input
          id="month"
          type="month"
          placeholder={thisMonth}
          max={thisMonth}
          value={month}
          onInput={onInput(setMonth)}
        />
      </Field>
      <div class="buttons fill">
        <a class="button" href={`/report${query}`}>
          Read the report
        </a>
        <a class="button" href={`/api/report.csv${query}`}>
          Download it as CSV
        </a>
      </div>
    </section>
  );
}

function Archive({ history }: { history: Required<HistoryResponse> }): JSX.Element {
  const [period, setPeriod] = useState("Infinity");
  const { until, time_zone: timeZone } = history;
  const from = Math.max(history.from, until - Number(period) * millisecondsInHour);
  const hours = useMemo(
    () => history.hours.filter(({ time }) => period === "Infinity" || time > from - millisecondsInHour),
    [history, period],
  );
  const moment = useMoment(until);
  return (
    <>
      <div>
        <section>
          <h2>Choose a moment</h2>
          <MomentPicker moment={moment} from={from} until={until} timeZone={timeZone} />
          <SelectField
            id="period"
            label="Timeline and plots cover"
            choices={PERIODS}
            value={period}
            change={setPeriod}
          />
        </section>
        <ExportForm time={moment.isLoading ? undefined : moment.sketch?.time} timeZone={timeZone} />
      </div>
      <div>
        <section>
          <h2>By the hour</h2>
          {PLOTS.map(([title, figure, colour]) => (
            <HourlyPlot key={title} title={title} hours={hours} timeZone={timeZone} figure={figure} colour={colour} />
          ))}
          <a class="button plain" href="/api/use.csv">
            Download these as CSV
          </a>
        </section>
        <MonthlyReport />
      </div>
    </>
  );
}

export function HistoryView(): JSX.Element {
  const { value: history, error, refresh } = usePolled(() => getJson<HistoryResponse>("history"), 60_000);
  const isEmpty = history && !(history.from && history.until);
  // A new show's first records come within seconds.
  useEffect(() => {
    const timer = isEmpty ? setTimeout(refresh, 3000) : undefined;
    return (): void => clearTimeout(timer);
  }, [history]);
  if (history && !isEmpty) return <Archive history={history as Required<HistoryResponse>} />;
  if (isEmpty) return <p>Nothing has been recorded yet.</p>;
  return <p>{error ? "The history will appear as soon as the show answers." : "Loading…"}</p>;
}
