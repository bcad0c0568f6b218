import { type TrackerSettings, tuioTracker } from "#config/controller-schemas.ts";
import { quoted, UserError } from "#config/user-error.ts";
import { ROCKS_ACTOR } from "#core/events/actor.ts";
import { MAX_ROCKS, type SubmitCommand } from "#core/commands/commands.ts";
import { TouchFilter } from "#core/input/touch-filter.ts";
import { LruMap } from "#core/basics/lru-map.ts";
import type { Receiver, Sender } from "../packet-limiter.ts";
import { FrameAssembler } from "./frames.ts";
import { FINGER_TIMEOUT_MS, TuioTracker } from "./tracker.ts";

export const MAX_TRACKERS = 32;
/** A tracker that has sent nothing for this long is forgotten, along with its rocks. */
const ROCK_TIMEOUT_MS = 300_000;
const DEFAULT_TRACKER = tuioTracker.parse({});

/** What settings can match a tracker by: its address, the name that it gives itself, and the port that it sends to. */
type TrackerIdentity = Required<Pick<TrackerSettings, "sender" | "source" | "port">>;

/** All the TUIO trackers that are sending, and the combined list of their rocks. */
export class TuioTrackers {
  readonly byKey = new LruMap<string, { identity: TrackerIdentity; tracker: TuioTracker }>(MAX_TRACKERS);
  #sentRocksJson = "[]";

  constructor(
    private readonly settings: readonly TrackerSettings[],
    private readonly submit: SubmitCommand,
  ) {}

  createReceiver(from: Sender, port: number): Receiver {
    const frames = new FrameAssembler();
    return {
      receive: (message, now): void => {
        const frame = frames.read(message);
        if (frame) this.#trackerFor({ sender: from.address, source: frame.source, port }, from.port).apply(frame, now);
      },
    };
  }

  /** Call often. Rocks are sent from here, so a fast tracker makes no more commands than a slow one. */
  update(now: number): void {
    const all = [...this.byKey];
    for (const [key, { identity, tracker }] of all) {
      tracker.update(now);
      const silence = now - tracker.lastSeenAt;
      // A tracker that restarts sends from a new port, so its old entry must go.
      const replaced = (): boolean =>
        all.some(
          ([, other]) =>
            other.tracker.lastSeenAt > tracker.lastSeenAt + FINGER_TIMEOUT_MS &&
            JSON.stringify(other.identity) === JSON.stringify(identity),
        );
      if (silence >= ROCK_TIMEOUT_MS || (silence >= FINGER_TIMEOUT_MS && replaced())) this.byKey.delete(key);
    }
    const rocks = [...this.byKey.values()].flatMap(({ tracker }) => tracker.rocks).slice(0, MAX_ROCKS);
    if (JSON.stringify(rocks) === this.#sentRocksJson) return;
    this.#sentRocksJson = JSON.stringify(rocks);
    this.submit({ type: "rocks", rocks }, ROCKS_ACTOR);
  }

  /** Lifts every finger and rock. */
  liftAll(now: number): void {
    for (const { tracker } of this.byKey.values()) tracker.liftFingers(now);
    this.submit({ type: "rocks", rocks: [] }, ROCKS_ACTOR);
  }

  #trackerFor(identity: TrackerIdentity, senderPort: number): TuioTracker {
    const key = JSON.stringify([identity, senderPort]);
    const tracker =
      this.byKey.get(key)?.tracker ??
      new TuioTracker(
        this.#settingsFor(identity),
        new TouchFilter({ source: "tuio", id: `${identity.sender}:${senderPort} ${identity.source}` }, this.submit),
      );
    this.byKey.set(key, { identity, tracker });
    return tracker;
  }

  #settingsFor(identity: TrackerIdentity): TrackerSettings {
    if (this.settings.length === 0) return DEFAULT_TRACKER;
    const found = this.settings.find((settings) => matchesTracker(settings, identity));
    if (!found)
      throw new UserError(
        `no entry in tuio.trackers matches the source ${quoted(identity.source)} on port ${identity.port}`,
      );
    return found;
  }
}

/** A source such as `reacTIVision@10.0.0.7` is also matched by its name alone. */
export function matchesTracker({ sender, source, port }: TrackerSettings, identity: TrackerIdentity): boolean {
  const names = [identity.source, identity.source.split("@")[0], identity.source.split(/[@:]/)[0]].map((name) =>
    name.toLowerCase(),
  );
  return (
    [undefined, identity.sender, identity.sender.replace("::ffff:", "")].includes(sender) &&
    (port ?? identity.port) === identity.port &&
    (source === undefined || names.includes(source.toLowerCase()))
  );
}
