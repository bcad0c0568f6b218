// Leaders and followers without Electron. Only their pages are stand-ins.
import { onTestFinished } from "vitest";
import { MqttConnection } from "#app/building/mqtt/mqtt-connection.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { Follower } from "#app/wall/cluster/follower.ts";
import { Leader } from "#app/wall/cluster/leader.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { FixedTimestep } from "#core/basics/fixed-timestep.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { scratchFolder } from "./folders.js";
import { servicesWith, testClock } from "./services.js";
import { settingsWith } from "./settings.js";

const youngestRipple = ({ ripples }) => Math.max(0, ...ripples.map(({ life }) => life));

/** Does what the view page does with its port. `shown` lists when each tick came, and `rippleTimes` each touch. */
function addView(feed) {
  const view = { shown: [], rippleTimes: [] };
  let acknowledge;
  feed.addView({
    onClose() {},
    onMessage: (listener) => (acknowledge = listener),
    send({ snapshot, history }) {
      if (Array.isArray(history)) view.history.add(history);
      else view.history = new RecentHistory(structuredClone(history));
      const time = performance.timeOrigin + performance.now();
      if (view.snapshot && youngestRipple(snapshot) > youngestRipple(view.snapshot)) view.rippleTimes.push(time);
      view.snapshot = snapshot;
      view.shown.push([time, snapshot.tick]);
      queueMicrotask(acknowledge);
    },
  });
  return view;
}

let computers = 0;

/** Each computer's clock starts at a time of its own. `kill` stops its timers and drops its connection. */
function startComputer(url, changes, create) {
  const real = testClock();
  const startedAt = 1e5 * ++computers;
  const services = servicesWith({ ...real, elapsed: () => real.elapsed() + startedAt });
  const computer = {
    ...services,
    isOpen: () => true,
    settings: new SettingsStore(settingsWith(changes)),
    traffic: new TrafficLog(() => {}),
  };
  const member = create(computer);
  const connection = new MqttConnection(services, { url, caFile: "", onlineTopic: `online/${computers}` });
  member.attach(connection, computer.traffic);
  const kill = () => (real.stop(), connection.close());
  onTestFinished(kill);
  return { ...computer, member, connection, kill, view: addView(member.feed) };
}

export const startFollower = (url, changes, folder = scratchFolder()) =>
  startComputer(url, changes, (computer) => new Follower({ ...computer, aspect: () => 16 / 9, folder }));

/** Runs an InProcessShow in real time, as the simulator page would. `files` are the venue's own, by path. */
export function startLeader(url, simulation, { changes, files = {} } = {}) {
  const submitted = [];
  const leader = startComputer(url, changes, (computer) => {
    const scheduler = {
      open: true,
      get hours() {
        return computer.settings.current.hours;
      },
    };
    const submit = (command, actor) => (
      submitted.push({ ...command, actor }),
      simulation.router.submit(command, actor)
    );
    return new Leader({ ...computer, scheduler, submit, readVenueFile: async (path) => files[path] });
  });
  let [receive, ready, lastTick] = [undefined, true, undefined];
  leader.member.followSimulator({
    onMessage: (listener) => (receive = listener),
    send: (tick) => ([ready, lastTick] = [true, tick]),
  });
  const timestep = new FixedTimestep(performance.now());
  leader.clock.every(4, () => {
    const due = timestep.takeDueTicks(performance.now());
    for (let i = 0; i < due; i++) leader.member.onReport(simulation.step(), {});
    if (due === 0 || !ready) return;
    ready = false;
    const { history } = simulation.show.recorder;
    const snapshot = takeSnapshot(simulation.show);
    receive({ snapshot, history: lastTick === undefined ? structuredClone(history) : history.between(lastTick) });
  });
  return { ...leader, submitted };
}
