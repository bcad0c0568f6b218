import type { SettingsStore } from "#config/settings-store.ts";
import type { ProjectorStatus } from "#core/messages/venue-api.ts";
import type { Services } from "#app/system/health/services.ts";
import type { RemoteOverride } from "#app/wall/schedule/remote-override.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import { Projector } from "./projector.ts";

export interface ProjectorDependencies extends Services {
  settings: Pick<SettingsStore, "current" | "onChange">;
  hours: Pick<RemoteOverride, "opensWithin">;
}

/** Switches each of `[[projectors]]` with the opening hours. Returns a function that gives their states. */
export function startProjectors(dependencies: ProjectorDependencies): () => ProjectorStatus[] {
  const { settings, hours } = dependencies;
  let projectors: Projector[] = [];
  restartOnChange(
    settings,
    (current) => current.projectors,
    (entries) => {
      projectors = entries.map(
        (entry) => new Projector(dependencies, entry, () => hours.opensWithin(entry.warm_up_minutes)),
      );
      return () => {
        for (const projector of projectors) projector.stop();
      };
    },
  );
  return () => projectors.map(({ status }) => status);
}
