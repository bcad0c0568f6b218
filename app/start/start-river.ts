import { type Settings, withSeed } from "#config/settings.ts";
import { ticks } from "#core/basics/ticks.ts";
import { CommandRouter } from "#core/input/command-router.ts";
import type { ToPage } from "#core/messages/page-messages.ts";
import { ArchiveClient } from "../data/archive/archive-client.ts";
import { BackupScheduler } from "../data/archive/backup-scheduler.ts";
import type { Services } from "../system/services.ts";
import { keepOwnBroker } from "../wall/cluster/broker.ts";
import { Leader } from "../wall/cluster/leader.ts";
import { openingHoursOf } from "../wall/schedule/hours.ts";
import { SceneStore } from "../wall/simulator/scene-store.ts";
import { SimulatorClient } from "../wall/simulator/simulator-client.ts";
import { SoundClient } from "../wall/sound/sound-client.ts";
import { createScheduler, createWindows, type RunningShow, startWall } from "./start-wall.ts";
import type { System } from "./system.ts";

/** The main process can stall for this long without making the idle policy late. */
const IDLE_TICKS_AHEAD = ticks(1);

/** Runs a river, with its archive and its sound, on this computer's wall and on any followers'. */
export function startRiver(services: Services, system: System): RunningShow {
  const { settings } = services;
  const archive = new ArchiveClient(services, system.startArchiveProcess);
  const backups = new BackupScheduler(services, archive);
  const scenes = new SceneStore(services, system.folder);
  const router = new CommandRouter({
    settings,
    forward: (command) => simulator.send(command),
    testSpeakers: () => sound.testSpeakers(),
    idleTicksAhead: IDLE_TICKS_AHEAD,
  });
  const { submit } = router;
  // With no seed in the settings, the show keeps the archive's, and uses this one only for a new archive.
  const fallbackSeed = withSeed(settings.current).show.seed;
  async function startMessage(skipCheckpoints: number): Promise<ToPage> {
    const from = await archive.resume(skipCheckpoints);
    const seeded = withSeed(settings.current, from?.checkpoint?.show.seed ?? fallbackSeed);
    router.startIdlePolicy(seeded.show.seed, from?.checkpoint);
    const { rocks } = router;
    return { type: "start", settings: seeded, aspect: windows.aspect, rocks, scenes: scenes.load(), from };
  }
  const simulator = new SimulatorClient(services, system.openSimulatorPage, startMessage);
  const scheduler = createScheduler(services, system);
  const { readVenueFile, openSoundPage: openPage, audioService } = system;
  const isLeader = settings.current.cluster.role === "leader";
  const leader = isLeader ? new Leader({ ...services, scheduler, submit, readVenueFile }) : undefined;
  if (leader) keepOwnBroker(services);
  const { windows, overlays } = createWindows(services, system, { simulator, feed: leader?.feed, submit });
  const sound = new SoundClient({ ...services, isOpen: (): boolean => scheduler.open, openPage, audioService });

  async function closeForTheNight(): Promise<void> {
    await simulator.stop();
    await archive.closeFile();
    backups.onClosing();
  }
  scheduler.on("change", (open) => open || void closeForTheNight());
  simulator.on("started", () =>
    leader ? leader.followSimulator(simulator.page?.openPort()) : windows.followSimulator(),
  );
  simulator.on("report", (report, neck) => leader?.onReport(report, neck));
  simulator.on("report", (report) => router.onReport(report));
  simulator.on("sceneChange", (change) => scenes.apply(change));
  simulator.on("soundFrame", (frame) => sound.play(frame));
  simulator.on("batch", (batch) => archive.append(router.withIdleState(batch)));
  // A fader on a controller should not wait for the next update.
  settings.onChange(() => sound.sendLevels());
  // The next update starts the simulator again, this time from the archive.
  archive.on("available", () => simulator.running && void simulator.stop());

  let recordedHours: Settings["hours"] | undefined;
  const stopWall = startWall(services, scheduler, windows, () => {
    if (scheduler.hours !== recordedHours) archive.addHours(openingHoursOf((recordedHours = scheduler.hours)));
    if (scheduler.open) simulator.start();
    sound.update();
  });
  async function stop(): Promise<void> {
    stopWall();
    backups.stop();
    await Promise.all([sound.stop(), simulator.stop().then(() => archive.finish()), scenes.settled()]);
  }
  return { windows, overlays, scheduler, router, simulator, cluster: leader, archive, sound, scenes, stop };
}
