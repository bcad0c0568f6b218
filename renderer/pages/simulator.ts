import type { FromPage, ToPage } from "../protocol.ts";
import { Metronome } from "../show/metronome.ts";
import { Show } from "../show/show.ts";
import { snapshotOf } from "../show/snapshot.ts";
import { connect } from "./main-process.ts";

let show: Show | undefined;
/** The views that have taken their last snapshot. A slow or dead view is sent nothing, so nothing piles up. */
const waiting = new Set<MessagePort>();

function receive(message: ToPage, port?: MessagePort): void {
  if (message.type === "begin") show = new Show(message.settings, message.aspect);
  // Orders land between ticks, which stamps each with the tick it arrived at.
  if (message.type === "order") show?.apply(message.order);
  if (port) {
    waiting.add(port);
    port.addEventListener("message", () => waiting.add(port));
    port.start();
  }
}

function run(send: (message: FromPage) => void, metronome: Metronome): void {
  const due = metronome.due(performance.now());
  setTimeout(() => run(send, metronome), Math.ceil(metronome.untilNext(performance.now())));
  if (!show || due === 0) return;
  for (let i = 0; i < due; i++) show.step();
  send({ type: "report", report: show.report() });
  if (waiting.size === 0) return;
  const snapshot = snapshotOf(show);
  for (const view of waiting) view.postMessage(snapshot);
  waiting.clear();
}

void connect(receive).then((send) => run(send, new Metronome(performance.now())));
