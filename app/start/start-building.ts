import type { Status, VenueStatus } from "#core/messages/console-api.ts";
import { startAlerts } from "../building/alerts/alerts.ts";
import { startHeartbeat } from "../building/alerts/heartbeat.ts";
import { reportToHub } from "../building/exhibitera/exhibitera.ts";
import { startMqtt } from "../building/mqtt/start-mqtt.ts";
import { startProjectors } from "../building/projectors/projectors.ts";
import { readShowId, showName } from "../system/health/identity.ts";
import { electronFetch } from "../system/network/electron-fetch.ts";
import type { Services } from "../system/services.ts";
import { restartOnChange } from "../system/supervisor/restart-on-change.ts";
import type { Inputs } from "./start-inputs.ts";
import type { RunningShow } from "./start-wall.ts";

/** Connects the show to the building's other systems. Each is off until a setting names it. Returns the status, with their part added. */
export function startBuilding(
  services: Services,
  folder: string,
  { scheduler, router: { submit }, simulator, cluster }: RunningShow,
  { traffic, status: showStatus }: Inputs,
): () => Status & VenueStatus {
  const { settings } = services;
  const hours = scheduler.override;
  const projectors = startProjectors(services, hours);
  const status = (): Status & VenueStatus => ({
    ...showStatus(),
    projectors: projectors(),
    cluster: cluster?.status ?? { role: "none", followers: [] },
  });
  const showId = readShowId(services, folder);
  const http = { ...services, fetch: electronFetch };
  startAlerts(http, folder, () => scheduler.open);
  restartOnChange(
    settings,
    ({ alerts }) => alerts.heartbeat,
    (url) => (url ? startHeartbeat(http, url, () => status().healthy) : undefined),
  );
  restartOnChange(
    settings,
    (current) => ({ url: current.exhibitera.url, name: showName(current), id: showId }),
    (hub) => (hub.url ? reportToHub({ ...http, status, hours, submit, traffic }, hub) : undefined),
  );
  startMqtt({ ...services, folder, showId, status, simulator, cluster, submit, traffic });
  return status;
}
