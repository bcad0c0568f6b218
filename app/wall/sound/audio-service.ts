import { readdirSync } from "node:fs";
import { setPriority } from "node:os";
import { app } from "electron";

/** The priority that PulseAudio gives itself. */
const AUDIO_PRIORITY = -11;

/** Chromium's process that passes sound to the system. */
export interface AudioService {
  /**
   * It connects to the system's sound server once, and never again. Chromium starts a new one when it next needs it,
   * which finds a server that started late or was restarted.
   */
  restart(): void;
  /** On Linux its threads have an ordinary priority, so the sound drops out when drawing fills the cores. */
  raisePriority(): void;
}

function withService(action: (pid: number) => void): void {
  const service = app.getAppMetrics().find(({ serviceName }) => serviceName === "audio.mojom.AudioService");
  try {
    if (service) action(service.pid);
  } catch {
    // It has just ended, or this user may not raise priorities.
  }
}

export const ELECTRON_AUDIO_SERVICE: AudioService = {
  restart: () => withService((pid) => process.kill(pid, "SIGKILL")),
  raisePriority() {
    if (process.platform !== "linux") return;
    withService((pid) => {
      for (const thread of readdirSync(`/proc/${pid}/task`)) setPriority(Number(thread), AUDIO_PRIORITY);
    });
  },
};
