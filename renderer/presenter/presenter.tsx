// The presenter's page, for an educator with a tablet.
import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PresenterStatus } from "#core/messages/console-api.ts";
import { usePolled } from "../console/use-polled.ts";
import { createCommandQueue, request } from "./connection.ts";
import { LabelControls, LessonBar, Results, SceneControls, TimeControls } from "./controls.tsx";
import { WallPad } from "./wall-pad.tsx";
import { CameraControls } from "./camera-controls.tsx";

const STATUS_INTERVAL_MS = 400;
/** A command's effect takes a few ticks to reach the status. */
const EFFECT_DELAY_MS = 80;
const MESSAGE_MS = 7000;
const sendInOrder = createCommandQueue();

async function getStatus(): Promise<PresenterStatus> {
  return (await (await request("status")).json()) as PresenterStatus;
}

function stateOf({ lesson, open, paused }: PresenterStatus): string {
  if (!lesson) return open ? "Starting" : "The show is closed";
  if (lesson.preparingScene) return "Preparing the scene";
  if (lesson.scrubSeconds > 0) return `Showing ${lesson.scrubSeconds} s ago`;
  return paused ? "Paused. Press Play when the class is ready" : "Running";
}

function Presenter(): JSX.Element {
  const { value: status, error, refresh } = usePolled(getStatus, STATUS_INTERVAL_MS);
  const problem = error?.message;
  const [message, setMessage] = useState<{ text: string; isError: boolean }>();
  useEffect(() => {
    const timer = setTimeout(() => setMessage(undefined), MESSAGE_MS);
    return (): void => clearTimeout(timer);
  }, [message]);
  const send = (type: string, args: object = {}, done?: string): void =>
    void sendInOrder(type, args).then(
      () => {
        if (done) setMessage({ text: done, isError: false });
        if (type !== "drag") setTimeout(refresh, EFFECT_DELAY_MS);
      },
      (failure: Error) => setMessage({ text: failure.message, isError: true }),
    );
  const lesson = status?.lesson;
  const props = status && lesson && { status, lesson, send };
  return (
    <>
      <header>
        <h1>The Bend</h1>
        <p role="status" class={problem ? "problem" : ""}>
          {problem ?? (status ? stateOf(status) : "Connecting")}
        </p>
      </header>
      <main inert={problem !== undefined}>
        {props && (
          <>
            <LessonBar {...props} />
            <div>
              <WallPad send={send} status={props.status} />
            </div>
            <div>
              <TimeControls {...props} />
              <SceneControls {...props} />
              <LabelControls {...props} />
              <Results {...props} />
              {props.status.camera && <CameraControls camera={props.status.camera} send={send} />}
            </div>
          </>
        )}
      </main>
      <footer>
        <p id="note" role="alert" class={message?.isError ? "problem" : ""}>
          {message?.text}
        </p>
      </footer>
    </>
  );
}

render(<Presenter />, document.body);
