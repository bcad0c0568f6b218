import { readFileSync } from "node:fs";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const pidsOf = (app) => app.evaluate(({ app: inside }) => inside.getAppMetrics().map(({ pid }) => pid));

/** Each app's processes, with their CPU when last seen, so that the total does not fall when one ends. */
const lastSeen = new WeakMap();

/** In milliseconds. */
export function cpuOfProcess(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

/** Milliseconds of CPU that all an app's processes have used, from Linux's own count. */
export async function cpuOf(app) {
  const used = lastSeen.get(app) ?? lastSeen.set(app, new Map()).get(app);
  for (const pid of await pidsOf(app)) used.set(pid, cpuOfProcess(pid));
  return used.values().reduce((sum, time) => sum + time, 0);
}

/** Megabytes of proportional set size. */
export function memoryOfProcess(pid) {
  return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) / 1024;
}

export async function memoryOf(app) {
  return (await pidsOf(app)).reduce((sum, pid) => sum + memoryOfProcess(pid), 0);
}

/** The frame rate of a running show, and the CPU that each frame costs, over some seconds. */
export async function framesOf(show, seconds) {
  const [before, start] = [await cpuOf(show.app), performance.now()];
  let frames = 0;
  for (let i = 0; i < seconds; i++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    frames += (await show.status()).fps;
  }
  const fps = frames / seconds;
  return { fps, cpu: ((await cpuOf(show.app)) - before) / ((fps * (performance.now() - start)) / 1000) };
}
