import { type JSX, render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Status } from "./api.ts";
import { Control } from "./control.tsx";
import { History } from "./history.tsx";
import { Now } from "./now.tsx";
import { type Act, json, usePolled } from "./requests.ts";

const TABS = { "#now": "Now", "#control": "Control", "#history": "History" };
const NOTE_MS = 6000;

function stateOf(status: Status | undefined, lost: boolean): [words: string, mood: string] {
  if (lost) return ["Not answering", "bad"];
  if (!status) return ["Connecting", ""];
  if (!status.healthy) return ["No picture", "bad"];
  return [
    status.open ? (status.paused ? "Paused" : "Running") : "Closed",
    status.problems.length > 0 ? "uneasy" : "well",
  ];
}

function Console(): JSX.Element {
  const { value: status, lost } = usePolled(() => json<Status>("status"), 1000);
  const [hash, setHash] = useState(location.hash);
  const [note, setNote] = useState<{ text: string; bad: boolean }>();
  useLayoutEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  useEffect(() => {
    const timer = setTimeout(() => setNote(undefined), NOTE_MS * (note?.bad ? 3 : 1));
    return (): void => clearTimeout(timer);
  }, [note]);
  const act: Act = (work, done) =>
    void work.then(
      () => done && setNote({ text: done, bad: false }),
      (error: Error) => setNote({ text: error.message, bad: true }),
    );
  const tab = hash in TABS ? hash : "#now";
  const [words, mood] = stateOf(status, lost);
  return (
    <>
      <header>
        <h1>The Bend</h1>
        <span class={`state ${mood}`}>{words}</span>
        <nav>
          {Object.entries(TABS).map(([address, name]) => (
            <a key={address} href={address} aria-current={address === tab && "page"}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {lost && <p class="problem wide">The show is not answering. Check that its machine is on and connected.</p>}
        {status && tab === "#now" && <Now status={status} />}
        {status && tab === "#control" && <Control status={status} act={act} />}
        {tab === "#history" && <History act={act} />}
        <p id="note" role="alert" class={note?.bad ? "problem" : ""}>
          {note?.text}
        </p>
      </main>
    </>
  );
}

render(<Console />, document.body);
