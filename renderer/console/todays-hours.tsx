import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { askFirst } from "./confirmation.tsx";
import { useShow } from "./connected-show.ts";
import { onInput, onSubmit } from "./field.tsx";
import { formatDateForField } from "./format.ts";
import { describeHours } from "./show-state.ts";
import { useUnsaved } from "./unsaved.ts";

const CLOSE_NOW = {
  title: "Close for the rest of today?",
  consequence: "The wall goes dark now. It opens as usual tomorrow, and you can open it again here.",
  action: "Close the show",
};

/** When the show next opens or closes, and the ways to change that for today alone. */
export function TodaysHours(): JSX.Element {
  const show = useShow();
  const { status, settings, update } = show;
  const [time, setTime] = useState("");
  useUnsaved(time !== "" && { what: "today's closing time" });
  const dateOf = (when: number): string => formatDateForField(when, settings.timeZone);
  const opensLater = !status.open && status.next_open && dateOf(Date.parse(status.next_open)) === dateOf(Date.now());
  const save = async (close: string, openNow: boolean, done: string): Promise<void> => {
    if (await update("PUT", "hours/today", { close, open_now: openNow }, done)) setTime("");
  };
  const openNow = (): Promise<void> => save(time, true, `The show is open until ${time}.`);
  const setClosing = (): Promise<void> => save(time, false, `Today the show closes at ${time}.`);
  const canSetClosing = status.open || opensLater;
  return (
    <section>
      <h2>Today's hours</h2>
      <p class="lead live">{describeHours(show)}</p>
      <form onSubmit={onSubmit(canSetClosing ? setClosing : openNow)}>
        <label for="closing-time">
          {opensLater
            ? "Close today at (needed to open now, too)"
            : status.open
              ? "Close today at"
              : "Open for an event, until"}
        </label>
        <div class="buttons fill">
          <input id="closing-time" type="time" required value={time} onInput={onInput(setTime)} />
          <button>{canSetClosing ? "Set" : "Open now"}</button>
          {opensLater && (
            <button
              type="button"
              onClick={({ currentTarget }) => void (currentTarget.form!.reportValidity() && openNow())}
            >
              Open now
            </button>
          )}
          {status.open && (
            <button
              type="button"
              onClick={() =>
                void askFirst(CLOSE_NOW).then((yes) => yes && void save("now", false, "The show is closed."))
              }
            >
              Close now
            </button>
          )}
        </div>
      </form>
      {settings.hoursOverridden && (
        <button
          class="plain"
          onClick={() => void update("DELETE", "hours/today", undefined, "Today has its usual hours.")}
        >
          Go back to today's usual hours
        </button>
      )}
    </section>
  );
}
