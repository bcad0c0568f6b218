import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { withTitles } from "./setting-labels.ts";
import { SharedValue } from "./shared-value.ts";

const SHOWN_MS = { waiting: 120_000, done: 6000, failed: 20_000 };
/** An action that takes longer than this says that it is waiting. */
const SLOW_MS = 1200;

const message = new SharedValue<{ text: string; kind: keyof typeof SHOWN_MS } | undefined>(undefined);

/** What to say when an action has worked. It can depend on the answer. */
export type Done<Answer> = string | ((answer: Answer) => string);

/** Waits for an action, and then shows `done` or the error. Resolves to whether it worked. */
export async function runAction<Answer>(work: Promise<Answer>, done?: Done<Answer>): Promise<boolean> {
  const slow = setTimeout(() => done && message.set({ text: "Waiting for the show…", kind: "waiting" }), SLOW_MS);
  try {
    const answer = await work;
    if (done) message.set({ text: typeof done === "string" ? done : done(answer), kind: "done" });
    return true;
  } catch (error) {
    message.set({ text: withTitles((error as Error).message), kind: "failed" });
    return false;
  } finally {
    clearTimeout(slow);
  }
}

/** The result of the latest action. */
export function Message(): JSX.Element {
  const shown = message.use();
  useEffect(() => {
    const timer = shown && setTimeout(() => message.set(undefined), SHOWN_MS[shown.kind]);
    return (): void => clearTimeout(timer);
  }, [shown]);
  return (
    <div class={`message ${shown?.kind ?? "none"}`}>
      <p role="alert">{shown?.text}</p>
      {shown && (
        <button class="plain" aria-label="Dismiss this message" onClick={() => message.set(undefined)}>
          ✕
        </button>
      )}
    </div>
  );
}
