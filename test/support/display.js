// Each file of tests gets a virtual display of its own, so that files can run side by side.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { afterAll, vi } from "vitest";

const flags = ["-displayfd", "3", "-screen", "0", "960x540x24", "-noreset", "-nolisten", "tcp"];
const server = spawn("Xvfb", flags, { stdio: ["ignore", "ignore", "ignore", "pipe"] });
afterAll(() => void server.kill());
process.env.DISPLAY = `:${String((await once(server.stdio[3], "data"))[0]).trim()}`;

// Only a window manager can make a window fullscreen. It ends with its display.
spawn("openbox", { stdio: "ignore" });
await vi.waitUntil(
  async () => (await promisify(execFile)("xprop", ["-root"])).stdout.includes("_NET_SUPPORTED"),
  30_000,
);
