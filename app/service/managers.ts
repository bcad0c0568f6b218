import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { STAFF_QUIT } from "../health/life.ts";
import supervise from "./supervise.sh?raw";

/** What one system's service manager needs in order to start the show at login, and again whenever it ends. */
export interface Service {
  files: Record<string, string | Buffer>;
  /** Commands to run once the files are written, and before they are removed. */
  on: string[][];
  off: string[][];
}

const xml = (text: string): string => text.replaceAll(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** One word of a unit's command line: nothing in it is split, expanded or taken as a specifier. */
const unitWord = (word: string): string => JSON.stringify(word).replaceAll("%", "%%").replaceAll("$", "$$$$");

function systemd(command: string[]): Service {
  const config = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const script = join(config, "the-bend", "supervise.sh");
  const unit = `[Unit]
Description=The Bend
StartLimitIntervalSec=0

[Service]
ExecStartPre=/bin/sh ${unitWord(script)} back-off
ExecStart=/bin/sh ${[script, ...command].map(unitWord).join(" ")}
Restart=always
RestartPreventExitStatus=${STAFF_QUIT}
SuccessExitStatus=${STAFF_QUIT}
WatchdogSec=30
WatchdogSignal=SIGKILL
NotifyAccess=all
OOMPolicy=continue
RuntimeDirectory=the-bend
RuntimeDirectoryPreserve=restart
`;
  // Every desktop runs these at login, which cannot be said of graphical-session.target.
  const entry = `[Desktop Entry]
Type=Application
Name=The Bend
Exec=sh -c "systemctl --user import-environment DISPLAY XAUTHORITY WAYLAND_DISPLAY XDG_SESSION_TYPE; systemctl --user daemon-reload; systemctl --user restart the-bend"
`;
  const files = {
    [script]: supervise,
    [join(config, "systemd/user/the-bend.service")]: unit,
    [join(config, "autostart/the-bend.desktop")]: entry,
  };
  return { files, on: [], off: [["systemctl", "--user", "stop", "the-bend"]] };
}

function launchd(command: string[]): Service {
  const plist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>art.the-bend</string>
<key>ProgramArguments</key><array>${command.map((word) => `<string>${xml(word)}</string>`).join("")}</array>
<key>EnvironmentVariables</key><dict><key>THE_BEND_SUPERVISED</key><string>1</string></dict>
<key>RunAtLoad</key><true/>
<key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
<key>ProcessType</key><string>Interactive</string>
</dict></plist>
`;
  const files = { [join(homedir(), "Library/LaunchAgents/art.the-bend.plist")]: plist };
  return { files, on: [], off: [["launchctl", "remove", "art.the-bend"]] };
}

/** The task is tried every minute for ever, and does nothing while the show is running. */
function taskScheduler([program, ...args]: string[]): Service {
  const file = join(homedir(), "AppData", "Local", "the-bend", "task.xml");
  const quoted = (word: string): string =>
    `"${word.replaceAll(/(\\*)("|$)/g, (_, slashes: string, end: string) => slashes + slashes + (end && '\\"'))}"`;
  const task = `\uFEFF<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
<Triggers><LogonTrigger><Repetition><Interval>PT1M</Interval></Repetition><UserId>${xml(userInfo().username)}</UserId></LogonTrigger></Triggers>
<Settings><MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy><ExecutionTimeLimit>PT0S</ExecutionTimeLimit><Priority>4</Priority>
<DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries><StopIfGoingOnBatteries>false</StopIfGoingOnBatteries></Settings>
<Actions><Exec><Command>${xml(program)}</Command><Arguments>${xml(args.map(quoted).join(" "))}</Arguments></Exec></Actions>
</Task>
`;
  return {
    files: { [file]: Buffer.from(task, "utf16le") },
    on: [["schtasks", "/create", "/f", "/tn", "The Bend", "/xml", file]],
    off: [["schtasks", "/delete", "/f", "/tn", "The Bend"]],
  };
}

export function serviceFor(command: string[]): Service {
  return (process.platform === "darwin" ? launchd : process.platform === "win32" ? taskScheduler : systemd)(command);
}
