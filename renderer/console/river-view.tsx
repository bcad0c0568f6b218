import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MAX_RIVER_FILE_BYTES, type RiverReport, type RiverResponse } from "#core/messages/console-api.ts";
import { askFirst } from "./confirmation.tsx";
import { useShow } from "./connected-show.ts";
import { runAction } from "./message.tsx";
import { callJson, getJson, NO_TIMEOUT } from "./requests.ts";
import { type Choice, DEFAULT_CHOICE, RiverChoiceFields } from "./river-choice-fields.tsx";
import { withTitles } from "./setting-labels.ts";
import { usePolled } from "./use-polled.ts";

/** The preview is fetched once the choice has been still for this long. */
const PREVIEW_DELAY_MS = 250;

const REPLACE_RIVER = {
  title: "Replace the river on the wall?",
  consequence: "The present river ends. It stays in History.",
  action: "Replace it",
};

/** What is being tried. With no `upload`, it is the file that is in use. */
interface Draft {
  file: string;
  upload?: string;
  choice: Choice;
}

/** It lasts while staff look at another view. */
let lastDraft: Draft | undefined;

const bodyOf = ({ upload, choice }: Draft): object => ({ upload, ...choice });

async function uploadFile(file: File): Promise<Draft> {
  if (file.size > MAX_RIVER_FILE_BYTES)
    throw new Error(`${file.name} is over the limit of ${MAX_RIVER_FILE_BYTES / 2 ** 20} MB. Export only the river.`);
  const path = `river/uploads?${new URLSearchParams({ name: file.name })}`;
  const { upload } = await callJson<{ upload: string }>("POST", path, file, NO_TIMEOUT);
  return { file: file.name, upload, choice: DEFAULT_CHOICE };
}

/** The latest report, and whether it is for this very draft. */
function useReport(draft: Draft | undefined): { report?: RiverReport; isCurrent: boolean } {
  const [last, setLast] = useState<{ draft: Draft; report: RiverReport }>();
  useEffect(() => {
    if (!draft) return undefined;
    const abort = new AbortController();
    const load = async (): Promise<void> => {
      const report = await callJson<RiverReport>("POST", "river/preview", bodyOf(draft), abort.signal).catch(
        ({ message }: Error) => ({ rivers: last?.report.rivers ?? [], notes: [], problems: [message] }),
      );
      if (!abort.signal.aborted) setLast({ draft, report });
    };
    const timer = setTimeout(() => void load(), PREVIEW_DELAY_MS);
    return (): void => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [draft]);
  const isSameFile = last?.draft.upload === draft?.upload;
  return { report: isSameFile ? last?.report : undefined, isCurrent: last?.draft === draft };
}

function whenShown({ lookShowsIt }: RiverResponse, isOpen: boolean): string {
  if (!lookShowsIt) return "This river is saved, but Classic does not show it. Choose another look to see it.";
  return isOpen ? "The wall is starting from this river." : "This river is saved. It starts when the show next opens.";
}

function Preview({ report }: { report: RiverReport }): JSX.Element {
  const { svg, problems } = report;
  return (
    <>
      {svg && (
        <div class="picture">
          <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt="The reach that the wall would show" />
        </div>
      )}
      {problems.map((problem) => (
        <p key={problem} class="problem">
          {withTitles(problem)}
        </p>
      ))}
      {!svg && problems.length === 0 && <p>The file has {report.rivers.length} rivers. Choose one.</p>}
    </>
  );
}

export function RiverView(): JSX.Element {
  const { value: current, error, set } = usePolled(() => getJson<RiverResponse>("river"), 3000);
  const { open } = useShow().status;
  const [started, setDraft] = useState(lastDraft);
  // Someone else may have changed the river that was being adjusted.
  const draft = started?.upload || started?.file === current?.file ? started : undefined;
  const [busy, setBusy] = useState("");
  const { report, isCurrent } = useReport(draft);
  lastDraft = started;
  if (!current) return <p>{error ? "This will appear as soon as the show answers." : "Loading…"}</p>;

  const run = (doing: string, work: Promise<unknown>, done?: string): void => {
    setBusy(doing);
    void runAction(
      work.finally(() => setBusy("")),
      done,
    );
  };
  const change = async (method: string, body: object | undefined, done: string): Promise<void> => {
    if (!(await askFirst(current.lookShowsIt ? REPLACE_RIVER : undefined))) return;
    const changed = callJson<RiverResponse>(method, "river", body, NO_TIMEOUT).then(set);
    run(
      "Changing the river…",
      changed.then(() => setDraft(undefined)),
      done,
    );
  };
  const onFile = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    if (file) run("Uploading…", uploadFile(file).then(setDraft));
    // So that the same file can be chosen again once it has been mended.
    input.value = "";
  };
  return (
    <>
      <section class="wide">
        <h2>On the wall</h2>
        <p>{current.file ? `${current.name || "A real river"}, from ${current.file}.` : "An invented river."}</p>
        {!current.lookShowsIt && (
          <p class="problem">The Classic look never shows a real river. Choose another under Look.</p>
        )}
        <div class="buttons">
          <label class="button">
            Choose a river's file
            <input type="file" disabled={busy !== ""} onChange={onFile} />
          </label>
          {current.file && (
            <button disabled={busy !== ""} onClick={() => setDraft({ file: current.file, choice: current.choice })}>
              Adjust this river
            </button>
          )}
          {current.changed && (
            <button
              disabled={busy !== ""}
              onClick={() => void change("DELETE", undefined, "The river is as the settings file has it.")}
            >
              Undo the choice made here
            </button>
          )}
        </div>
        <small>
          GeoJSON, OpenStreetMap data, KML, KMZ, GPX, GML, a zipped Shapefile, a GeoPackage or a table, of up to{" "}
          {MAX_RIVER_FILE_BYTES / 2 ** 20} MB. Nothing changes on the wall until you say so.
        </small>
        <p role="status">{busy}</p>
      </section>
      {draft && (
        <>
          <section aria-busy={!isCurrent}>
            <h2>Preview of {draft.file}</h2>
            {report ? <Preview report={report} /> : <p>Reading…</p>}
          </section>
          <section>
            <h2>Choose the reach</h2>
            <RiverChoiceFields
              rivers={report?.rivers ?? []}
              choice={draft.choice}
              change={(changes) => setDraft((last) => last && { ...last, choice: { ...last.choice, ...changes } })}
            />
            {report?.notes.map((note) => (
              <p key={note}>{withTitles(note)}</p>
            ))}
            <div class="buttons">
              <button
                class="primary"
                disabled={busy !== "" || !isCurrent || !report?.svg}
                onClick={() => void change("PUT", bodyOf(draft), whenShown(current, open))}
              >
                Put it on the wall
              </button>
              <button onClick={() => setDraft(undefined)}>Cancel</button>
            </div>
          </section>
        </>
      )}
    </>
  );
}
