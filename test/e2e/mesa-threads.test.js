/** @module-tag slow */
// A race between the threads of Mesa's software renderer can crash the GPU process, so no way of starting may have them.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { asArguments, ELECTRON, ELECTRON_ENV, execute, freePort, launchSmall, SMALL } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { ROOT, scratchFolder } from "#support/folders.js";

const BY_LAUNCHER = ["node", join(ROOT, "build/the-bend.js")];
const AS_INSTALLED = [ELECTRON, "--no-sandbox", ROOT];

/** The names of the threads in the GPU process below a process, once that has opened its driver. */
async function gpuThreadsBelow(root) {
  const { stdout } = await execute("ps", ["-eLo", "pid=,ppid=,comm="]);
  const threads = stdout.split("\n").map((line) => line.trim().split(/ +/));
  const parents = new Map(threads.map(([pid, parent]) => [pid, parent]));
  const isBelow = (pid) => pid === String(root) || (parents.has(pid) && isBelow(parents.get(pid)));
  const [gpu] = threads.find(([pid, , name]) => name === "VizCompositorTh" && isBelow(pid)) ?? [];
  return threads.filter(([pid]) => pid === gpu).map(([, , name]) => name);
}

async function mesaThreadsBelow(root) {
  let threads;
  await expect.poll(async () => (threads = await gpuThreadsBelow(root))).not.toEqual([]);
  return threads.filter((name) => name.startsWith("llvmpipe"));
}

function start([program, ...args], env) {
  const child = spawn(program, args, { env: { ...ELECTRON_ENV, ...SMALL, ...env }, stdio: "ignore", detached: true });
  onTestFinished(() => void process.kill(-Number(child.pid), "SIGKILL"));
  return child.pid;
}

async function startShow(command, env) {
  const ports = asArguments({ "console.port": await freePort(), "osc.port": 0, "tuio.port": 0 });
  return start([...command, "--data-dir", scratchFolder(), ...ports], env);
}

const EACH_WAY = [
  { way: "by the launcher", command: BY_LAUNCHER },
  { way: "as the installed app is", command: AS_INSTALLED },
];

test.each(EACH_WAY)("a show that is started $way has no Mesa threads", async ({ command }) => {
  expect(await mesaThreadsBelow(await startShow(command))).toEqual([]);
});

test.each(EACH_WAY)("an export that is started $way has no Mesa threads", async ({ command }) => {
  const folder = scratchFolder();
  fill(folder, batchesOf(5));
  const args = ["export", "--data-dir", folder, "--out", join(folder, "print.png")];
  expect(await mesaThreadsBelow(start([...command, ...args], { TMPDIR: folder }))).toEqual([]);
});

test("a show under a debugger, as in the other tests, has no Mesa threads", async () => {
  const show = await launchSmall();
  expect(await mesaThreadsBelow(show.app.process().pid)).toEqual([]);
});

test("the user's own number of threads is kept", async () => {
  expect(await mesaThreadsBelow(await startShow(AS_INSTALLED, { LP_NUM_THREADS: "3" }))).toHaveLength(3);
});
