import { existsSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { archivePath } from "#app/data/archive/files.ts";
import { verifyArchive } from "#app/data/archive/verify.ts";
import { Random } from "#core/basics/random.ts";
import { launchShow } from "#support/app.js";
import { expectRiverMoving, FAULTS, pidOf } from "#support/faults.js";
import { median, memoryOfProcess } from "#support/measures.js";
import { message } from "#support/osc.js";
import { PulseServer } from "#support/pulse.js";

const MINUTES = Number(process.env.SOAK_MINUTES);
/** The floodplain's window takes ten minutes to fill. */
const WARM_UP = Math.min(12, MINUTES / 3);
const PROCESSES = ["Browser", "GPU", "view", "simulator", "sound", "Audio Service", "Archive"];
const isSilty = ([red, green]) => red > 130 && red > green;
const TOOLS = ["bend", "bend", "town", "levee", "dig"];

test(`a soak of ${MINUTES} minutes`, async () => {
  const pulse = await new PulseServer().start("speakers");
  const settings = { "show.setup": "table", "show.pace": 3, "show.loop_minutes": 0 };
  const show = await launchShow({ settings, env: pulse.env });
  const random = new Random("soak", "visitors");
  const place = () => [random.between(0, 1), random.between(0.1, 0.9)];
  const faults = Object.entries(FAULTS);
  const [samples, recoveries] = [[], {}];
  let pids;
  const start = performance.now();
  const minute = () => (performance.now() - start) / 60_000;
  const click = () => {
    const [x, y] = place().map((fraction, i) => Math.round(fraction * [960, 540][i]));
    return show.app
      .evaluate(
        ({ webContents }, at) => {
          const view = webContents.getAllWebContents().find((one) => one.getURL().includes("view"));
          for (const type of ["mouseDown", "mouseUp"]) view?.sendInputEvent({ type, button: "left", ...at });
        },
        { x, y },
      )
      .catch((error) => {
        // The debugger loses an answer now and then to the garbage collector, and this one is not needed.
        if (!error.message.includes("promise was garbage collected")) throw error;
      });
  };
  /** A second's drag with one of the tools. */
  const stroke = async () => {
    const [x, y] = [random.between(0.1, 0.9), random.between(0.3, 0.7)];
    await show.send(message("/bend/tool", "is", 1, TOOLS[Math.floor(random.between(0, TOOLS.length))]));
    for (let step = 0; step < 20; step++, await sleep(50))
      await show.send(message("/bend/finger", "iff", 1, x + 0.003 * step, y + 0.005 * step));
    await show.send(message("/bend/finger", "i", 1));
  };
  while (minute() < MINUTES) {
    await show.send(message("/bend/perturb", "ff", ...place()));
    await show.send(message("/nonsense", "f", minute()));
    await click();
    await stroke();
    await sleep(3000);

    // Faults come during the warm-up and in the last tenth, so that between them no restart can hide a leak.
    const calm = minute() > WARM_UP && minute() < 0.9 * MINUTES;
    const due =
      minute() < 0.6 * WARM_UP
        ? minute() / (0.6 * WARM_UP)
        : minute() > 0.9 * MINUTES
          ? 1 + (minute() / MINUTES - 0.9) * 10
          : 0;
    const done = Object.values(recoveries).flat().length;
    if (done < Math.floor(due * faults.length)) {
      const [name, inject] = faults[done % faults.length];
      await inject(show);
      await sleep(300);
      (recoveries[name] ??= []).push(0.3 + (await expectRiverMoving(show, isSilty)));
    } else if (calm) {
      // These are asked for once, because the debugger could lose the answer.
      pids ??= await Promise.all(PROCESSES.map((name) => pidOf(show, name)));
      const ended = PROCESSES.filter((_, i) => !existsSync(`/proc/${pids[i]}`));
      if (ended.length > 0) throw new Error(`Ended with no fault injected: ${ended.join(", ")}`);
      const { fps, sound } = await show.status();
      samples.push({ memory: pids.map(memoryOfProcess), fps, sound: sound.state });
    }
  }

  const third = Math.ceil(samples.length / 3);
  const level = (part, of) => median(part.map(({ memory }) => of(memory)));
  const row = (of) => {
    const [early, late] = [samples.slice(0, third), samples.slice(-third)].map((part) => level(part, of));
    return { earlyMb: Math.round(early), lateMb: Math.round(late), growth: Number((late / early - 1).toFixed(3)) };
  };
  const all = row((memory) => memory.reduce((sum, mb) => sum + mb));
  console.table({ ...Object.fromEntries(PROCESSES.map((name, i) => [name, row((memory) => memory[i])])), all });
  const times = samples.map(({ fps }) => 1000 / fps).toSorted((a, b) => a - b);
  const { perturbations, cutoffs } = await show.status();
  const archiveMb = statSync(archivePath(show.folder)).size / 1e6;
  console.table({
    medianFrameMs: median(times),
    slowestSecondFrameMs: times.at(-1),
    archiveMb,
    cutoffs,
    ...perturbations,
  });
  console.table(
    Object.fromEntries(
      Object.entries(recoveries).map(([name, seconds]) => [
        name,
        { secondsToMoveAgain: Math.max(...seconds).toFixed(1) },
      ]),
    ),
  );
  expect(verifyArchive(archivePath(show.folder))).toEqual([]);
  expect(Math.max(...Object.values(recoveries).flat())).toBeLessThan(15);
  expect([...new Set(samples.map(({ sound }) => sound))]).toEqual(["playing"]);
  expect(all.growth).toBeLessThan(0.03);
});
