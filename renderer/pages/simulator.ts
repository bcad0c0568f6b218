// The hidden page that runs the show, and sends snapshots to the views.
import { createBirpc } from "birpc";
import { FixedTimestep } from "#core/basics/fixed-timestep.ts";
import { FloatPool } from "#core/basics/float-pool.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import type { FromPage, SimulatorApi, SnapshotMessage, ToPage } from "#core/messages/page-messages.ts";
import { BatchCutter } from "#core/show/batches.ts";
import { Show } from "#core/show/show.ts";
import { narrowestNeck, takeReport } from "#core/show/take-report.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { ShowFrames } from "#core/sound/show-frames.ts";
import { connectToMain } from "./connect-to-main.ts";

let running: { show: Show; batches: BatchCutter } | undefined;
/**
 * The views that have acknowledged their last snapshot, each with that snapshot's tick. Only these are sent another,
 * so that messages cannot pile up behind a slow view.
 */
const readyViews = new Map<MessagePort, number | undefined>();

/** A view is sent the whole history at first, and again when a scene has replaced it. */
const sentHistories = new WeakMap<MessagePort, RecentHistory>();
const soundFrames = new ShowFrames();
/** Sending a snapshot copies it, so the next can use the same memory. */
const snapshotPool = new FloatPool();

let send: (message: FromPage) => void;
let receiveCall: (call: unknown) => void;

createBirpc<object, SimulatorApi>(
  { flush: (): void => running && send({ type: "batch", batch: running.batches.take() }) },
  { post: (call) => send({ type: "rpc", call }), on: (listener) => (receiveCall = listener) },
);

function receive(message: ToPage, viewPort?: MessagePort): void {
  if (message.type === "start") {
    const { settings, aspect, from, scenes, rocks } = message;
    const show = new Show(settings, aspect, from, scenes);
    show.catchUp(Date.now() - (from?.time ?? 0), rocks);
    running = { show, batches: new BatchCutter(show) };
  }
  if (message.type === "command") running?.show.apply(message.command);
  if (message.type === "rpc") receiveCall(message.call);
  if (viewPort) {
    readyViews.set(viewPort, undefined);
    viewPort.addEventListener("message", ({ data: tick }) => readyViews.set(viewPort, tick as number));
    viewPort.start();
  }
}

function sendSnapshots(show: Show): void {
  // A message carries the whole buffer of any array in it.
  snapshotPool.trim();
  snapshotPool.reset();
  const snapshot = takeSnapshot(show, snapshotPool);
  const { history } = show;
  for (const [view, lastTick] of readyViews) {
    const message: SnapshotMessage = {
      snapshot,
      history: lastTick === undefined || sentHistories.get(view) !== history ? history : history.between(lastTick),
    };
    view.postMessage(message);
    sentHistories.set(view, history);
  }
  readyViews.clear();
}

function loop(timestep: FixedTimestep): void {
  const dueTicks = timestep.takeDueTicks(performance.now());
  setTimeout(() => loop(timestep), Math.ceil(timestep.msUntilNextTick(performance.now())));
  if (!running || dueTicks === 0) return;
  const { show, batches } = running;
  let isBatchDue = false;
  for (let i = 0; i < dueTicks; i++) {
    show.step(Date.now());
    show.applyIdleCommands();
    isBatchDue = batches.step();
  }
  const report = takeReport(show);
  const frame = show.settings.sound.enabled && soundFrames.next(show, report.events);
  if (frame) send({ type: "soundFrame", frame });
  for (const change of show.scenes.takeChanges()) send({ type: "sceneChange", change });
  send({ type: "report", report, neck: narrowestNeck(show) });
  if (readyViews.size > 0) sendSnapshots(show);
  if (isBatchDue) send({ type: "batch", batch: batches.take() });
}

void connectToMain(receive).then((sendToMain) => {
  send = sendToMain;
  addEventListener("error", ({ message }) => send({ type: "error", reason: message }));
  loop(new FixedTimestep(performance.now()));
});
