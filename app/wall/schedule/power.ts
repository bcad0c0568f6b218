import { execFile } from "node:child_process";
import type { PowerSaveBlocker } from "electron";

/** Moves the pointer one pixel and back. Windows turns a display on only for what looks like a user's input. */
const WINDOWS_WAKE_SCRIPT = [
  "$q = [char]34",
  "$api = Add-Type -PassThru -Name Input -MemberDefinition ('[DllImport(' + $q + 'user32.dll' + $q + ')] public static extern void mouse_event(int flags, int x, int y, int data, System.IntPtr extra);')",
  "$api::mouse_event(1, 1, 0, 0, [IntPtr]::Zero)",
  "$api::mouse_event(1, -1, 0, 0, [IntPtr]::Zero)",
].join("; ");

/** The command that turns on a sleeping display. A power save blocker only keeps on a display that is on already. */
function wakeDisplayCommand(platform: NodeJS.Platform): string[] {
  if (platform === "darwin") return ["/usr/bin/caffeinate", "-u", "-t", "2"];
  if (platform === "win32") return ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", WINDOWS_WAKE_SCRIPT];
  return ["xset", "dpms", "force", "on", "s", "reset"];
}

/** The wake command fails harmlessly on a machine whose displays never sleep. */
function runAndIgnoreResult([program, ...args]: string[]): void {
  execFile(program, args, { timeout: 30_000, windowsHide: true }, () => {});
}

/** Keeps the displays on while the show is open. While it is closed they may sleep, but the machine must not. */
export class SleepBlocker {
  #blockerId: number | undefined;

  constructor(
    private readonly blocker: PowerSaveBlocker,
    private readonly platform: NodeJS.Platform,
    private readonly run = runAndIgnoreResult,
  ) {}

  setOpen(open: boolean): void {
    const previousId = this.#blockerId;
    this.#blockerId = this.blocker.start(open ? "prevent-display-sleep" : "prevent-app-suspension");
    if (previousId !== undefined) this.blocker.stop(previousId);
    if (open) this.run(wakeDisplayCommand(this.platform));
  }
}
