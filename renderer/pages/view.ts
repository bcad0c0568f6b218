import type { Delivery } from "../protocol.ts";
import { Past } from "../show/past.ts";
import { everyFrame, View } from "../view/view.ts";
import { connect } from "./main-process.ts";

let view: View | undefined;
let simulator: MessagePort | undefined;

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

document.body.classList.toggle("wall", location.hash === "#wall");

void connect((_, port) => port && watch(port)).then((send) => {
  const opened = (view = View.open((contact) => send({ type: "contact", contact })));
  if (!opened) return send({ type: "no-webgl" });
  everyFrame((now) => opened.draw(now));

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
