import { randomUUID } from "node:crypto";
import type { MqttConnection } from "#app/building/mqtt/mqtt-connection.ts";
import type { TrafficLog } from "#app/control/input/traffic-log.ts";
import { encode } from "#app/data/codec.ts";
import { parseJson } from "#app/system/network/parse-json.ts";
import type { Services } from "#app/system/services.ts";
import { parseCommand, type SubmitCommand } from "#core/commands/commands.ts";
import type { NarrowestNeck, Report } from "#core/events/report.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import type { ClusterStatus } from "#core/messages/console-api.ts";
import type { SnapshotMessage } from "#core/messages/page-messages.ts";
import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import { type Snapshot, SPRITE_STRIDE } from "#core/picture/snapshot.ts";
import { version } from "../../../package.json";
import type { PagePort } from "../pages/page.ts";
import type { OpeningScheduler } from "../schedule/opening-scheduler.ts";
import { FollowerList, MAX_FOLLOWERS } from "./follower-list.ts";
import {
  type ClusterMember,
  type ClusterTopics,
  clusterTopics,
  commandSchema,
  type Frame,
  helloSchema,
  HISTORY_TRANSFER,
  OFFLINE_AFTER_MS,
  type State,
  stateSchema,
} from "./protocol-and-timeouts.ts";
import { historyPieces } from "./shared-history.ts";
import { sharedSettings } from "./shared-settings.ts";
import { lastTickOf, SnapshotFeed } from "./snapshot-feed.ts";
import { TransferSender } from "./transfers.ts";

/** Past this, ticks are left out on every computer alike. */
const MAX_FRAME_BYTES_PER_SECOND = 900_000;
/** How far frames may run ahead of that rate, so that one large frame costs no tick. */
const BURST_MS = 50;
const STATE_INTERVAL_MS = 1000;
const FILE_PIECE_BYTES = 65_536;
/** The sender's name in the list of dropped input. */
const SENDER = "a follower";

/** In world units, this is under a tenth of a pixel on a 4K display. */
export const FLOAT_STEP = 1 / 512;
/** A ribbon's x and y are finer, because its direction is taken from points that a cutoff leaves very close together. */
const RIBBON_STEPS = Array.from({ length: RIBBON_STRIDE }, (_, field) => (field < 2 ? FLOAT_STEP / 8 : FLOAT_STEP));

export function roundingOf({ river, chutes, ghosts, unbuiltRivers, sparks }: Snapshot): Map<Float32Array, number[]> {
  const ribbons = [river, ...chutes, ...ghosts.map(({ ribbon }) => ribbon), ...unbuiltRivers];
  return new Map(ribbons.map((ribbon) => [ribbon, RIBBON_STEPS])).set(sparks, Array(SPRITE_STRIDE).fill(FLOAT_STEP));
}

interface LeaderDependencies extends Services {
  scheduler: OpeningScheduler;
  submit: SubmitCommand;
  /** Reads one of the venue's own files that the pages may ask for. Undefined for any other path. */
  readVenueFile: (path: string) => Promise<Buffer | undefined>;
}

/** Publishes the simulator's snapshots to the followers, and gives them to the leader's own views at the same time. */
export class Leader implements ClusterMember {
  readonly feed: SnapshotFeed;
  readonly #id = randomUUID();
  readonly #followers: FollowerList;
  #link: { connection: MqttConnection; topics: ClusterTopics } | undefined;
  #simulatorPort: PagePort | undefined;
  #history = new RecentHistory();
  #historyId = "";
  #report: Frame["report"];
  /** When the frames so far would have been sent, at the greatest rate. */
  #sentBy = 0;

  constructor(private readonly dependencies: LeaderDependencies) {
    this.feed = new SnapshotFeed(dependencies.clock);
    this.#followers = new FollowerList(dependencies, dependencies.submit);
    dependencies.clock.every(STATE_INTERVAL_MS, () => {
      this.#followers.update(dependencies.scheduler.open, dependencies.settings.current.cluster.part);
      this.#publishState();
    });
  }

  get status(): ClusterStatus {
    return { role: "leader", followers: this.#followers.status };
  }

  /** Call when a simulator has started. The leader reads it just as a view would. */
  followSimulator(port: PagePort | undefined): void {
    this.#simulatorPort = port;
    port?.onMessage((message) => port === this.#simulatorPort && this.#onSnapshot(message as SnapshotMessage, port));
  }

  onReport(report: Report, neck: NarrowestNeck): void {
    this.#report = [{ ...report, events: [] }, neck];
  }

  attach(connection: MqttConnection, traffic: TrafficLog): () => void {
    const { clock, problems, settings } = this.dependencies;
    const topics = clusterTopics(settings.current);
    const transfers = new TransferSender(clock, connection);
    const drop = (reason: string): void => traffic.onDropped(SENDER, reason, clock.elapsed());
    this.#link = { connection, topics };
    connection.on("connected", () => this.#publishState());
    connection.subscribe(topics.hello, (payload) => {
      const hello = parseJson(helloSchema, payload);
      if (!hello) return drop("its hello cannot be read");
      if (!this.#followers.onHello(hello)) return drop(`over ${MAX_FOLLOWERS} followers`);
      const answer = { id: this.#id, sentAt: hello.sentAt, leaderAt: clock.elapsed() };
      connection.publish(topics.clock(hello.id), JSON.stringify(answer));
      for (const name of hello.wanted) void transfers.send(topics.transfer(name), () => this.#piecesOf(name));
    });
    connection.subscribe(topics.command, (payload, _topic, retained) => {
      const message = retained ? undefined : parseJson(commandSchema, payload);
      if (!message) return drop("its command cannot be read");
      try {
        this.#followers.onCommand(message.id, parseCommand(message.command.type, message.command), message.actor);
      } catch (error) {
        drop((error as Error).message);
      }
    });
    connection.subscribe(topics.state, (payload, _topic, retained) => {
      const { id = this.#id } = parseJson(stateSchema, payload) ?? {};
      if (id === this.#id || retained) return;
      const message =
        "Another leader is using the same mqtt.prefix. Make it a follower, or give it a prefix of its own.";
      problems.setTemporarily(OFFLINE_AFTER_MS, "second leader", message);
    });
    return () => (this.#link = undefined);
  }

  #publishState(): void {
    const { clock, settings, scheduler } = this.dependencies;
    const shared = sharedSettings(settings.current, scheduler.hours);
    const state: State = { id: this.#id, version, time: clock.now(), settings: shared };
    this.#link?.connection.publish(this.#link.topics.state, JSON.stringify(state));
  }

  #onSnapshot({ snapshot, history }: SnapshotMessage, port: PagePort): void {
    const { clock, settings } = this.dependencies;
    const now = clock.elapsed();
    const records = Array.isArray(history) ? history : [];
    if (!Array.isArray(history)) [this.#history, this.#historyId] = [new RecentHistory(history), randomUUID()];
    const previousTick = lastTickOf(this.#history);
    this.#history.add(records);
    const showAt = now + settings.current.cluster.delay_ms;
    this.feed.show({ snapshot, history: this.#history }, showAt);

    // The simulator sends no further snapshot until this one is acknowledged.
    const acknowledge = (): void => port.send(snapshot.tick);
    if (this.#sentBy - BURST_MS > now) clock.after(this.#sentBy - BURST_MS - now, acknowledge);
    else acknowledge();
    if (!this.#link?.connection.connected) return;
    const ids = { leaderId: this.#id, historyId: this.#historyId };
    const payload = encode(
      { ...ids, showAt, snapshot, records, previousTick, report: this.#report } satisfies Frame,
      roundingOf(snapshot),
    );
    this.#link.connection.publish(this.#link.topics.frame, payload);
    this.#sentBy = Math.max(this.#sentBy, now) + (1000 * payload.length) / MAX_FRAME_BYTES_PER_SECOND;
  }

  async #piecesOf(name: string): Promise<unknown[]> {
    if (name === HISTORY_TRANSFER) return historyPieces(this.#historyId, this.#history);
    const file = (await this.dependencies.readVenueFile(name)) ?? Buffer.alloc(0);
    return Array.from(
      { length: Math.max(1, Math.ceil(file.length / FILE_PIECE_BYTES)) },
      (_, i) => new Uint8Array(file.subarray(i * FILE_PIECE_BYTES, (i + 1) * FILE_PIECE_BYTES)),
    );
  }
}
