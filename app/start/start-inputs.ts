import type { SettingsStore } from "#config/settings-store.ts";
import type { Status } from "#core/messages/console-api.ts";
import { Activity } from "../control/console/activity.ts";
import { readStatus } from "../control/console/status.ts";
import { NetworkInputs } from "../control/input/network-inputs.ts";
import { TrafficLog } from "../control/input/traffic-log.ts";
import { Calibration } from "../control/input/tuio/calibration.ts";
import { keepCalibrationOnPicture } from "../control/input/tuio/repin.ts";
import type { SettingsFiles } from "../data/settings/settings-files.ts";
import { DiskSpace } from "../system/health/disk.ts";
import { totalMemoryMb } from "../system/health/memory.ts";
import type { Services } from "../system/health/services.ts";
import type { RunningShow } from "./start-wall.ts";
import type { System } from "./system.ts";

export interface Inputs {
  traffic: TrafficLog;
  calibration: Calibration;
  activity: Activity;
  status: () => Status;
}

/** Opens the show to OSC and TUIO, and counts what comes in. */
export function startInputs(
  services: Services,
  settings: SettingsStore,
  settingsFiles: SettingsFiles,
  { folder, desktop }: System,
  show: RunningShow,
): Inputs {
  const { clock, problems, log } = services;
  const { router, simulator, sound } = show;
  const { windows, scheduler, overlays } = show.wall;
  const traffic = new TrafficLog(log);
  const inputs = new NetworkInputs({ clock, problems, settings, submit: router.submit, traffic });
  const calibration = new Calibration({ clock, settings, settingsFiles, inputs, overlays });
  keepCalibrationOnPicture({ settings, settingsFiles, desktop });
  const activity = new Activity(services, folder);
  simulator.on("report", (report) => activity.onReport(report));
  simulator.on("report", (report, neck) => inputs.output.onReport(report, neck));
  const disk = new DiskSpace(services, folder);
  const status = (): Status =>
    readStatus({
      clock,
      problems,
      settings,
      simulator,
      windows,
      scheduler,
      sound,
      activity,
      traffic,
      disk,
      calibration,
      memoryMb: totalMemoryMb,
    });
  return { traffic, calibration, activity, status };
}
