import type { SettingsStore } from "../../config/settings-store.ts";
import { type Settings, withSeed } from "../../config/settings.ts";
import { CommandRouter } from "../../renderer/core/input/command-router.ts";
import type { StartArchiveProcess } from "../data/archive/archive-api.ts";
import { ArchiveClient } from "../data/archive/archive-client.ts";
import { BackupScheduler } from "../data/archive/backup-scheduler.ts";
import { Leader, type LeaderDependencies } from "../wall/cluster/leader.ts";
import type { ClusterMember } from "../wall/cluster/messages.ts";
import type { Desktop } from "../wall/displays/desktop.ts";
import { ExitPrompt } from "../wall/displays/exit-prompt.ts";
import { StaffOverlays } from "../wall/displays/staff-overlays.ts";
import { WindowManager } from "../wall/displays/window-manager.ts";
import { JsonFile } from "../system/files/json-file.ts";
import type { Services } from "../system/health/services.ts";
import { openingHoursOf } from "../wall/schedule/hours.ts";
import { OpeningScheduler, type SchedulerDependencies } from "../wall/schedule/opening-scheduler.ts";
import { REMOTE_OVERRIDE_FORMAT, RemoteOverride } from "../wall/schedule/remote-override.ts";
import type { ReportSource } from "../wall/simulator/report-source.ts";
import { SceneStore } from "../wall/simulator/scene-store.ts";
import { SimulatorClient, type SimulatorDependencies } from "../wall/simulator/simulator-client.ts";
import { SoundClient, type SoundDependencies } from "../wall/sound/sound-client.ts";

export const UPDATE_INTERVAL_MS = 500;

/** Everything that the parts below need from Electron and the operating system. Tests pass in fakes. */
export interface System {
  /** The data folder. */
  folder: string;
  desktop: Desktop;
  openSimulatorPage: SimulatorDependencies["openPage"];
  openSoundPage: SoundDependencies["openPage"];
  audioService: SoundDependencies["audioService"];
  startArchiveProcess: StartArchiveProcess;
  runShellCommand: SchedulerDependencies["runShellCommand"];
  scenes: Pick<SceneStore, "load" | "apply">;
  readVenueFile: LeaderDependencies["readVenueFile"];
  onMissingFile(read: (path: string) => Promise<Buffer>): void;
  setDisplaysAwake(awake: boolean): void;
  quit: () => void;
}

/** What the rest of the show may use. `startFollower` gives the same. */
export interface Parts {
  router: Pick<CommandRouter, "submit" | "latestReport">;
  simulator: ReportSource;
  cluster?: ClusterMember;
  windows: WindowManager;
  overlays: StaffOverlays;
  hours: RemoteOverride;
  scheduler: OpeningScheduler;
  archive: Pick<ArchiveClient, "summary" | "sketch" | "call">;
  sound: Pick<SoundClient, "status">;
  /** Stops the river, fades the sound, and waits until everything recorded has reached the archive. */
  stop(): Promise<void>;
}

/** Creates the parts that keep the river on the wall, connects them, and starts them. */
export function startParts(services: Services, settings: SettingsStore, system: System, windowed: boolean): Parts {
  const { clock } = services;
  const { desktop, quit } = system;
  const archiveDependencies = { ...services, settings, startProcess: system.startArchiveProcess };
  const archive = new ArchiveClient(archiveDependencies);
  const backups = new BackupScheduler({ ...archiveDependencies, archive });

  // With no seed in the settings, the show keeps the archive's, and uses this one only for a new archive.
  const fallbackSeed = withSeed(settings.current).show.seed;
  const router = new CommandRouter(
    settings,
    fallbackSeed,
    (command) => simulator.send(command),
    () => sound.testSpeakers(),
  );
  const simulator: SimulatorClient = new SimulatorClient({
    ...services,
    openPage: system.openSimulatorPage,
    async startMessage(skipCheckpoints) {
      const from = await archive.resume(skipCheckpoints);
      const seeded = withSeed(settings.current, from?.checkpoint?.seed ?? fallbackSeed);
      return {
        type: "start",
        settings: seeded,
        aspect: windows.aspect,
        rocks: router.rocks,
        scenes: system.scenes.load(),
        from,
      };
    },
  });

  const overlays = new StaffOverlays(clock, new ExitPrompt(clock, () => settings.current.staff.pin, quit));
  const { submit } = router;
  const hours = new RemoteOverride(
    clock,
    () => settings.current.hours,
    new JsonFile(services, system.folder, REMOTE_OVERRIDE_FORMAT),
  );
  const leader: Leader | undefined =
    settings.current.cluster.role === "leader"
      ? new Leader({
          ...services,
          settings,
          hours,
          isOpen: () => scheduler.open,
          submit,
          readVenueFile: system.readVenueFile,
        })
      : undefined;
  const feed = leader?.feed;
  const windows = new WindowManager({
    ...services,
    desktop,
    settings,
    overlays,
    simulator,
    feed,
    submit,
    windowed,
    quit,
  });
  const scheduler: OpeningScheduler = new OpeningScheduler({
    ...services,
    hours: hours.current,
    runShellCommand: system.runShellCommand,
    onChange(open) {
      system.setDisplaysAwake(open);
      if (!open)
        void simulator
          .stop()
          .then(() => archive.closeFile())
          .then(() => backups.onClosing());
    },
  });
  const sound: SoundClient = new SoundClient({
    ...services,
    settings,
    isOpen: () => scheduler.open,
    openPage: system.openSoundPage,
    audioService: system.audioService,
  });

  simulator.on("started", () =>
    leader ? leader.followSimulator(simulator.page?.openPort()) : windows.followSimulator(),
  );
  simulator.on("report", (report, neck) => leader?.onReport(report, neck));
  simulator.on("report", (report) => router.onReport(report));
  simulator.on("report", ({ sceneChanges = [] }) => sceneChanges.forEach((change) => system.scenes.apply(change)));
  simulator.on("soundFrame", (frame) => sound.play(frame));
  simulator.on("batch", (batch) => archive.append(batch));
  // A fader on a controller should not wait for the next update.
  settings.onChange(() => sound.sendLevels());
  // The next update starts the simulator again, this time from the archive.
  archive.on("available", () => simulator.running && void simulator.stop());

  let recordedHours: Settings["hours"] | undefined;
  function update(): void {
    scheduler.update();
    if (scheduler.hours !== recordedHours) archive.addHours(openingHoursOf((recordedHours = scheduler.hours)));
    windows.update(scheduler.open);
    if (scheduler.open) simulator.start();
    sound.update();
  }
  update();
  const stopUpdating = clock.every(UPDATE_INTERVAL_MS, update);

  async function stop(): Promise<void> {
    stopUpdating();
    backups.stop();
    await Promise.all([sound.stop(), simulator.stop().then(() => archive.finish())]);
  }
  return { router, simulator, cluster: leader, windows, overlays, hours, scheduler, archive, sound, stop };
}
