import { launchShow } from "./app.js";
import { batchesOf, fill } from "./archive.js";
import { scratchFolder } from "./folders.js";

let batches;

/** The real app, on a river old enough for its floodplain to be full. */
export function grownShow({ settings, ...options } = {}) {
  const folder = scratchFolder();
  fill(folder, (batches ??= [...batchesOf(660, { start: Date.now() - 700_000, visited: false })]));
  return launchShow({
    folder,
    settings: { "show.replay_minutes": 0, "show.loop_minutes": 0, ...settings },
    ...options,
  });
}
