import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useShow } from "./connected-show.ts";
import { onInput, onSubmit } from "./field.tsx";
import { formatForField, formatMoment } from "./format.ts";
import { runAction } from "./message.tsx";
import { getJson } from "./requests.ts";

/** The sketch is fetched once the timeline has been still for this long. */
const SCRUB_MS = 120;
/** A sketch that is further than this from the time asked for says so. */
const NEAR_MS = 60_000;

/** Milliseconds since 1970 from the timeline, or a local time that was typed. */
type Wanted = { at: number | string };

interface Moment {
  wanted: Wanted;
  sketch?: { time: number; svg: string };
  isLoading: boolean;
  choose: (at: Wanted["at"]) => void;
}

/** The chosen moment of the archive. It stays put as the archive grows. */
export function useMoment(first: number): Moment {
  const { stale } = useShow();
  const [wanted, setWanted] = useState<Wanted>({ at: first });
  const [answer, setAnswer] = useState<{ wanted: Wanted; sketch: Moment["sketch"] }>();
  const isLoading = answer?.wanted !== wanted;
  useEffect(() => {
    if (stale || !isLoading) return undefined;
    let isCurrent = true;
    const at = typeof wanted.at === "number" ? new Date(wanted.at).toISOString() : wanted.at;
    const load = async (): Promise<void> => {
      const sketch = await getJson<Moment["sketch"]>(`history/moment?${new URLSearchParams({ at })}`);
      if (isCurrent) setAnswer({ wanted, sketch });
    };
    const timer = setTimeout(() => void runAction(load()), SCRUB_MS);
    return (): void => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [wanted, stale]);
  return { wanted, sketch: answer?.sketch, isLoading, choose: (at) => setWanted({ at }) };
}

interface Props {
  moment: Moment;
  from: number;
  until: number;
  timeZone: string;
}

export function MomentPicker({ moment, from, until, timeZone }: Props): JSX.Element {
  const { wanted, sketch, isLoading, choose } = moment;
  const [typed, setTyped] = useState<string>();
  const localOf = (at: Wanted["at"]): string => (typeof at === "number" ? formatForField(at, timeZone) : at);
  const position = typeof wanted.at === "number" ? wanted.at : (sketch?.time ?? until);
  const distanceMs = sketch ? Date.parse(`${localOf(sketch.time)}Z`) - Date.parse(`${localOf(wanted.at)}Z`) : 0;
  const show = (at: Wanted["at"]): void => {
    setTyped(undefined);
    choose(at);
  };
  return (
    <>
      <figure aria-busy={isLoading}>
        <div class="picture">
          {sketch && (
            <img
              src={`data:image/svg+xml,${encodeURIComponent(sketch.svg)}`}
              alt="A sketch of the river at that moment"
            />
          )}
        </div>
        <figcaption class="lead">{sketch ? formatMoment(sketch.time, timeZone) : "Drawing…"}</figcaption>
      </figure>
      {!isLoading && Math.abs(distanceMs) > NEAR_MS && (
        <p>
          Nothing was kept from the time that you chose. This is the{" "}
          {distanceMs < 0 ? "last moment before" : "first moment after"} it.
        </p>
      )}
      <input
        type="range"
        aria-label="Timeline"
        min={from}
        max={until}
        step={1000}
        value={position}
        aria-valuetext={formatMoment(position, timeZone)}
        onInput={({ currentTarget }) => show(currentTarget.valueAsNumber)}
      />
      <form onSubmit={onSubmit(() => show(typed ?? wanted.at))}>
        <label for="moment">Or type a time</label>
        <div class="buttons fill">
          <input
            id="moment"
            type="datetime-local"
            step={1}
            max="9999-12-31T23:59:59"
            required
            value={typed ?? localOf(wanted.at)}
            onInput={onInput(setTyped)}
          />
          <button>Show</button>
        </div>
      </form>
    </>
  );
}
