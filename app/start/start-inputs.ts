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
import type { Services } from "../system/services.ts";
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
  settingsFiles: SettingsFiles,
  system: System,
  show: RunningShow,
): Inputs {
  const { router, simulator, overlays } = show;
  const traffic = new TrafficLog(services.log);
  const inputs = new NetworkInputs(services, router.submit, traffic);
  const calibration = new Calibration(services, settingsFiles, inputs, overlays);
  keepCalibrationOnPicture(services, settingsFiles, system.desktop);
  const activity = new Activity(services, system.folder);
  simulator.on("report", (report) => activity.onReport(report));
  simulator.on("report", (report, neck) => inputs.output.onReport(report, neck));
  const disk = new DiskSpace(services, system.folder);
  const sources = { ...services, ...show, activity, traffic, disk, calibration, memoryMb: totalMemoryMb };
  return { traffic, calibration, activity, status: () => readStatus(sources) };
}
