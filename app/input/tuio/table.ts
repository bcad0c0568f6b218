import { Refusal, shown } from "../../../config/change.ts";
import { tracker as trackerSchema, type TrackerSettings } from "../../../config/controllers.ts";
import { type Command, MOST_ROCKS } from "../../../renderer/protocol.ts";
import { Fingers } from "../../../renderer/show/fingers.ts";
import type { Receiver, Sender } from "../gate.ts";
import { Frames } from "./frames.ts";
import { FINGER_SILENCE, Tracker } from "./tracker.ts";

export const MOST_TRACKERS = 32;
/** The rocks of a tracker that has sent nothing at all for this many milliseconds are lifted. */
export const ROCK_SILENCE = 300_000;
const WHOLE_PICTURE = trackerSchema.parse({});

/** Who a tracker is, as far as settings can tell: its address, its own name for itself, and the port that it sends to. */
type Identity = Required<Pick<TrackerSettings, "sender" | "source" | "port">>;

/** Every tracker's surface, as one table. */
export class Table {
  readonly trackers = new Map<string, { identity: Identity; tracker: Tracker }>();
  #rocks = "[]";

  constructor(
    private readonly settings: readonly TrackerSettings[],
    private readonly submit: (command: Command) => void,
  ) {}

  receiverFor(from: Sender, port: number): Receiver {
    const frames = new Frames();
    return {
      receive: (message, now): void => {
        const frame = frames.read(message);
        if (frame) this.#trackerFor({ sender: from.address, source: frame.source, port }, from.port).apply(frame, now);
      },
    };
  }

  /** Call often. Rocks are sent from here, so a fast tracker makes no more commands than a slow one. */
  tend(now: number): void {
    const all = [...this.trackers];
    for (const [key, { identity, tracker }] of all) {
      tracker.tend(now);
      const silence = now - tracker.heard;
      // A tracker that restarts sends from a new port, and reports its own rocks afresh.
      const replaced = (): boolean =>
        all.some(
          ([, other]) =>
            other.tracker.heard > tracker.heard + FINGER_SILENCE &&
            JSON.stringify(other.identity) === JSON.stringify(identity),
        );
      if (silence >= ROCK_SILENCE || (silence >= FINGER_SILENCE && replaced())) this.trackers.delete(key);
    }
    const rocks = [...this.trackers.values()].flatMap(({ tracker }) => tracker.rocks).slice(0, MOST_ROCKS);
    if (JSON.stringify(rocks) === this.#rocks) return;
    this.#rocks = JSON.stringify(rocks);
    this.submit({ type: "rocks", rocks });
  }

  #trackerFor(identity: Identity, senderPort: number): Tracker {
    const { trackers } = this;
    const key = JSON.stringify([identity, senderPort]);
    if (!trackers.has(key)) {
      const tracker = new Tracker(this.#settingsFor(identity), new Fingers(this.submit));
      if (trackers.size >= MOST_TRACKERS)
        trackers.delete([...trackers].reduce((a, b) => (b[1].tracker.heard < a[1].tracker.heard ? b : a))[0]);
      trackers.set(key, { identity, tracker });
    }
    return trackers.get(key)!.tracker;
  }

  #settingsFor(identity: Identity): TrackerSettings {
    if (this.settings.length === 0) return WHOLE_PICTURE;
    const found = this.settings.find((settings) => describes(settings, identity));
    if (!found)
      throw new Refusal(
        `no entry in tuio.trackers matches the source ${shown(identity.source)} on port ${identity.port}`,
      );
    return found;
  }
}

/** A source such as `reacTIVision@10.0.0.7` is also matched by its name alone. */
export function describes({ sender, source, port }: TrackerSettings, identity: Identity): boolean {
  const names = [identity.source, identity.source.split("@")[0], identity.source.split(/[@:]/)[0]].map((name) =>
    name.toLowerCase(),
  );
  return (
    [undefined, identity.sender, identity.sender.replace("::ffff:", "")].includes(sender) &&
    (port ?? identity.port) === identity.port &&
    (source === undefined || names.includes(source.toLowerCase()))
  );
}
