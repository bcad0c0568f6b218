import type { DiskSpace } from "#app/system/health/disk.ts";
import type { Services } from "#app/system/services.ts";
import { formatGeometry } from "#app/wall/displays/layout.ts";
import type { WindowManager } from "#app/wall/displays/window-manager.ts";
import { nextChanges } from "#app/wall/schedule/hours.ts";
import type { OpeningScheduler } from "#app/wall/schedule/opening-scheduler.ts";
import type { ReportSource } from "#app/wall/simulator/simulator-client.ts";
import type { SoundClient } from "#app/wall/sound/sound-client.ts";
import type { Status } from "#core/messages/console-api.ts";
import { version } from "../../../package.json";
import type { TrafficLog } from "../input/traffic-log.ts";
import type { Calibration } from "../input/tuio/calibration.ts";
import type { Activity } from "./activity.ts";

interface StatusSources extends Services {
  simulator: ReportSource;
  windows: WindowManager;
  scheduler: OpeningScheduler;
  sound?: SoundClient;
  activity: Activity;
  traffic: TrafficLog;
  disk: DiskSpace;
  calibration: Calibration;
  memoryMb(): number;
}

const isoOrNull = (time?: number): string | null => (time === undefined ? null : new Date(time).toISOString());

export function readStatus(sources: StatusSources): Status {
  const { clock, settings, simulator, scheduler, activity, traffic } = sources;
  const { windows } = sources.windows;
  const { latestReport: report, lastTouchTime } = activity;
  const riverWindows = windows.filter(({ showsRiver }) => showsRiver);
  const fps = riverWindows.length > 0 && simulator.running ? Math.min(...riverWindows.map((window) => window.fps)) : 0;
  const healthy = !scheduler.open || fps > 0;
  const problems = sources.problems.all;
  const next = nextChanges(scheduler.hours, clock.now());
  return {
    tick: report?.tick ?? 0,
    fps,
    sinuosity: report?.sinuosity ?? 1,
    cutoffs: report?.cutoffs ?? 0,
    years: report?.years ?? 0,
    perturbations: activity.perturbations,
    problems,
    healthy,
    state: !healthy ? "down" : problems.length > 0 ? "degraded" : "ok",
    open: scheduler.open,
    next_open: isoOrNull(next.open),
    next_close: isoOrNull(next.close),
    paused: report?.paused ?? false,
    replaying: report?.replaying ?? false,
    preset: settings.current.show.preset,
    look: report?.look ?? settings.current.show.preset,
    programme: report?.programme ?? null,
    language: settings.current.story.language,
    version,
    uptime_seconds: Math.round(clock.elapsed() / 1000),
    last_touch: isoOrNull(lastTouchTime),
    memory_mb: sources.memoryMb(),
    disk_free_mb: sources.disk.freeMb,
    renderer: riverWindows[0]?.renderer ?? "",
    displays: windows.map(({ window, display, fps: windowFps, config }) => ({
      at: formatGeometry(window?.bounds ?? display.bounds),
      label: display.label,
      fps: windowFps,
      scale: config.scale,
    })),
    sound: sources.sound?.status ?? { state: "off", devices: [] },
    received: traffic.received.toJSON(),
    dropped: traffic.dropped.toJSON(),
    calibrating: sources.calibration.step,
  };
}
