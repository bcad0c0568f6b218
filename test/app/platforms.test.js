// Windows and macOS cannot be run here, so these test the decisions that are made for them.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { serviceFor } from "#app/system/autostart/service-managers.ts";
import { fromElectronArguments, toElectronArguments } from "#app/control/cli/electron-arguments.ts";
import { applicationMenuTemplate } from "#app/wall/displays/application-menu.ts";
import { fullscreenOptions, raiseNewWindow, restoreFullscreen } from "#app/wall/displays/fullscreen.ts";
import { SleepBlocker } from "#app/wall/schedule/power.ts";
import { explainFailedDownload } from "../../build/runtime.js";
import { ROOT } from "#support/folders.js";

const BOUNDS = { x: 1920, y: 0, width: 1920, height: 1080 };
const fileText = (path) => readFileSync(join(ROOT, path), "utf8");

/** A window that records the methods called on it. Its `is…` methods all return false. */
function recordingWindow() {
  const calls = [];
  const window = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          !name.startsWith("is") && calls.push([name, ...args].join(" ")),
    },
  );
  return { window, calls };
}

test.each(["win32", "darwin", "linux"])(
  "on %s a closed show keeps the machine awake, and opening wakes the display",
  (platform) => {
    const held = new Map();
    let nextId = 0;
    const blocker = { start: (type) => (held.set(++nextId, type), nextId), stop: (id) => held.delete(id) };
    const commands = [];
    const power = new SleepBlocker(blocker, platform, (command) => commands.push(command.join(" ")));
    power.setOpen(false);
    expect([[...held.values()], commands]).toEqual([["prevent-app-suspension"], []]);
    power.setOpen(true);
    const wake = { win32: /^powershell.*mouse_event/, darwin: /caffeinate -u/, linux: /^xset dpms force on/ }[platform];
    expect([[...held.values()], commands]).toEqual([["prevent-display-sleep"], [expect.stringMatching(wake)]]);
  },
);

test("macOS uses its simple fullscreen, and a window that has left fullscreen is put back on every system", () => {
  expect(fullscreenOptions("darwin", BOUNDS)).toEqual({
    ...BOUNDS,
    frame: false,
    fullscreen: true,
    simpleFullscreen: true,
  });
  const callsOn = (platform) => {
    const { window, calls } = recordingWindow();
    restoreFullscreen(platform, window);
    return calls;
  };
  expect(["darwin", "linux", "win32"].map(callsOn)).toEqual([
    ["setSimpleFullScreen true"],
    ["setFullScreen true"],
    ["setFullScreen true", "moveTop"],
  ]);
});

test("on Windows a new window is raised over the taskbar and focused", () => {
  const { window, calls } = recordingWindow();
  raiseNewWindow("win32", window);
  expect(calls).toEqual(["setAlwaysOnTop true screen-saver", "focus"]);
});

test("macOS gets a menu with nothing to press, in place of the one with Cmd+Q", () => {
  expect(applicationMenuTemplate("darwin")[0].submenu).toEqual([{ label: "The Bend", enabled: false }]);
  expect(applicationMenuTemplate("win32")).toBeNull();
});

test("on Windows a user's words go after --, and come back the same", () => {
  const typed = ["--set", "hours.daily=10:00-18:00", "autostart", "on"];
  const passed = toElectronArguments(["--use-angle=gl", ...typed], "win32");
  expect(passed).toEqual(["--use-angle=gl", "--", ...typed]);
  expect(fromElectronArguments(["electron.exe", "C:\\app", ...passed], false)).toEqual(typed);
  expect(fromElectronArguments(["the-bend.exe", "--", ...typed], true)).toEqual(typed);
  expect(fileText("build/windows/the-bend.cmd")).toMatch(/the-bend.exe" -- %\*/);
});

test("the Windows task names its user with the domain, and its arguments survive quoting", () => {
  const account = { platform: "win32", home: "C:\\Users\\kiosk", username: "kiosk", env: { USERDOMAIN: "KIOSK" } };
  const { files } = serviceFor(["C:\\R&D\\the-bend.exe", "--data-dir=D:\\The Bend\\"], account);
  const task = files["C:\\Users\\kiosk\\AppData\\Local\\the-bend\\task.xml"].toString("utf16le");
  expect(task.match(/(?<=<UserId>)[^<]*/g)).toEqual(["KIOSK\\kiosk", "KIOSK\\kiosk"]);
  expect(task).toContain(
    "<Command>C:\\R&#38;D\\the-bend.exe</Command><Arguments>&#34;--data-dir=D:\\The Bend\\\\&#34;<",
  );
});

test("the macOS job is tied to the app, which says why it uses the network", () => {
  const { files } = serviceFor(["/a"], { platform: "darwin", home: "/Users/m", username: "m", env: {} });
  const config = fileText("electron-builder.yml");
  const [, appId] = /^appId: (.*)/m.exec(config);
  expect(Object.values(files)[0]).toContain(`AssociatedBundleIdentifiers</key><array><string>${appId}<`);
  expect(config).toMatch(/NSLocalNetworkUsageDescription: \w/);
});

test("the Windows uninstaller removes the task that autostart makes, and the rule that the installer adds", () => {
  const { enable } = serviceFor(["a"], { platform: "win32", home: "C:\\", username: "m", env: {} });
  const script = fileText("build/windows/installer.nsh");
  expect(script.split("!macro customUnInstall")[1]).toContain(`/delete /f /tn "${enable[0][4]}"`);
  expect(script.match(/(add|delete) rule name="The Bend"/g).length).toBe(2);
});

test("a failed download of Electron gives its real cause", () => {
  const stderr = "file.js:3\n\nError [ERR_REQUIRE_ESM]: require() of ES Module\n    at x";
  expect(explainFailedDownload("20.19.0", stderr)).toMatch(
    /ERR_REQUIRE_ESM.*needs Node 22.12 or later, and this is 20.19.0/,
  );
  expect(explainFailedDownload("24.1.0", "HTTPError: Response code 403")).toMatch(/code 403.*network/);
});

test("no shader calls smoothstep with its edges reversed, which GLSL leaves undefined", () => {
  const shaders = readdirSync(join(ROOT, "shaders"), { recursive: true }).filter((name) => name.endsWith(".glsl"));
  const calls = shaders.flatMap((name) => [
    ...fileText(join("shaders", name)).matchAll(/(?:smoothstep|fadeOut)\((-?[\d.]+)( \* \w+)?, (-?[\d.]+)\2,/g),
  ]);
  expect(calls.length).toBeGreaterThan(20);
  expect(calls.filter(([, low, , high]) => Number(low) >= Number(high)).map(([call]) => call)).toEqual([]);
});
