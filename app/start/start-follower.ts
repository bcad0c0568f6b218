import type { SettingsStore } from "../../config/settings-store.ts";
import { UserError } from "../../config/user-error.ts";
import { Follower, LEADER_HOURS_FORMAT } from "../wall/cluster/follower.ts";
import { ExitPrompt } from "../wall/displays/exit-prompt.ts";
import { StaffOverlays } from "../wall/displays/staff-overlays.ts";
import { WindowManager } from "../wall/displays/window-manager.ts";
import { JsonFile } from "../system/files/json-file.ts";
import type { Services } from "../system/health/services.ts";
import { OpeningScheduler } from "../wall/schedule/opening-scheduler.ts";
import { REMOTE_OVERRIDE_FORMAT, RemoteOverride } from "../wall/schedule/remote-override.ts";
import { type Parts, type System, UPDATE_INTERVAL_MS } from "./start-parts.ts";
import { shiftedClock } from "../system/time/clock.ts";

const refuseArchiveQuery = (): Promise<never> =>
  Promise.reject(new UserError("The archive is on the leader. Use its console."));

/** As `startParts`, for a follower. It has windows and opening hours, but no simulator, archive or sound. */
export function startFollower(services: Services, settings: SettingsStore, system: System, windowed: boolean): Parts {
  const { desktop, quit } = system;
  const follower: Follower = new Follower({
    ...services,
    settings,
    isOpen: () => scheduler.open,
    aspect: () => windows.aspect,
    leaderHours: new JsonFile(services, system.folder, LEADER_HOURS_FORMAT),
  });
  const { submit, feed } = follower;
  system.onMissingFile((path) => follower.readLeaderFile(path));

  // The hours go by the leader's date, so that the whole wall opens together.
  const clock = shiftedClock(services.clock, () => follower.dateErrorMs);
  const hours = new RemoteOverride(
    clock,
    () => settings.current.hours,
    new JsonFile(services, system.folder, REMOTE_OVERRIDE_FORMAT),
  );
  const scheduler = new OpeningScheduler({
    ...services,
    clock,
    hours: hours.current,
    runShellCommand: system.runShellCommand,
    onChange: (open) => system.setDisplaysAwake(open),
  });
  const overlays = new StaffOverlays(clock, new ExitPrompt(clock, () => settings.current.staff.pin, quit));
  const forWindows = { desktop, settings, overlays, simulator: follower, feed, submit, windowed, quit };
  const windows: WindowManager = new WindowManager({ ...services, ...forWindows });

  function update(): void {
    scheduler.update();
    windows.update(scheduler.open);
  }
  update();
  const stopUpdating = clock.every(UPDATE_INTERVAL_MS, update);
  return {
    router: follower,
    simulator: follower,
    cluster: follower,
    windows,
    overlays,
    hours,
    scheduler,
    archive: { summary: refuseArchiveQuery, sketch: refuseArchiveQuery, call: refuseArchiveQuery },
    sound: { status: { state: "off", devices: [] } },
    stop: async () => stopUpdating(),
  };
}
