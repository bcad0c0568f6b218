import { resolve } from "node:path";
import type { SettingsStore } from "#config/settings-store.ts";
import type { Status } from "#core/messages/console-api.ts";
import { showName } from "#app/system/health/identity.ts";
import type { Services } from "#app/system/health/services.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import { ownBrokerUrl } from "#app/wall/cluster/broker.ts";
import type { ClusterMember } from "#app/wall/cluster/messages.ts";
import type { ReportSource } from "#app/wall/simulator/simulator-client.ts";
import { type MqttCommandDependencies, subscribeToCommands } from "./commands.ts";
import { announceToHomeAssistant } from "./home-assistant.ts";
import { MqttConnection } from "./mqtt-connection.ts";
import { eventPayload, publishStatus } from "./publish.ts";

export interface MqttDependencies extends Pick<Services, "clock" | "problems">, MqttCommandDependencies {
  settings: Pick<SettingsStore, "current" | "onChange">;
  folder: string;
  showId: string;
  status: () => Status;
  simulator: ReportSource;
  cluster?: ClusterMember;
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
