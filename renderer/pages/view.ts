// The page in each display's window.
import { RecentHistory } from "#core/history/recent-history.ts";
import { type FromPage, isSoftwareRenderer, type SnapshotMessage } from "#core/messages/page-messages.ts";
import type { ViewConfig } from "#core/messages/view-config.ts";
import { elementById, onEveryFrame } from "../view/dom.ts";
import { TestPattern } from "../view/overlays/test-pattern.ts";
import { ProjectionFitter } from "../view/projection/projection-fitter.ts";
import { View } from "../view/view.ts";
import { connectToMain } from "./connect-to-main.ts";

/** Chromium usually restores a lost WebGL context within a second or two. */
const MAX_SECONDS_WITHOUT_CONTEXT = 2;

const testPattern = new TestPattern(elementById("test-pattern"));
const projectionFitter = new ProjectionFitter(elementById("view"));
let view: View | undefined;
let simulatorPort: MessagePort | undefined;

const connected = connectToMain((message, port) => {
  if (message.type === "configure") configure(message.config);
  if (port) followSimulator(port);
});
let send = (message: FromPage): void => void connected.then((post) => post(message));
// From then on a message leaves at once, even from a frame that goes on to block.
void connected.then((post) => (send = post));

addEventListener("error", ({ message }) => send({ type: "error", reason: message }));

function followSimulator(port: MessagePort): void {
  simulatorPort?.close();
  simulatorPort = port;
  let history = new RecentHistory();
  port.addEventListener("message", ({ data }: MessageEvent<SnapshotMessage>) => {
    port.postMessage(data.snapshot.tick);
    if (Array.isArray(data.history)) history.add(data.history);
    else history = new RecentHistory(data.history);
    view?.setSnapshot(data.snapshot, history);
  });
  port.start();
}

function configure(config: ViewConfig): void {
  const { placement, background, scale, showsCursor, notice } = config;
  document.body.style.setProperty("--ground", background);
  document.body.classList.toggle("no-cursor", !showsCursor);
  elementById("view").dataset.rotate = String(placement?.rotate ?? 0);
  elementById("notice").textContent = notice ?? "";
  testPattern.update(config);
  projectionFitter.update(placement?.projection);
  // Outside opening hours there is no placement, and WebGL is never opened.
  if (!placement) return;
  view ??= openView();
  if (view) Object.assign(view, { placement, scale });
}

function openView(): View | undefined {
  const opened = View.open({
    onContact: (contact) => send({ type: "contact", contact }),
    onLanguageChosen: (code) => send({ type: "language", code }),
    onSlowWork: () => send({ type: "expectSlowFrames" }),
  });
  if (!opened) {
    send({ type: "frameRate", fps: 0, steady: false, renderer: "none" });
    send({ type: "error", reason: "no WebGL2" });
    return undefined;
  }
  // In software, the guard would add a third to the cost of every frame.
  if (!isSoftwareRenderer(opened.rendererName)) opened.guardAgainstFlashes();
  onEveryFrame((now) => opened.draw(now));

  let previous = { frames: 0, at: performance.now() };
  let secondsWithoutContext = 0;
  setInterval(() => {
    const current = { frames: opened.framesDrawn, at: performance.now() };
    const fps = (1000 * (current.frames - previous.frames)) / (current.at - previous.at);
    send({ type: "frameRate", fps, steady: opened.steady, renderer: opened.rendererName });
    previous = current;
    secondsWithoutContext = opened.contextLost ? secondsWithoutContext + 1 : 0;
    if (secondsWithoutContext > MAX_SECONDS_WITHOUT_CONTEXT)
      send({ type: "error", reason: "its WebGL context is lost" });
  }, 1000);
  return opened;
}
