// Each file of tests gets virtual displays of its own, so that files can run side by side.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { afterAll, vi } from "vitest";

async function openDisplay(size) {
  const flags = ["-displayfd", "3", "-screen", "0", `${size}x24`, "-noreset", "-nolisten", "tcp"];
  const server = spawn("Xvfb", flags, { stdio: ["ignore", "ignore", "ignore", "pipe"] });
  afterAll(() => void server.kill());
  const env = { ...process.env, DISPLAY: `:${String((await once(server.stdio[3], "data"))[0]).trim()}` };

  // Only a window manager can make a window fullscreen. It ends with its display.
  spawn("openbox", { stdio: "ignore", env });
  await vi.waitUntil(
    async () => (await promisify(execFile)("xprop", ["-root"], { env })).stdout.includes("_NET_SUPPORTED"),
    30_000,
  );
  return env.DISPLAY;
}

// In software a frame on the small one costs a quarter as much, so tests use it unless they look closely.
[process.env.DISPLAY, process.env.SMALL_DISPLAY] = await Promise.all(["960x540", "320x180"].map(openDisplay));
