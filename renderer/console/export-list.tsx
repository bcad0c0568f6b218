import type { JSX } from "preact";
import type { ExportStatus } from "#core/messages/console-api.ts";
import { askFirst } from "./confirmation.tsx";
import { formatSize } from "./format.ts";
import { runAction } from "./message.tsx";
import { callJson } from "./requests.ts";
import type { Polled } from "./use-polled.ts";

const REMOVALS = {
  running: { verb: "Cancel", done: "The export is cancelled." },
  ready: { verb: "Delete", done: "The file is deleted." },
  failed: { verb: "Dismiss", done: undefined },
};

function Details({ name, state, progress = 0, bytes = 0, error, note }: ExportStatus): JSX.Element {
  if (state === "ready")
    return (
      <span>
        <a href={`/api/exports/${name}`}>{name}</a>{" "}
        <small>
          Ready to download, {formatSize(bytes / 2 ** 20)}
          {note && `. ${note}`}
        </small>
      </span>
    );
  if (state === "failed")
    return (
      <span class="problem">
        {name} could not be made. {error?.replace(/^--/, "The ")}
      </span>
    );
  return (
    <span>
      {name}
      <progress aria-label="Progress of the export" value={progress} />
      <small>{progress > 0 ? `${Math.round(100 * progress)}% made` : "Starting"}</small>
    </span>
  );
}

/** The export that is running, and the files that are waiting on the show's machine. */
export function ExportList({ exports: { value = [], set } }: { exports: Polled<ExportStatus[]> }): JSX.Element | null {
  const remove = async ({ name, state }: ExportStatus): Promise<void> => {
    const question = {
      title: "Delete this file?",
      consequence: `${name} is removed from the show's machine.`,
      action: "Delete it",
    };
    if (await askFirst(state === "ready" ? question : undefined))
      await runAction(callJson<ExportStatus[]>("DELETE", `exports/${name}`).then(set), REMOVALS[state].done);
  };
  return value.length > 0 ? (
    <>
      <h3>Latest files</h3>
      <ul class="rows">
        {value.map((file) => (
          <li key={file.name}>
            <Details {...file} />
            <button
              class="plain"
              aria-label={`${REMOVALS[file.state].verb} ${file.name}`}
              onClick={() => void remove(file)}
            >
              {REMOVALS[file.state].verb}
            </button>
          </li>
        ))}
      </ul>
    </>
  ) : null;
}
