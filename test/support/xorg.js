import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { execute } from "./app.js";
import { scratchFolder } from "./folders.js";

const section = (name, ...lines) => `Section "${name}"\n${lines.join("\n")}\nEndSection\n`;
const CONFIG =
  section("ServerFlags", 'Option "AutoAddDevices" "off"', 'Option "AutoAddGPU" "off"') +
  section("Device", 'Identifier "card"', 'Driver "dummy"', "VideoRam 64000") +
  section(
    "Screen",
    'Identifier "wall"',
    'Device "card"',
    "DefaultDepth 24",
    'SubSection "Display"',
    "Virtual 2048 1024",
    "EndSubSection",
  );

/** A real X server with two outputs, 640 × 360 each and side by side, which can be switched off and on. */
export async function twoOutputs() {
  const folder = scratchFolder();
  writeFileSync(join(folder, "xorg.conf"), CONFIG);
  const flags = [
    "-config",
    join(folder, "xorg.conf"),
    "-logfile",
    join(folder, "log"),
    "-displayfd",
    "3",
    "-noreset",
    "-nolisten",
    "tcp",
    "-novtswitch",
    "-sharevts",
  ];
  const server = spawn("/usr/lib/xorg/Xorg", flags, { stdio: ["ignore", "ignore", "ignore", "pipe"] });
  onTestFinished(() => server.kill());
  const env = { DISPLAY: `:${String((await once(server.stdio[3], "data"))[0]).trim()}` };
  const run = (program, ...args) => execute(program, args, { env: { ...process.env, ...env } });
  // xrandr moves what is left to the origin, so each change places both outputs, as a desktop's own settings would.
  const lit = [false, false];
  const turn = async (output, on) => {
    lit[output] = on;
    await run(
      "xrandr",
      ...lit.flatMap((one, i) => [
        "--output",
        `DUMMY${i}`,
        ...(one ? ["--mode", "small", "--pos", `${640 * i}x0`] : ["--off"]),
      ]),
    );
    await run("xrandr", "-q");
  };
  const megahertz = (800 * 376 * process.env.REFRESH_HZ) / 1e6;
  await run("xrandr", "--newmode", ...`small ${megahertz} 640 664 720 800 360 363 368 376`.split(" "));
  for (const output of [0, 1]) await run("xrandr", "--addmode", `DUMMY${output}`, "small");
  for (const output of [0, 1]) await turn(output, true);
  const manager = spawn("openbox", { env: { ...process.env, ...env }, stdio: "ignore" });
  onTestFinished(() => manager.kill());
  await expect.poll(async () => (await run("xprop", "-root")).stdout).toContain("_NET_SUPPORTED");
  return { env, turn, run };
}
