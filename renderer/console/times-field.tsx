import type { JSX } from "preact";
import { Field, Select } from "./field.tsx";

const ALL_DAY = "00:00-24:00";
const DEFAULT_TIMES = "10:00-18:00";

interface Props {
  id: string;
  label: string;
  /** As in the settings: "closed", "10:00-13:00, 14:00-18:00", or "" for the usual hours. */
  value: string;
  change: (value: string) => void;
  offersUsual?: boolean;
}

/** One day's hours. */
export function TimesField({ id, label, value, change, offersUsual }: Props): JSX.Element {
  const hasTimes = !["", "closed", ALL_DAY].includes(value);
  const periods = hasTimes ? value.split(", ").map((period) => period.split("-")) : [];
  const setPeriods = (next: string[][]): void => change(next.map((period) => period.join("-")).join(", "));
  const usual = offersUsual && { "": "As usual" };
  const choices = { [DEFAULT_TIMES]: "Between times", [ALL_DAY]: "Day and night", closed: "Closed" };
  return (
    <Field id={id} label={label}>
      <Select id={id} value={hasTimes ? DEFAULT_TIMES : value} change={change} choices={{ ...usual, ...choices }} />
      {periods.map((period, i) => (
        <div class="period" key={i}>
          {["opens", "closes"].map((verb, end) => (
            <input
              key={verb}
              type="time"
              required
              aria-label={`${label}: ${verb}${i > 0 ? " again" : ""}`}
              value={period[end].replace("24:00", "00:00")}
              onInput={({ currentTarget }) => setPeriods(periods.with(i, period.with(end, currentTarget.value)))}
            />
          ))}
          <button
            type="button"
            class="plain"
            title={i > 0 ? "Remove this period" : "Add a period, after a break"}
            aria-label={`${label}: ${i > 0 ? "remove this period" : "add a period"}`}
            onClick={() => setPeriods(i > 0 ? periods.toSpliced(i, 1) : [...periods, ["", ""]])}
          >
            {i > 0 ? "−" : "+"}
          </button>
        </div>
      ))}
    </Field>
  );
}

export function describeTimes(times: string): string {
  return { closed: "Closed", [ALL_DAY]: "Day and night" }[times] ?? times.replaceAll("-", "–");
}
