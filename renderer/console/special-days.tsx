import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useShow, valueOf } from "./connected-show.ts";
import { Field, onSubmit, Switch } from "./field.tsx";
import { formatDateForField } from "./format.ts";
import { describeTimes, TimesField } from "./times-field.tsx";
import { useUnsaved } from "./unsaved.ts";

/** `date` is "YYYY-MM-DD", or "MM-DD" for every year. */
type SpecialDay = { date: string; open: string };

const isYearly = (date: string): boolean => date.length === "MM-DD".length;

function describeDate(date: string): string {
  const options = { day: "numeric", month: "long", timeZone: "UTC" } as const;
  return isYearly(date)
    ? `${new Date(`2028-${date}`).toLocaleDateString("en-GB", options)}, every year`
    : new Date(date).toLocaleDateString("en-GB", { ...options, weekday: "short", year: "numeric" });
}

/** Holidays and events that are known in advance. */
export function SpecialDays(): JSX.Element {
  const { settings, update } = useShow();
  const [draft, setDraft] = useState({ date: "", open: "closed", yearly: false });
  const edit = (changes: Partial<typeof draft>): void => setDraft((last) => ({ ...last, ...changes }));
  useUnsaved(draft.date !== "" && { what: "the day that you were adding" });
  const special = valueOf<SpecialDay[]>(settings, "hours.special");
  const closed = valueOf<string[]>(settings, "hours.closed");
  const today = formatDateForField(Date.now(), settings.timeZone);
  const days = [
    ...new Map([
      ...closed.map((date) => [date, "closed"] as const),
      ...special.map(({ date, open }) => [date, open] as const),
    ]),
  ]
    .filter(([date]) => isYearly(date) || date >= today)
    .toSorted(([a], [b]) => a.localeCompare(b));

  /** With no `open`, the date goes back to its weekday's hours. */
  const save = (date: string, open: string | undefined, done: string): Promise<boolean> => {
    const values = {
      "hours.special": [...special.filter((day) => day.date !== date), ...(open ? [{ date, open }] : [])],
      ...(closed.includes(date) && { "hours.closed": closed.filter((other) => other !== date) }),
    };
    const isToday = today.endsWith(date);
    return update("PUT", "settings", { values }, ({ hoursOverridden }) =>
      isToday && hoursOverridden
        ? `${describeDate(date)} is saved, but the change under Today's hours still holds.`
        : `${describeDate(date)}: ${done}.`,
    );
  };
  const add = async (): Promise<void> => {
    const date = draft.yearly ? draft.date.slice("YYYY-".length) : draft.date;
    if (await save(date, draft.open, describeTimes(draft.open).toLowerCase())) edit({ date: "" });
  };
  return (
    <section>
      <h2>Holidays and events</h2>
      {days.length === 0 && <p>No day has hours of its own.</p>}
      <ul class="rows">
        {days.map(([date, open]) => (
          <li key={date}>
            <span>
              {describeDate(date)} <small>{describeTimes(open)}</small>
            </span>
            <button
              class="plain"
              aria-label={`Remove ${describeDate(date)}`}
              onClick={() => void save(date, undefined, "the usual hours")}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
      <h3>Add a day</h3>
      <form onSubmit={onSubmit(add)}>
        <Field id="special-date" label="Date">
          <input
            id="special-date"
            type="date"
            required
            min={draft.yearly ? undefined : today}
            max="9999-12-31"
            value={draft.date}
            onInput={({ currentTarget }) => edit({ date: currentTarget.value })}
          />
        </Field>
        <Field id="special-yearly" label="Every year">
          <Switch id="special-yearly" checked={draft.yearly} change={(yearly) => edit({ yearly })} />
        </Field>
        <TimesField id="special-hours" label="That day" value={draft.open} change={(open) => edit({ open })} />
        <button>Add this day</button>
      </form>
    </section>
  );
}
