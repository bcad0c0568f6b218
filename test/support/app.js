import { execFile } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { _electron } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { ROOT, scratchFolder } from "./folders.js";
import { message } from "./osc.js";
import { Picture } from "./pixels.js";

/** The tests run in Electron as Node, so this program is also the one to launch. */
export const ELECTRON = process.execPath;
// Each file of tests has its own displays, and this module outlasts them.
export const ELECTRON_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== "ELECTRON_RUN_AS_NODE")),
  get DISPLAY() {
    return process.env.DISPLAY;
  },
};
export const SMALL = {
  get DISPLAY() {
    return process.env.SMALL_DISPLAY;
  },
};
/** What the X server itself has on the small display now, as rows of blue, green, red and padding. */
export const smallScreenBytes = () => readFileSync(process.env.SMALL_SCREEN_FILE).subarray(-4 * 320 * 180);
export const execute = promisify(execFile);

/** Undefined if the port is in use. */
async function listenOn(port) {
  const server = createServer().listen(port, "127.0.0.1").unref();
  return once(server, "listening").then(
    () => server,
    (error) => (error.code === "EADDRINUSE" ? undefined : Promise.reject(error)),
  );
}

// A free port must stay free until a show opens it. So these are below the ports that the system hands out, and each
// worker claims a block of them by holding the first. Vitest's own worker ids are not unique.
const BLOCK_SIZE = 100;
let firstPort = 20_000;
while (!(await listenOn(firstPort))) firstPort += BLOCK_SIZE;
let portsTried = 0;

export async function freePort() {
  const port = firstPort + (++portsTried % BLOCK_SIZE);
  const server = await listenOn(port);
  if (!server) return freePort();
  await once(server.close(), "close");
  return port;
}

export const asArguments = (settings) =>
  Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : ["--set", `${name}=${value}`]));

/** Runs `the-bend` as a user would, in plain Node and with no display. */
export function cli(args, options = {}) {
  const env = { ...ELECTRON_ENV, DISPLAY: "", ...options.env };
  return execute("node", [join(ROOT, "build/the-bend.js"), ...args], { ...options, env, maxBuffer: 2 ** 26 }).then(
    (result) => ({ code: 0, ...result }),
    ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
  );
}

/** As `launchShow`, at 320×180. */
export const launchSmall = (options = {}) => launchShow({ ...options, env: { ...SMALL, ...options.env } });

/** The real app, on ports and in a folder of its own, once it is drawing. It is closed with the test, or by `onFinished`. */
export async function launchShow(options = {}) {
  const { settings = {}, args = [], switches = [], folder = scratchFolder(), env = {}, paused = false } = options;
  const ports = {
    "display.quality": "full",
    // Most tests are of the fixed view.
    "show.programme": "none",
    "osc.port": await freePort(),
    "tuio.port": await freePort(),
    "console.port": await freePort(),
    ...settings,
  };
  const app = await _electron.launch({
    executablePath: ELECTRON,
    args: [...switches, ROOT, "--data-dir", folder, "--seed", "test", ...asArguments(ports), ...args],
    env: { ...ELECTRON_ENV, ...env },
    // This is less than a test's time, so that a launch that hangs is reported with its output.
    timeout: 90_000,
  });
  const socket = createSocket("udp4");
  const close = () => app.close().catch(() => {});
  (options.onFinished ?? onTestFinished)(() => close().then(() => socket.close()));

  const url = `http://127.0.0.1:${ports["console.port"]}`;
  const headers = options.password && { Authorization: `Basic ${btoa(`staff:${options.password}`)}` };
  const page = (name) => app.windows().find((window) => window.url().includes(name));
  const show = {
    app,
    close,
    folder,
    ports,
    url,
    page,
    // `expect.poll` would wait for ever on a request that is not answered.
    status: () =>
      fetch(`${url}/api/status`, { headers, signal: AbortSignal.timeout(20_000) }).then((response) => response.json()),
    picture: async () => new Picture(await (await fetch(`${url}/api/screenshot.png`)).arrayBuffer()),
    send: (packet, port = ports["osc.port"]) => promisify(socket.send.bind(socket))(packet, port, "127.0.0.1"),
    async runFor(ticks) {
      const { tick } = await show.status();
      await expect
        .poll(async () => (await show.status()).tick, { timeout: 120_000 })
        .toBeGreaterThanOrEqual(tick + ticks);
    },
    /** Ticks are the simulator's, and a busy view can be far behind it. This waits until every view has caught up. */
    caughtUp: () =>
      Promise.all(
        app
          .windows()
          .filter((window) => window.url().includes("view"))
          .map((view) =>
            view.evaluate(async () => {
              for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
            }),
          ),
      ),
  };
  // Asked for from the first moment, so that a slow start does not give the river time to move.
  const pause = () => show.send(message("/bend/pause", "i", 1)).then(show.status);
  if (paused) await expect.poll(pause).toMatchObject({ paused });
  try {
    await expect.poll(async () => (await show.status()).fps).toBeGreaterThan(options.still ? -1 : 0);
  } catch (error) {
    // The folder goes with the test, and its log would be lost.
    console.error(readFileSync(join(folder, "logs", "the-bend.log"), "utf8"));
    throw error;
  }
  return show;
}
