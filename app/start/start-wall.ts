import type { SettingsStore } from "#config/settings-store.ts";
import type { CommandRouter } from "#core/input/command-router.ts";
import type { ArchiveClient } from "../data/archive/archive-client.ts";
import { JsonFile } from "../system/files/json-file.ts";
import type { Services } from "../system/health/services.ts";
import type { CancelTimer, Clock } from "../system/time/clock.ts";
import type { ClusterMember } from "../wall/cluster/messages.ts";
import { ExitPrompt } from "../wall/displays/exit-prompt.ts";
import { StaffOverlays } from "../wall/displays/staff-overlays.ts";
import { WindowManager, type WindowManagerDependencies } from "../wall/displays/window-manager.ts";
import { OpeningScheduler } from "../wall/schedule/opening-scheduler.ts";
import { REMOTE_OVERRIDE_FORMAT, RemoteOverride } from "../wall/schedule/remote-override.ts";
import type { SceneStore } from "../wall/simulator/scene-store.ts";
import type { ReportSource } from "../wall/simulator/simulator-client.ts";
import type { SoundClient } from "../wall/sound/sound-client.ts";
import type { System } from "./system.ts";

const UPDATE_INTERVAL_MS = 500;

/** The windows, and the hours in which they show the river. */
export interface Wall {
  windows: WindowManager;
  overlays: StaffOverlays;
  hours: RemoteOverride;
  scheduler: OpeningScheduler;
}

/** A wall, and the river on it, which is this computer's own or a leader's. */
export interface RunningShow {
  wall: Wall;
  router: Pick<CommandRouter, "submit" | "latestReport">;
  simulator: ReportSource;
  cluster?: ClusterMember;
  /** A follower has none of these. */
  archive?: ArchiveClient;
  sound?: SoundClient;
  scenes?: SceneStore;
  /** Stops the river, fades the sound, and waits until everything recorded has been written. */
  stop(): Promise<void>;
}

type RiverOnWall = Pick<WindowManagerDependencies, "simulator" | "feed" | "submit"> & { onClosing?(): void };

export function createWall(services: Services, settings: SettingsStore, system: System, river: RiverOnWall): Wall {
  const { clock, problems } = services;
  const { desktop, windowed, quit } = system;
  const { simulator, feed, submit } = river;
  const overrideFile = new JsonFile(services, system.folder, REMOTE_OVERRIDE_FORMAT);
  const hours = new RemoteOverride(clock, () => settings.current.hours, overrideFile);
  const scheduler = new OpeningScheduler({
    ...services,
    hours: hours.current,
    runShellCommand: system.runShellCommand,
    onChange(open) {
      system.setDisplaysAwake(open);
      if (!open) river.onClosing?.();
    },
  });
  const overlays = new StaffOverlays(clock, new ExitPrompt(clock, () => settings.current.staff.pin, quit));
  const windows = new WindowManager({
    clock,
    problems,
    desktop,
    settings,
    overlays,
    simulator,
    feed,
    submit,
    windowed,
    quit,
  });
  return { windows, overlays, hours, scheduler };
}

/** Keeps the windows in step with the hours and the displays, from now on. Returns a function that stops it. */
export function startWall(clock: Clock, { scheduler, windows }: Wall, afterUpdate?: () => void): CancelTimer {
  function update(): void {
    scheduler.update();
    windows.update(scheduler.open);
    afterUpdate?.();
  }
  update();
  return clock.every(UPDATE_INTERVAL_MS, update);
}
