import type { SettingsStore } from "#config/settings-store.ts";
import { JsonFile } from "../system/files/json-file.ts";
import type { Services } from "../system/health/services.ts";
import { shiftedClock } from "../system/time/clock.ts";
import { Follower, LEADER_HOURS_FORMAT } from "../wall/cluster/follower.ts";
import { createWall, type RunningShow, startWall } from "./start-wall.ts";
import type { System } from "./system.ts";

/** Shows a leader's river. A follower has no simulator, archive or sound. */
export function startFollower(services: Services, settings: SettingsStore, system: System): RunningShow {
  const follower: Follower = new Follower({
    ...services,
    settings,
    isOpen: () => wall.scheduler.open,
    aspect: () => wall.windows.aspect,
    leaderHours: new JsonFile(services, system.folder, LEADER_HOURS_FORMAT),
  });
  const { submit, feed } = follower;
  system.onMissingFile((path) => follower.readLeaderFile(path));
  // The hours go by the leader's date, so that the whole wall opens together.
  const clock = shiftedClock(services.clock, () => follower.dateErrorMs);
  const wall = createWall({ ...services, clock }, settings, system, { simulator: follower, feed, submit });
  const stopWall = startWall(clock, wall);
  return { wall, router: follower, simulator: follower, cluster: follower, stop: async () => stopWall() };
}
