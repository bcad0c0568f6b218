import type { RecentHistory } from "#core/history/recent-history.ts";
import type { SnapshotMessage } from "#core/messages/page-messages.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import type { PagePort } from "../pages/page.ts";
import type { Clock } from "#app/system/time/clock.ts";

/** Twice the most that `cluster.delay_ms` allows. A longer wait could only come from a wrong clock. */
const MAX_WAIT_MS = 1000;

export interface Picture {
  snapshot: Snapshot;
  history: RecentHistory;
}

interface FedView {
  port: PagePort;
  /** Whether it has acknowledged its last snapshot. Only then is it sent another. */
  ready: boolean;
  sent?: Picture & { until: number };
}

export function lastTickOf({ records }: RecentHistory): number {
  return records.at(-1)?.tick ?? -1;
}

/** Stands in for the simulator on every computer of a cluster. It gives each snapshot to the views at its agreed time. */
export class SnapshotFeed {
  shown: Picture | undefined;
  readonly #views = new Set<FedView>();
  #added = 0;
  #shownNumber = 0;

  constructor(private readonly clock: Clock) {}

  addView(port: PagePort): void {
    const view: FedView = { port, ready: true };
    this.#views.add(view);
    port.onClose(() => this.#views.delete(view));
    port.onMessage(() => {
      view.ready = true;
      this.#update(view);
    });
    this.#update(view);
  }

  /** `at` is a time of `Clock.elapsed`. One that has passed means now. */
  show(picture: Picture, at: number): void {
    const number = ++this.#added;
    this.clock.after(Math.min(Math.max(0, at - this.clock.elapsed()), MAX_WAIT_MS), () => {
      if (number < this.#shownNumber) return;
      this.#shownNumber = number;
      this.shown = picture;
      for (const view of this.#views) this.#update(view);
    });
  }

  #update(view: FedView): void {
    const { shown } = this;
    const { sent } = view;
    if (!shown || !view.ready || sent?.snapshot === shown.snapshot) return;
    const { snapshot, history } = shown;
    // The history is a few ticks ahead of the snapshot, and a whole one brings those records with it.
    const isNew = sent?.history !== history;
    const until = Math.max(snapshot.tick, isNew ? lastTickOf(history) : sent.until);
    view.port.send({
      snapshot,
      history: isNew ? history : history.between(sent.until, until),
    } satisfies SnapshotMessage);
    Object.assign(view, { ready: false, sent: { snapshot, history, until } });
  }
}
