import type { Delivery, FromPage, ToPage } from "../protocol.ts";
import { Batches } from "../show/batches.ts";
import { Metronome } from "../show/metronome.ts";
import { Show } from "../show/show.ts";
import { neckOf, snapshotOf } from "../show/snapshot.ts";
import { connect } from "./main-process.ts";

let running: { show: Show; batches: Batches } | undefined;
/**
 * The views that have taken their last snapshot, each with its tick. A slow or dead view is sent nothing,
 * so nothing piles up.
 */
const waiting = new Map<MessagePort, number | undefined>();

function receive(message: ToPage, port?: MessagePort): void {
  if (message.type === "begin") {
    const show = new Show(message.settings, message.aspect, message.from);
    running = { show, batches: new Batches(show) };
  }
  // Orders land between ticks, which stamps each with the tick it arrived at.
  if (message.type === "order") running?.show.apply(message.order);
  if (port) {
    waiting.set(port, undefined);
    port.addEventListener("message", ({ data }) => waiting.set(port, data as number));
    port.start();
  }
}

function deliver(show: Show): void {
  const snapshot = snapshotOf(show);
  const { past } = show.recorder;
  for (const [view, seen] of waiting)
    view.postMessage({ snapshot, past: seen === undefined ? past : past.between(seen) } satisfies Delivery);
  waiting.clear();
}

function run(send: (message: FromPage) => void, metronome: Metronome): void {
  const due = metronome.due(performance.now());
  setTimeout(() => run(send, metronome), Math.ceil(metronome.untilNext(performance.now())));
  if (!running || due === 0) return;
  const { show, batches } = running;
  for (let i = 0; i < due; i++) show.step(Date.now());
  send({ type: "report", report: show.report(), neck: neckOf(show) });
  if (waiting.size > 0) deliver(show);
  if (batches.due) send({ type: "batch", batch: batches.take() });
}

void connect(receive).then((send) => {
  addEventListener("error", ({ message }) => send({ type: "fault", reason: message }));
  run(send, new Metronome(performance.now()));
});
