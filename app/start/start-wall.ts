import type { CommandRouter } from "#core/input/command-router.ts";
import type { ArchiveClient } from "../data/archive/archive-client.ts";
import type { Services } from "../system/services.ts";
import type { CancelTimer } from "../system/time/clock.ts";
import type { ClusterMember } from "../wall/cluster/protocol-and-timeouts.ts";
import { ExitPrompt } from "../wall/displays/exit-prompt.ts";
import { StaffOverlays } from "../wall/displays/staff-overlays.ts";
import { WindowManager, type WindowManagerDependencies } from "../wall/displays/window-manager.ts";
import { OpeningScheduler } from "../wall/schedule/opening-scheduler.ts";
import { RemoteOverride } from "../wall/schedule/remote-override.ts";
import type { SceneStore } from "../wall/simulator/scene-store.ts";
import type { ReportSource } from "../wall/simulator/simulator-client.ts";
import type { SoundClient } from "../wall/sound/sound-client.ts";
import type { System } from "./system.ts";

const UPDATE_INTERVAL_MS = 500;

/** A wall, and the river on it, which is this computer's own or a leader's. */
export interface RunningShow {
  windows: WindowManager;
  overlays: StaffOverlays;
  scheduler: OpeningScheduler;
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

export function createScheduler(services: Services, system: System): OpeningScheduler {
  const scheduler = new OpeningScheduler(services, new RemoteOverride(services, system.folder), system.runShellCommand);
  return scheduler.on("change", system.setDisplaysAwake);
}

export function createWindows(
  services: Services,
  { desktop, windowed, quit }: System,
  river: Pick<WindowManagerDependencies, "simulator" | "feed" | "submit">,
): Pick<RunningShow, "windows" | "overlays"> {
  const overlays = new StaffOverlays(services.clock, new ExitPrompt(services, quit));
  return { overlays, windows: new WindowManager({ ...services, ...river, desktop, overlays, windowed, quit }) };
}

/** Keeps the windows in step with the hours and the displays, from now on. Returns a function that stops it. */
export function startWall(
  { clock }: Services,
  scheduler: OpeningScheduler,
  windows: WindowManager,
  afterUpdate?: () => void,
): CancelTimer {
  function update(): void {
    scheduler.update();
    windows.update(scheduler.open);
    afterUpdate?.();
  }
  update();
  return clock.every(UPDATE_INTERVAL_MS, update);
}
