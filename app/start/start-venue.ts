import type { Status } from "../../renderer/core/messages/console-api.ts";
import type { VenueStatus } from "../../renderer/core/messages/venue-api.ts";
import { type AlertDependencies, Alerts, ALERTS_FORMAT } from "../building/alerts/alerts.ts";
import { startHeartbeat } from "../building/alerts/heartbeat.ts";
import { type ExhibiteraDependencies, reportToHub } from "../building/exhibitera/exhibitera.ts";
import { JsonFile } from "../system/files/json-file.ts";
import { readShowId, showName } from "../system/health/identity.ts";
import { type MqttDependencies, startMqtt } from "../building/mqtt/start-mqtt.ts";
import { type ProjectorDependencies, startProjectors } from "../building/projectors/projectors.ts";
import { restartOnChange } from "../system/supervisor/restart-on-change.ts";

export type VenueDependencies = Omit<MqttDependencies & AlertDependencies, "alertsFile" | "showId"> &
  ExhibiteraDependencies &
  ProjectorDependencies;

/** Connects the show to the building's other systems. Each is off until a setting names it. Returns the status, with their part added. */
export function startVenue(parts: VenueDependencies): () => Status & VenueStatus {
  const { settings, folder } = parts;
  const projectors = startProjectors(parts);
  const status = (): Status & VenueStatus => ({
    ...parts.status(),
    projectors: projectors(),
    cluster: parts.cluster?.status ?? { role: "none", followers: [] },
  });
  const dependencies = {
    ...parts,
    status,
    showId: readShowId(parts, folder),
    alertsFile: new JsonFile(parts, folder, ALERTS_FORMAT),
  };
  restartOnChange(
    settings,
    ({ alerts }) => [alerts.webhook, alerts.format],
    ([webhook]) => {
      const alerts = webhook ? new Alerts(dependencies) : undefined;
      return () => alerts?.stop();
    },
  );
  restartOnChange(
    settings,
    ({ alerts }) => alerts.heartbeat,
    (url) => (url ? startHeartbeat(dependencies, url, () => status().healthy) : undefined),
  );
  restartOnChange(
    settings,
    (current) => ({ url: current.exhibitera.url, name: showName(current) }),
    (hub) => (hub.url ? reportToHub(dependencies, { ...hub, id: dependencies.showId }) : undefined),
  );
  startMqtt(dependencies);
  return status;
}
