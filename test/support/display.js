// Each file of tests gets virtual displays of its own, so that files can run side by side.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, vi } from "vitest";
import { cleanUpAfterAll } from "./clean-up.js";
import { scratchFolder } from "./folders.js";

const afterFile = cleanUpAfterAll();

async function openDisplay(width, height, hertz, ...extraFlags) {
  const flags = [
    "-displayfd",
    "3",
    "-screen",
    "0",
    `${width}x${height}x24`,
    "-noreset",
    "-nolisten",
    "tcp",
    ...extraFlags,
  ];
  const server = spawn("Xvfb", flags, { stdio: ["ignore", "ignore", "ignore", "pipe"] });
  afterFile(() => server.kill());
  const env = { ...process.env, DISPLAY: `:${String((await once(server.stdio[3], "data"))[0]).trim()}` };
  const run = (program, ...args) => promisify(execFile)(program, args.map(String), { env });
  const megahertz = (width * height * hertz) / 1e6;
  await run("xrandr", "--newmode", "paced", megahertz, ...Array(4).fill(width), ...Array(4).fill(height));
  await run("xrandr", "--addmode", "screen", "paced");
  await run("xrandr", "--output", "screen", "--mode", "paced");

  // Only a window manager can make a window fullscreen. It ends with its display.
  spawn("openbox", { stdio: "ignore", env });
  await vi.waitUntil(async () => (await run("xprop", "-root")).stdout.includes("_NET_SUPPORTED"), 30_000);
  return env.DISPLAY;
}

// A file whose tests are all skipped runs no hooks, so displays that were opened outside one would never be closed.
beforeAll(async () => {
  const folder = scratchFolder(afterFile);
  // In software a frame on the small one costs a quarter as much, so tests use it unless they look closely.
  [process.env.DISPLAY, process.env.SMALL_DISPLAY] = await Promise.all([
    openDisplay(960, 540, process.env.REFRESH_HZ),
    openDisplay(320, 180, process.env.REFRESH_HZ, "-fbdir", folder),
  ]);
  process.env.SMALL_SCREEN_FILE = join(folder, "Xvfb_screen0");
});
