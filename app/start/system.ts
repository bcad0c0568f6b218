import { join } from "node:path";
import { app, powerSaveBlocker } from "electron";
import type { StartArchiveProcess } from "../data/archive/archive-api.ts";
import { forkArchiveProcess } from "../data/archive/fork-archive-process.ts";
import {
  allowAnyRenderer,
  prepareForSound,
  preventWhiteWindows,
  removeApplicationMenu,
} from "../wall/displays/chromium-switches.ts";
import type { Desktop } from "../wall/displays/desktop.ts";
import { ELECTRON_DESKTOP } from "../wall/displays/electron-desktop.ts";
import { PageWindow } from "../wall/pages/page-window.ts";
import type { OpenPage } from "../wall/pages/page.ts";
import { readVenueFile, SOUND_PAGE } from "../wall/pages/serve-pages.ts";
import { SleepBlocker } from "../wall/schedule/power.ts";
import { runShellCommand } from "../wall/schedule/shell-command.ts";
import { type AudioService, ELECTRON_AUDIO_SERVICE } from "../wall/sound/audio-service.ts";

/** Everything that the show needs from Electron and the operating system. Tests pass in fakes. */
export interface System {
  /** The data folder. */
  folder: string;
  /** Whether to run in one ordinary window, instead of fullscreen. */
  windowed: boolean;
  desktop: Desktop;
  openSimulatorPage: OpenPage;
  openSoundPage: OpenPage;
  audioService: AudioService;
  startArchiveProcess: StartArchiveProcess;
  runShellCommand: typeof runShellCommand;
  readVenueFile: typeof readVenueFile;
  setDisplaysAwake: (awake: boolean) => void;
  quit: () => void;
}

/** Call before Electron is ready. */
export function electronSystem(folder: string, windowed: boolean, quit: () => void): System {
  app.setPath("userData", join(folder, "chromium"));
  allowAnyRenderer();
  prepareForSound();
  preventWhiteWindows();
  removeApplicationMenu();
  let power: SleepBlocker | undefined;
  return {
    folder,
    windowed,
    desktop: ELECTRON_DESKTOP,
    openSimulatorPage: (listener) => new PageWindow("simulator.html", { show: false }, listener),
    openSoundPage: (listener) => new PageWindow(SOUND_PAGE, { show: false }, listener),
    audioService: ELECTRON_AUDIO_SERVICE,
    startArchiveProcess: (name, listener) => forkArchiveProcess(folder, name, listener),
    runShellCommand,
    readVenueFile,
    setDisplaysAwake: (awake) => (power ??= new SleepBlocker(powerSaveBlocker, process.platform)).setOpen(awake),
    quit,
  };
}
