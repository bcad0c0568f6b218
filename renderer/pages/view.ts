import { type Delivery, type Dressing, type FromPage, isSoftware } from "../protocol.ts";
import { Past } from "../show/past.ts";
import { Card } from "../view/card.ts";
import { everyFrame, part, View } from "../view/view.ts";
import { connect } from "./main-process.ts";

const card = new Card(part("card"));
let view: View | undefined;
let simulator: MessagePort | undefined;

const connected = connect((message, port) => {
  if (message.type === "dress") dress(message.dressing);
  if (port) watch(port);
});
const send = (message: FromPage): void => void connected.then((post) => post(message));

function watch(port: MessagePort): void {
  simulator?.close();
  simulator = port;
  let past = new Past();
  port.addEventListener("message", ({ data }: MessageEvent<Delivery>) => {
    port.postMessage(data.snapshot.tick);
    if (Array.isArray(data.past)) past.add(data.past);
    else past = new Past(data.past);
    view?.show(data.snapshot, past);
  });
  port.start();
}

/** A closed show's window never opens WebGL, and so costs nothing. */
function dress(dressing: Dressing): void {
  const { placement, ground, scale, cursor, notice } = dressing;
  document.body.style.setProperty("--ground", ground);
  document.body.classList.toggle("wall", !cursor);
  part("stage").dataset.rotate = String(placement?.rotate ?? 0);
  part("notice").textContent = notice ?? "";
  card.show(dressing);
  if (placement) Object.assign((view ??= open()) ?? {}, { placement, scale });
}

function open(): View | undefined {
  const opened = View.open({
    contact: (contact) => send({ type: "contact", contact }),
    language: (code) => send({ type: "language", code }),
  });
  if (!opened) {
    send({ type: "frames", fps: 0, settled: false, renderer: "none" });
    send({ type: "fault", reason: "no WebGL2" });
    return undefined;
  }
  // In software the guard would add a third to every frame.
  if (!isSoftware(opened.renderer)) opened.guardAgainstFlashes();
  everyFrame((now) => opened.draw(now));

  let counted = { frames: 0, at: performance.now() };
  setInterval(() => {
    const now = { frames: opened.frames, at: performance.now() };
    const fps = (1000 * (now.frames - counted.frames)) / (now.at - counted.at);
    send({ type: "frames", fps, settled: opened.settled, renderer: opened.renderer });
    counted = now;
  }, 1000);
  return opened;
}
