import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { MqttConnection } from "#app/building/mqtt/mqtt-connection.ts";
import { decode } from "#app/data/codec.ts";
import { JsonFile, type JsonFormat } from "#app/system/files/json-file.ts";
import { showName } from "#app/system/health/identity.ts";
import { parseJson } from "#app/system/network/parse-json.ts";
import type { Services } from "#app/system/services.ts";
import { UserError } from "#config/user-error.ts";
import type { SubmitCommand } from "#core/commands/commands.ts";
import type { NarrowestNeck, Report } from "#core/events/report.ts";
import type { ClusterStatus } from "#core/messages/console-api.ts";
import { snapshotFromHistory } from "#core/show/take-snapshot.ts";
import { version } from "../../../package.json";
import { ClockOffset } from "./clock-offset.ts";
import { growPlaceholder } from "./placeholder-river.ts";
import {
  clockSchema,
  type ClusterMember,
  type ClusterTopics,
  clusterTopics,
  type Frame,
  type Hello,
  HISTORY_TRANSFER,
  MAX_PROBLEM_LENGTH,
  MAX_PROBLEMS,
  OFFLINE_AFTER_MS,
  type State,
  stateSchema,
} from "./protocol-and-timeouts.ts";
import { HistoryCopy } from "./shared-history.ts";
import { changedSettings } from "./shared-settings.ts";
import { type Picture, SnapshotFeed } from "./snapshot-feed.ts";
import { TransferReceiver } from "./transfers.ts";

/** Hellos go at every update while the follower is waiting for something. */
const UPDATE_INTERVAL_MS = 100;
const HELLO_INTERVAL_MS = 1000;
/** With no frame for this long, the picture is held. */
const HOLD_AFTER_MS = 2000;
/** Two ticks. */
const LATE_MS = 33;
/** Frames are late for a moment after any stall, so it is a problem only once none has been on time for this long. */
const LATE_FOR_MS = 10_000;
/** Smaller corrections of the date would be the network's noise, and could open the show twice. */
const MAX_DATE_ERROR_MS = 5000;
/** With no leader, these are dropped without an error, since a visitor would never see it. */
const VISITOR_COMMANDS = ["perturb", "drag", "lift", "rocks", "language"];

/** They are kept for a start at night, when the leader may be off. */
const LEADER_HOURS_FORMAT: JsonFormat<Record<string, unknown>> = {
  name: "leader-hours.json",
  schema: z.record(z.string(), z.unknown()),
  holds: "the leader's opening hours",
};

interface FollowerDependencies extends Services {
  isOpen(): boolean;
  /** Of the whole wall. */
  aspect(): number;
  folder: string;
}

/** Takes the river from the leader, in place of a simulator, and sends every command back there. */
export class Follower extends EventEmitter<{ report: [Report, NarrowestNeck] }> implements ClusterMember {
  readonly status: ClusterStatus = { role: "follower", followers: [] };
  readonly feed: SnapshotFeed;
  latestReport: Report | undefined;
  /** How far the leader's date is ahead of this computer's. */
  dateErrorMs = 0;
  readonly #id = randomUUID();
  readonly #transfers: TransferReceiver;
  readonly #history: HistoryCopy;
  readonly #leaderHours: JsonFile<Record<string, unknown>>;
  #link: { connection: MqttConnection; topics: ClusterTopics } | undefined;
  #leader: { state: State; offset: ClockOffset } | undefined;
  #leaderSeenAt: number;
  #helloAt = -Infinity;
  /** Undefined while the picture is held. */
  #frameAt: number | undefined;
  #lateSince: number | undefined;
  #placeholder: Generator<void, Picture> | undefined;

  constructor(private readonly dependencies: FollowerDependencies) {
    super();
    const { clock, settings, folder } = dependencies;
    this.#leaderHours = new JsonFile(dependencies, folder, LEADER_HOURS_FORMAT);
    settings.apply(changedSettings(settings.current, this.#leaderHours.value ?? {}));
    this.feed = new SnapshotFeed(clock);
    this.#transfers = new TransferReceiver(clock);
    this.#history = new HistoryCopy(() => this.#transfers.request(HISTORY_TRANSFER));
    this.#leaderSeenAt = clock.elapsed();
    clock.every(UPDATE_INTERVAL_MS, () => this.#update());
  }

  /** Whether frames are arriving. */
  get running(): boolean {
    return this.#frameAt !== undefined;
  }

  readonly submit: SubmitCommand = (command, actor) => {
    const link = this.#link;
    if (link?.connection.connected && this.#hasLeader)
      link.connection.publish(link.topics.command, JSON.stringify({ id: this.#id, command, actor }));
    else if (!VISITOR_COMMANDS.includes(command.type)) throw new UserError("The leader is not answering.");
  };

  /** A file that only the leader has, such as a real river's picture. It is empty if the leader has none. */
  async readLeaderFile(path: string): Promise<Buffer> {
    return Buffer.concat((await this.#transfers.request(path)) as Uint8Array[]);
  }

  attach(connection: MqttConnection): () => void {
    const { clock, settings } = this.dependencies;
    const topics = clusterTopics(settings.current);
    this.#link = { connection, topics };
    this.#transfers.attach((name, onPiece) => connection.subscribe(topics.transfer(name), onPiece));
    connection.subscribe(topics.frame, (payload) => this.#onFrame(payload));
    connection.subscribe(topics.state, (payload, _topic, retained) => {
      const state = parseJson(stateSchema, payload);
      if (state && !retained) this.#onState(state);
    });
    connection.subscribe(topics.clock(this.#id), (payload) => {
      const answer = parseJson(clockSchema, payload);
      if (answer && answer.id === this.#leader?.state.id)
        this.#leader.offset.add(answer.sentAt, answer.leaderAt, clock.elapsed());
    });
    return () => (this.#link = undefined);
  }

  get #hasLeader(): boolean {
    return this.dependencies.clock.elapsed() - this.#leaderSeenAt <= OFFLINE_AFTER_MS;
  }

  #onState(state: State): void {
    const { clock, settings } = this.dependencies;
    if (state.id !== this.#leader?.state.id) {
      // With two leaders, the first is kept.
      if (this.#leader && this.#hasLeader) return;
      this.#leader = { state, offset: new ClockOffset() };
    }
    this.#leaderSeenAt = clock.elapsed();
    if (state.version !== version) return;
    const dateError = state.time - clock.now();
    if (Math.abs(dateError - this.dateErrorMs) > MAX_DATE_ERROR_MS) this.dateErrorMs = dateError;
    const changes = changedSettings(settings.current, state.settings);
    if (changes.length > 0) settings.apply(changes);
    const hours = Object.fromEntries(Object.entries(state.settings).filter(([name]) => name.startsWith("hours.")));
    if (!isDeepStrictEqual(hours, this.#leaderHours.value)) this.#leaderHours.saveInBackground(hours);
  }

  #onFrame(payload: Buffer): void {
    const leader = this.#leader;
    if (leader?.state.version !== version) return;
    const frame = decode<Frame>(payload);
    const offset = leader.offset.ms;
    if (frame?.leaderId !== leader.state.id) return;
    const history = this.#history.update(frame);
    if (!history || offset === undefined) return;
    const now = this.dependencies.clock.elapsed();
    const showAt = frame.showAt - offset;
    this.feed.show({ snapshot: frame.snapshot, history }, showAt);
    this.#frameAt = now;
    this.#lateSince = now - showAt > LATE_MS ? (this.#lateSince ?? now) : undefined;
    this.latestReport = frame.report?.[0];
    if (frame.report) this.emit("report", ...frame.report);
  }

  #update(): void {
    const now = this.dependencies.clock.elapsed();
    if (this.#frameAt !== undefined && now - this.#frameAt > HOLD_AFTER_MS) this.#holdPicture(now);
    this.#growPlaceholder(now);
    this.#listProblems(now);
    const { wanted } = this.#transfers;
    const isWaiting = this.#hasLeader && (wanted.length > 0 || !this.#leader?.offset.settled);
    if (isWaiting || now - this.#helloAt >= HELLO_INTERVAL_MS) this.#sendHello(now, wanted);
  }

  /** Leaves the river and its land, without the captions, ripples and tools, which would look stuck. */
  #holdPicture(now: number): void {
    this.#frameAt = this.#lateSince = undefined;
    if (!this.feed.shown) return;
    const { snapshot, history } = this.feed.shown;
    const { tick, look, mapKey, river, riverWidth, riverStartTick, world } = snapshot;
    const still = snapshotFromHistory(history, tick, { look, mapKey });
    this.feed.show({ snapshot: { ...still, river, riverWidth, riverStartTick, world }, history }, now);
  }

  /** With no river of the leader's to hold, it grows one of its own, so that its part of the wall is not left dark. */
  #growPlaceholder(now: number): void {
    const { dependencies, feed } = this;
    const canJoin = this.#hasLeader && (this.#leader?.state.version ?? version) === version;
    if (feed.shown || canJoin || !dependencies.isOpen()) return void (this.#placeholder = undefined);
    this.#placeholder ??= growPlaceholder(dependencies.settings.current, dependencies.aspect());
    const { value: picture } = this.#placeholder.next();
    if (picture) feed.show(picture, now);
  }

  #listProblems(now: number): void {
    const { problems } = this.dependencies;
    const theirs = this.#leader?.state.version ?? version;
    problems.set(
      "leader",
      this.#hasLeader
        ? theirs !== version &&
            `The leader runs version ${theirs}, but this follower runs ${version}. Install the same on both.`
        : this.dependencies.isOpen() &&
            "The leader is not answering, so the picture is still. Check that it is on, with the same broker and mqtt.prefix.",
    );
    problems.set(
      "late frames",
      now - (this.#lateSince ?? now) > LATE_FOR_MS &&
        "The leader's frames arrive late. Use a wired network, or raise cluster.delay_ms on the leader.",
    );
  }

  #sendHello(now: number, wanted: string[]): void {
    const { problems, settings } = this.dependencies;
    const hello: Hello = {
      id: this.#id,
      version,
      name: showName(settings.current),
      part: settings.current.cluster.part,
      sentAt: now,
      wanted,
      problems: problems.all.slice(0, MAX_PROBLEMS).map((problem) => problem.slice(0, MAX_PROBLEM_LENGTH)),
    };
    this.#helloAt = now;
    this.#link?.connection.publish(this.#link.topics.hello, JSON.stringify(hello));
  }
}
