import { resolve } from "node:path";
import { showName } from "#app/system/health/identity.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import { ownBrokerUrl } from "#app/wall/cluster/broker.ts";
import type { ClusterMember } from "#app/wall/cluster/protocol-and-timeouts.ts";
import type { ReportSource } from "#app/wall/simulator/simulator-client.ts";
import type { ShowEvent } from "#core/events/events.ts";
import type { Status } from "#core/messages/console-api.ts";
import { type MqttCommandDependencies, subscribeToCommands } from "./commands.ts";
import { announceToHomeAssistant } from "./home-assistant.ts";
import { MqttConnection } from "./mqtt-connection.ts";

const CHECK_INTERVAL_MS = 1000;
const STATUS_INTERVAL_MS = 5000;

interface MqttDependencies extends MqttCommandDependencies {
  folder: string;
  showId: string;
  status: () => Status;
  simulator: ReportSource;
  cluster?: ClusterMember;
}

/**
 * Keeps `online` and `status` up to date under a topic. The status goes at once when something that staff can see has
 * changed. Returns a function that stops it.
 */
function publishStatus({ clock, status }: MqttDependencies, connection: MqttConnection, topic: string): () => void {
  let last: { summary: string; at: number } | undefined;
  const update = (): void => {
    if (!connection.connected) return;
    const current = status();
    const { state, problems, open, paused, preset, look, language } = current;
    const summary = JSON.stringify([state, problems, open, paused, preset, look, language]);
    if (summary === last?.summary && clock.elapsed() - last.at < STATUS_INTERVAL_MS) return;
    last = { summary, at: clock.elapsed() };
    // This is repeated, because the will of an earlier connection can be published after this one has begun.
    connection.publish(`${topic}/online`, "true", { retain: true });
    connection.publish(`${topic}/status`, JSON.stringify(current), { retain: true });
  };
  connection.on("connected", () => {
    last = undefined;
    update();
  });
  return clock.every(CHECK_INTERVAL_MS, update);
}

/** An event as JSON. Its geometry in world units is left out, and its actor is named only by its source. */
function eventPayload(event: ShowEvent): string {
  const source = "actor" in event ? event.actor.source : undefined;
  return JSON.stringify({ ...event, source, actor: undefined, at: undefined, loop: undefined });
}

/**
 * While there is a broker, publishes the show's status and events there, and takes commands. A follower publishes only
 * its status, under a topic of its own.
 */
export function startMqtt(dependencies: MqttDependencies): void {
  const { settings, folder, simulator, cluster, traffic } = dependencies;
  const role = cluster?.status.role;
  let connection: MqttConnection | undefined;
  simulator.on("report", ({ events }) => {
    for (const event of events) connection?.publish(`${settings.current.mqtt.prefix}/event`, eventPayload(event));
  });
  restartOnChange(
    settings,
    (current) => ({
      ...current.mqtt,
      url: current.mqtt.url || (cluster && ownBrokerUrl(current.cluster)),
      name: showName(current),
    }),
    ({ url, prefix, ca_file, name }) => {
      if (!url) return undefined;
      const caFile = ca_file && resolve(folder, ca_file);
      const ownTopic = role === "follower" ? `${prefix}/followers/${dependencies.showId}` : prefix;
      connection = new MqttConnection(dependencies, { url, caFile, onlineTopic: `${ownTopic}/online` });
      const stops = [publishStatus(dependencies, connection, ownTopic), cluster?.attach(connection, traffic)];
      if (role !== "follower") {
        stops.push(subscribeToCommands(dependencies, connection, prefix));
        announceToHomeAssistant(connection, prefix, name);
      }
      return () => {
        for (const stop of stops) stop?.();
        connection?.close();
        connection = undefined;
      };
    },
  );
}
