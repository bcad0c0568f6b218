import type { Snapshot } from "../protocol.ts";
import { everyFrame, View } from "../view/view.ts";
import { connect } from "./main-process.ts";

let view: View | undefined;
let simulator: MessagePort | undefined;

function watch(port: MessagePort): void {
  simulator?.close();
  simulator = port;
  port.addEventListener("message", ({ data }) => {
    port.postMessage("next");
    view?.show(data as Snapshot);
  });
  port.start();
}

document.body.classList.toggle("wall", location.hash === "#wall");

void connect((_, port) => port && watch(port)).then((send) => {
  const opened = (view = View.open((contact) => send({ type: "contact", contact })));
  if (!opened) return send({ type: "no-webgl" });
  everyFrame(() => opened.draw());

  let counted = { frames: 0, at: performance.now() };
  setInterval(() => {
    const now = { frames: opened.frames, at: performance.now() };
    send({
      type: "frames",
      fps: (1000 * (now.frames - counted.frames)) / (now.at - counted.at),
      renderer: opened.renderer,
    });
    counted = now;
  }, 1000);
});
