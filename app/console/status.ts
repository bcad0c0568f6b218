import { app } from "electron";
import { version } from "../../package.json";
import type { Status } from "../../renderer/console/api.ts";
import { geometryOf } from "../displays/layout.ts";
import type { Installation } from "../installation.ts";

export function statusOf({
  stage,
  conductor,
  traffic,
  problems,
  latest,
  lastTouch,
  disk,
  calibrating,
}: Installation): Status {
  const panes = [...stage.panes.values()];
  const lit = panes.filter((pane) => pane.lit);
  const fps = lit.length > 0 && stage.running ? Math.min(...lit.map((pane) => pane.fps)) : 0;
  return {
    tick: latest?.tick ?? 0,
    fps,
    sinuosity: latest?.sinuosity ?? 1,
    cutoffs: latest?.cutoffs ?? 0,
    perturbations: conductor.perturbations,
    problems: problems.all,
    healthy: !stage.open || fps > 0,
    open: stage.open,
    paused: latest?.paused ?? false,
    replaying: latest?.replaying ?? false,
    preset: conductor.settings.show.preset,
    language: conductor.settings.story.language,
    version,
    uptime_seconds: Math.round(process.uptime()),
    last_touch: lastTouch?.toISOString() ?? null,
    memory_mb: Math.round(app.getAppMetrics().reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024),
    disk_free_mb: disk.freeMb,
    renderer: lit[0]?.renderer ?? "",
    displays: panes.map((pane) => ({
      at: geometryOf(pane.page.window.getBounds()),
      label: pane.display?.label ?? "",
      fps: pane.fps,
      scale: pane.scale,
    })),
    received: traffic.received.toJSON(),
    dropped: traffic.dropped.toJSON(),
    calibrating,
  };
}
