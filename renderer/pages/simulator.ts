// The hidden page that runs the show, and sends snapshots to the views.
import type { FromPage, SnapshotMessage, ToPage } from "../core/messages/page-messages.ts";
import { FloatPool } from "../core/basics/float-pool.ts";
import { BatchCutter } from "../core/show/batches.ts";
import { FixedTimestep } from "../core/basics/fixed-timestep.ts";
import { Show } from "../core/show/show.ts";
import { narrowestNeck } from "../core/show/narrowest-neck.ts";
import { ShowFrames } from "../core/sound/show-frames.ts";
import { connectToMain } from "./connect-to-main.ts";
import { RecentHistory } from "../core/history/recent-history.ts";
import { Lesson } from "../core/lesson/lesson.ts";

let running: { lesson: Lesson; batches: BatchCutter } | undefined;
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

let flushRequested = false;

function receive(message: ToPage, viewPort?: MessagePort): void {
  if (message.type === "start") {
    const show = new Show(message.settings, message.aspect, message.from);
    show.rocks = message.rocks;
    running = { lesson: new Lesson(show, message.scenes), batches: new BatchCutter(show) };
  }
  if (message.type === "command") running?.lesson.apply(message.command);
  if (message.type === "flush") flushRequested = true;
  if (viewPort) {
    readyViews.set(viewPort, undefined);
    viewPort.addEventListener("message", ({ data: tick }) => readyViews.set(viewPort, tick as number));
    viewPort.start();
  }
}

function sendSnapshots(lesson: Lesson): void {
  // A message carries the whole buffer of any array in it.
  snapshotPool.trim();
  snapshotPool.reset();
  const snapshot = lesson.takeSnapshot(snapshotPool);
  const { history } = lesson.show.recorder;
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

function loop(send: (message: FromPage) => void, timestep: FixedTimestep): void {
  const dueTicks = timestep.takeDueTicks(performance.now());
  setTimeout(() => loop(send, timestep), Math.ceil(timestep.msUntilNextTick(performance.now())));
  if (!running || dueTicks === 0) return;
  const { lesson, batches } = running;
  const { show } = lesson;
  for (let i = 0; i < dueTicks; i++) lesson.step(Date.now());
  const report = lesson.takeReport();
  const frame = show.settings.sound.enabled && soundFrames.next(show, report.events);
  if (frame) send({ type: "soundFrame", frame });
  send({ type: "report", report, neck: narrowestNeck(show) });
  if (readyViews.size > 0) sendSnapshots(lesson);
  if (batches.due || (flushRequested && !batches.empty)) send({ type: "batch", batch: batches.take() });
  if (flushRequested) send({ type: "flushed" });
  flushRequested = false;
}

void connectToMain(receive).then((send) => {
  addEventListener("error", ({ message }) => send({ type: "error", reason: message }));
  loop(send, new FixedTimestep(performance.now()));
});
