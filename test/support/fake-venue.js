// A museum's machine without Electron. The scheduler, the supervisor, the window manager and the SQLite archive are the
// real ones. The pages are stand-ins that send recorded batches, and each part can be made to fail.
import { createBirpc } from "birpc";
import { Activity } from "#app/control/console/activity.ts";
import { readStatus } from "#app/control/console/status.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { createArchiveApi } from "#app/data/archive/archive-api.ts";
import { ArchiveStore } from "#app/data/archive/archive-store.ts";
import { startRiver } from "#app/start/start-river.ts";
import { Problems } from "#app/system/health/problems.ts";
import { delay } from "#app/system/time/clock.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { batchesOf } from "./archive.js";
import { FakeClock } from "./fake-clock.js";
import { settingsWith } from "./settings.js";

const [RECORDED] = batchesOf(5);
const SCAR = RECORDED.records.findLast(({ kind }) => kind === "scar");
/** Stands for the bulk of ten minutes' records, so that the archive fills its budget. */
const BULK = Int16Array.from({ length: 3000 }, (_, i) => i ** 3 % 65_521);
/** A valid checkpoint that is quick to store. */
function checkpointOf(age) {
  const { checkpoint } = RECORDED;
  const { run, structures } = checkpoint.landscape;
  const channel = { ...run.river.channel, x: [0, 1], y: [0, 0], vx: [0, 0], vy: [0, 0], mark: [0, 0], tag: [0, 0] };
  return {
    ...checkpoint,
    landscape: { structures, run: { ...run, age, river: { ...run.river, ground: null, channel } } },
  };
}
export const VENUE_DISPLAYS = [0, 1, 2].map((i) => ({
  id: i,
  label: `Projector ${i}`,
  bounds: { x: 1920 * i, y: 0, width: 1920, height: 1080 },
}));
const never = new Promise(() => {});

export class FakeVenue {
  connectedDisplays = [...VENUE_DISPLAYS];
  diskFull = false;
  /** How long the next archive process takes to give its first answer. */
  archiveDelayMs = 0;
  backupsToHang = 0;
  backupAttempts = 0;
  commandsToFail = 0;
  projector = "off";
  /** The running stand-ins. Setting `hung` on one makes it ignore everything but `stop`. */
  children = new Set();
  logLines = [];
  #work = new Set();

  constructor(folder, settings, time) {
    Object.assign(this, { folder, settings, clock: new FakeClock(time) });
  }

  child(name) {
    return [...this.children].find((child) => child.name === name);
  }

  powerOn() {
    const { clock } = this;
    const log = (line) => this.logLines.push(line);
    this.problems = new Problems(clock, log);
    const system = {
      folder: this.folder,
      desktop: { displays: () => this.connectedDisplays, openWindow: (...args) => this.#openWindow(...args) },
      openSimulatorPage: (listener) => this.#openSimulator(listener),
      startArchiveProcess: (name, listener) => this.#startArchive(name, listener),
      runShellCommand: (command) => this.#runCommand(command),
      setDisplaysAwake() {},
      quit() {},
    };
    this.settingsStore = new SettingsStore(this.settings);
    this.parts = startRiver({ clock, log, problems: this.problems, settings: this.settingsStore }, system);
  }

  async powerCut() {
    await this.settle();
    for (const child of this.children) child.stop();
    this.clock.timers.clear();
    this.projector = "off";
  }

  settle = async () => {
    do {
      await Promise.allSettled(this.#work);
      await new Promise(setImmediate);
    } while (this.#work.size > 0);
  };

  advance(ms) {
    return this.clock.advance(ms, this.settle);
  }

  run(seconds) {
    return this.clock.run(seconds, this.settle);
  }

  status() {
    const { clock, problems, parts, settings } = this;
    const sources = {
      activity: new Activity({ clock, problems }, this.folder),
      traffic: new TrafficLog(),
      disk: {},
      calibration: {},
      memoryMb: () => 0,
    };
    return readStatus({ ...parts, ...sources, clock, problems, settings: { current: settings } });
  }

  #addChild(name, everySecond, onStop) {
    const child = { name, hung: false };
    const cancel = this.clock.every(1000, () => child.hung || everySecond?.());
    child.stop = () => (cancel(), this.children.delete(child) && onStop?.());
    this.children.add(child);
    return child;
  }

  #openWindow({ display }, listener) {
    let showsRiver = false;
    const report = () =>
      showsRiver && listener.onMessage({ type: "frameRate", fps: 60, steady: true, renderer: "GPU" });
    queueMicrotask(listener.onConnected);
    return Object.assign(this.#addChild("view", report), {
      bounds: display.bounds,
      send: ({ config }) => (showsRiver = Boolean(config.placement)),
      keepInFront() {},
      setBackground() {},
      followSimulator() {},
    });
  }

  /** Each scar carries the true time in its `swell`, and the clock's error in its `width`, for tests to check against. */
  #openSimulator(listener) {
    const { clock } = this;
    let last;
    const sendBatch = () => {
      const ticks = Math.round(((clock.trueTime - last.trueTime) * 60) / 1000);
      if (ticks === 0) return;
      const [after, tick] = [last.tick, last.tick + ticks];
      const scar = (at, trueTime) => ({
        ...SCAR,
        tick: at,
        time: trueTime + clock.error,
        swell: trueTime,
        width: clock.error,
      });
      const records = [scar(after + 1, last.trueTime + 17), scar(tick, clock.trueTime)];
      if (ticks > 18_000) records.push({ ...records[1], kind: "lake", points: BULK });
      const cutoffs = [{ tick, time: clock.now(), at: [1, 2], length: 30, visitor: false }];
      last = { tick, trueTime: clock.trueTime };
      page.riverAge += ticks;
      const checkpoint = checkpointOf(page.riverAge);
      const batch = {
        after,
        tick,
        time: clock.now(),
        sinuosity: 2,
        records,
        cutoffs,
        touches: {},
        visits: [],
        checkpoint,
      };
      listener.onMessage({ type: "batch", batch });
    };
    const page = this.#addChild("simulator", () => {
      if (!last) return;
      // The idle policy walks through every tick that it is told of, so these reports tell of none.
      listener.onMessage({ type: "report", report: { tick: 0, riverStartTick: 0, events: [] } });
      if (clock.trueTime - last.trueTime >= 5000) sendBatch();
    });
    let receiveCall;
    createBirpc(
      { flush: sendBatch },
      { post: (call) => listener.onMessage({ type: "rpc", call }), on: (receive) => (receiveCall = receive) },
    );
    page.send = ({ type, from, call }) => {
      if (page.hung) return;
      if (type === "start") {
        last = { tick: from?.tick ?? 0, trueTime: clock.trueTime };
        page.riverAge = from?.checkpoint?.landscape.run.age ?? 0;
      } else if (type === "rpc") receiveCall(call);
    };
    queueMicrotask(listener.onConnected);
    return page;
  }

  #startArchive(name, listener) {
    const store = new ArchiveStore(this.folder, this.clock, listener);
    const child = this.#addChild(name, undefined, () => store.close());
    if (name === "Backup") this.backupAttempts++;
    child.hung = name === "Backup" && this.backupsToHang > 0 && this.backupsToHang-- > 0;
    const ready = this.archiveDelayMs > 0 && delay(this.clock, this.archiveDelayMs);
    this.archiveDelayMs = 0;
    const wrap = ([method, call]) => [
      method,
      async (...args) => {
        await ready;
        if (child.hung || !this.children.has(child)) return never;
        if (this.diskFull && ["append", "makeBackup"].includes(method))
          throw new Error("ENOSPC: no space left on device");
        const work = call(...args);
        this.#work.add(work);
        return work.finally(() => this.#work.delete(work));
      },
    ];
    child.api = Object.fromEntries(Object.entries(createArchiveApi(store, this.folder, this.clock)).map(wrap));
    return child;
  }

  #runCommand(command) {
    const fails = this.commandsToFail > 0 && this.commandsToFail-- > 0;
    if (!fails) this.projector = command;
    // Every other failure is a hang.
    const result = !fails
      ? Promise.resolve()
      : this.commandsToFail % 2
        ? never
        : Promise.reject(new Error("exit code 1"));
    return { result, stop() {} };
  }
}

/** Open from 10:00 to 18:00 in Paris, except on Mondays, with a small budget so that thinning has work to do. */
export function venueSettings(budgetGb = 8) {
  const settings = settingsWith({
    "hours.time_zone": "Europe/Paris",
    "hours.daily": "10:00-18:00",
    "hours.monday": "closed",
    "hours.on_open": "on",
    "hours.on_close": "off",
    "display.mode": "span",
    "display.screens": VENUE_DISPLAYS.map(({ label }) => ({ label })),
  });
  return { ...settings, archive: { budget_gb: budgetGb } };
}
