import { posix, win32 } from "node:path";
import supervise from "./supervise.sh?raw";

/** The exit code that tells systemd to leave the show stopped. */
export const SYSTEMD_STAY_STOPPED_CODE = 75;
/** The same as `appId` in electron-builder.yml. */
const APP_ID = "art.the-bend";
/** The uninstaller, build/windows/installer.nsh, removes the task by this name. */
const WINDOWS_TASK = "The Bend";

/** What a system's service manager needs, to start the show at login and again whenever it ends. */
interface ServiceDefinition {
  files: Record<string, string | Buffer>;
  /** Commands to run after the files are written. */
  enable: string[][];
  /** Commands to run before the files are removed. */
  disable: string[][];
}

interface UserAccount {
  platform: NodeJS.Platform;
  home: string;
  username: string;
  env: NodeJS.ProcessEnv;
}

const escapeXml = (text: string): string => text.replaceAll(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Quotes one word of a systemd command line, so that nothing in it is split or expanded. */
const quoteForSystemd = (word: string): string => JSON.stringify(word).replaceAll("%", "%%").replaceAll("$", "$$$$");

/** Quotes one word of a Windows command line. Backslashes are doubled only where they come before a quote. */
const quoteForWindows = (word: string): string =>
  `"${word.replaceAll(/(\\*)("|$)/g, (_, slashes: string, quote: string) => slashes + slashes + (quote && '\\"'))}"`;

function systemd(command: string[], { home, env }: UserAccount): ServiceDefinition {
  const config = env.XDG_CONFIG_HOME || posix.join(home, ".config");
  const script = posix.join(config, "the-bend", "supervise.sh");
  const unit = `[Unit]
Description=The Bend
StartLimitIntervalSec=0

[Service]
ExecStartPre=/bin/sh ${quoteForSystemd(script)} back-off
ExecStart=/bin/sh ${[script, ...command].map(quoteForSystemd).join(" ")}
Restart=always
RestartPreventExitStatus=${SYSTEMD_STAY_STOPPED_CODE}
SuccessExitStatus=${SYSTEMD_STAY_STOPPED_CODE}
WatchdogSec=30
WatchdogSignal=SIGKILL
NotifyAccess=all
OOMPolicy=continue
RuntimeDirectory=the-bend
RuntimeDirectoryPreserve=restart
`;
  // An autostart entry starts the unit, because not every desktop reaches graphical-session.target.
  const entry = `[Desktop Entry]
Type=Application
Name=The Bend
Exec=sh -c "systemctl --user import-environment DISPLAY XAUTHORITY WAYLAND_DISPLAY XDG_SESSION_TYPE; systemctl --user daemon-reload; systemctl --user restart the-bend"
`;
  const files = {
    [script]: supervise,
    [posix.join(config, "systemd/user/the-bend.service")]: unit,
    [posix.join(config, "autostart/the-bend.desktop")]: entry,
  };
  return { files, enable: [], disable: [["systemctl", "--user", "stop", "the-bend"]] };
}

/** `AssociatedBundleIdentifiers` makes macOS apply the app's Local Network permission to this job. */
function launchd(command: string[], { home }: UserAccount): ServiceDefinition {
  const plist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>${APP_ID}</string>
<key>AssociatedBundleIdentifiers</key><array><string>${APP_ID}</string></array>
<key>ProgramArguments</key><array>${command.map((word) => `<string>${escapeXml(word)}</string>`).join("")}</array>
<key>EnvironmentVariables</key><dict><key>THE_BEND_SUPERVISED</key><string>1</string></dict>
<key>RunAtLoad</key><true/>
<key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
<key>ProcessType</key><string>Interactive</string>
</dict></plist>
`;
  const files = { [posix.join(home, `Library/LaunchAgents/${APP_ID}.plist`)]: plist };
  return { files, enable: [], disable: [["launchctl", "remove", APP_ID]] };
}

/** The task is triggered every minute, and does nothing while the show is running. */
function taskScheduler([program, ...args]: string[], { home, username, env }: UserAccount): ServiceDefinition {
  const file = win32.join(home, "AppData", "Local", "the-bend", "task.xml");
  // Without its domain, a user name that is also the computer's name is taken to mean the computer.
  const user = escapeXml(`${env.USERDOMAIN ?? env.COMPUTERNAME}\\${username}`);
  const task = `\uFEFF<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
<Triggers><LogonTrigger><Repetition><Interval>PT1M</Interval></Repetition><UserId>${user}</UserId></LogonTrigger></Triggers>
<Principals><Principal id="Author"><UserId>${user}</UserId><LogonType>InteractiveToken</LogonType></Principal></Principals>
<Settings><MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy><ExecutionTimeLimit>PT0S</ExecutionTimeLimit><Priority>4</Priority>
<DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries><StopIfGoingOnBatteries>false</StopIfGoingOnBatteries></Settings>
<Actions Context="Author"><Exec><Command>${escapeXml(program)}</Command><Arguments>${escapeXml(args.map(quoteForWindows).join(" "))}</Arguments></Exec></Actions>
</Task>
`;
  return {
    files: { [file]: Buffer.from(task, "utf16le") },
    enable: [["schtasks", "/create", "/f", "/tn", WINDOWS_TASK, "/xml", file]],
    disable: [["schtasks", "/delete", "/f", "/tn", WINDOWS_TASK]],
  };
}

export function serviceFor(command: string[], account: UserAccount): ServiceDefinition {
  if (account.platform === "darwin") return launchd(command, account);
  return account.platform === "win32" ? taskScheduler(command, account) : systemd(command, account);
}
