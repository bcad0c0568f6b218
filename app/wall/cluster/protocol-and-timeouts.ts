// What a leader and its followers publish. `state` and `hello` are JSON and must stay readable by every version, since
// they are how a mismatch is found.
import { createHash } from "node:crypto";
import type { MqttConnection } from "#app/building/mqtt/mqtt-connection.ts";
import type { TrafficLog } from "#app/control/input/traffic-log.ts";
import { clusterSettings } from "#config/cluster-settings.ts";
import type { Settings } from "#config/settings.ts";
import { COMMAND_NAMES } from "#core/commands/commands.ts";
import type { NarrowestNeck, Report } from "#core/events/report.ts";
import type { HistoryRecord } from "#core/history/records.ts";
import type { ClusterStatus } from "#core/messages/console-api.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import * as z from "zod";

/** Each side publishes at least once a second, so one that has sent nothing for this long is offline. */
export const OFFLINE_AFTER_MS = 4000;
export const MAX_WANTED = 8;
export const MAX_PROBLEMS = 10;
export const MAX_PROBLEM_LENGTH = 300;
/** The name of the transfer that holds the floodplain's history. Any other is the path of a file. */
export const HISTORY_TRANSFER = "history";

export interface ClusterTopics {
  state: string;
  frame: string;
  hello: string;
  command: string;
  clock(followerId: string): string;
  transfer(name: string): string;
}

export function clusterTopics({ mqtt }: Settings): ClusterTopics {
  const root = `${mqtt.prefix}/cluster`;
  return {
    state: `${root}/state`,
    frame: `${root}/frame`,
    hello: `${root}/hello`,
    command: `${root}/command`,
    clock: (followerId) => `${root}/clock/${followerId}`,
    transfer: (name) => `${root}/transfer/${createHash("sha256").update(name).digest("hex").slice(0, 16)}`,
  };
}

/** A leader or a follower. */
export interface ClusterMember {
  readonly status: ClusterStatus;
  /** Called with each new connection to a broker. Returns a function that stops its use. */
  attach(connection: MqttConnection, traffic: TrafficLog): () => void;
}

/** A new one is made each time a show starts. It is safe in a topic. */
const processId = z.string().regex(/^[\w-]{1,40}$/);
const shortText = z.string().max(300);

/** From the leader, every second. */
export const stateSchema = z.object({
  id: processId,
  version: shortText,
  /** Milliseconds since 1970. */
  time: z
    .number()
    .min(0)
    .max(2 ** 45),
  settings: z.record(z.string(), z.unknown()),
});
export type State = z.output<typeof stateSchema>;

/** From each follower, every second. */
export const helloSchema = z.object({
  id: processId,
  version: shortText,
  name: shortText,
  /** Its part of the wall. */
  part: clusterSettings.shape.part,
  /** The follower's own clock, which the leader sends back. */
  sentAt: z.number(),
  /** The transfers that it is waiting for. */
  wanted: z.array(z.string().max(4000)).max(MAX_WANTED),
  problems: z.array(z.string().max(MAX_PROBLEM_LENGTH)).max(MAX_PROBLEMS),
});
export type Hello = z.output<typeof helloSchema>;

/** The leader's answer to a hello. */
export const clockSchema = z.object({ id: processId, sentAt: z.number(), leaderAt: z.number() });

/** From a follower. The leader checks the command's arguments against the command table. */
export const commandSchema = z.object({
  id: processId,
  command: z.looseObject({ type: z.enum(COMMAND_NAMES) }),
  actor: z.object({ source: z.enum(["touch", "osc", "tuio"]), id: shortText }),
});

/** From the leader, for each snapshot. */
export interface Frame {
  leaderId: string;
  /** Changes whenever the leader's history is replaced, by a restart or a scene. */
  historyId: string;
  /** When to show it, by the leader's clock. */
  showAt: number;
  snapshot: Snapshot;
  /** The new records, and the tick of the record before them. A follower that lacks that one has missed a frame. */
  records: HistoryRecord[];
  previousTick: number;
  report?: [Report, NarrowestNeck];
}
