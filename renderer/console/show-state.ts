import { describeWhen } from "#core/messages/describe-when.ts";
import type { ConnectedShow } from "./connected-show.ts";
import type { Connection } from "./use-connection.ts";

interface ShowState {
  words: string;
  tone: "good" | "warning" | "bad" | "quiet";
  /** What is wrong, and what to do about it. */
  advice?: string;
}

const FAULTS = {
  password: { words: "Password needed", tone: "warning" },
  silent: {
    words: "Frozen",
    tone: "bad",
    advice:
      "The show has frozen, or this device has lost the network. Look at the wall. If it is still frozen in two minutes, restart its machine.",
  },
  unreachable: {
    words: "Not reachable",
    tone: "bad",
    advice: "The show is off, or this device is not on its network. This page will reconnect by itself.",
  },
} as const;

export function stateOf({ show, fault, riverFrozen }: Connection): ShowState {
  if (fault) return FAULTS[fault];
  if (!show || show.stale) return { words: show ? "Checking" : "Connecting", tone: "quiet" };
  const { open, healthy, paused, replaying, problems } = show.status;
  if (!open) return { words: "Closed", tone: "quiet" };
  if (riverFrozen)
    return {
      words: "Frozen",
      tone: "bad",
      advice:
        "The river has stopped moving. It should restart by itself. If it has not in two minutes, restart its machine.",
    };
  if (!healthy) return { words: "No picture", tone: "bad" };
  if (paused) return { words: "Paused", tone: "warning" };
  const words = replaying ? "Replaying" : "Running";
  if (problems.length === 0) return { words, tone: "good" };
  return { words: `${words}, ${problems.length} ${problems.length > 1 ? "problems" : "problem"}`, tone: "warning" };
}

/** As in "Open. Closes today at 18:00." */
export function describeHours({ status, settings }: ConnectedShow): string {
  const next = status.open ? status.next_close : status.next_open;
  const when = next && describeWhen(Date.parse(next), Date.now(), settings.timeZone);
  if (status.open) return when ? `Open. Closes ${when}.` : "Open day and night.";
  return when ? `Closed. Opens ${when}.` : "Closed, with no opening planned.";
}
