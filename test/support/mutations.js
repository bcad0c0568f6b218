import { expect } from "vitest";
import { Deframer, frameWithLength, frameWithSlip } from "#app/control/input/osc/framing.ts";
import { OscInput } from "#app/control/input/osc/osc-input.ts";
import { MAX_SENDERS, PacketLimiter } from "#app/control/input/packet-limiter.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { MAX_TRACKERS, TuioTrackers } from "#app/control/input/tuio/tuio-trackers.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { UserError } from "#config/user-error.ts";
import { COMMANDS } from "#core/commands/commands.ts";
import { CommandRouter } from "#core/input/command-router.ts";
import { Random } from "#core/basics/random.ts";
import { bundle, message } from "./osc.js";
import { settingsWith } from "./settings.js";
import { frame1, frame2 } from "./tuio.js";

const SEEDS = [
  message("/bend/perturb", "fff", 0.5, 0.25, 1),
  message("/bend/{perturb,x}", "dh", 0.5, 1),
  message("/b*d//[a-z]?t*b", "ss", "0.5", "0.25"),
  message("/bend/set/night/river", "s", "#123456"),
  message("/pad", "iib", 64, 3, Buffer.alloc(5)),
  bundle(message("/bend/x", "f", 0.5), bundle(message("/bend/y", "T"), message("/bend/new", "s", "seed"))),
  frame1("cur", 7, { 1: [0.2, 0.3], 2: [0.6, 0.9] }, { source: "table@10.0.0.1" }),
  frame1("obj", 9, { 3: [0.5, 0.5] }),
  frame2(
    5,
    [
      ["ptr", 1, 0.1, 0.2],
      ["tok", 2, 0.3, 0.4],
      ["bnd", 2, 0.3, 0.4],
    ],
    [1, 2],
  ),
];
const AWKWARD = Buffer.from("\0\x01\x7f\x80\xff\xc0\xdb*[]{},/!-?sbfi", "latin1");

/** Sends damaged packets by UDP, SLIP and length through all the input code. `sample` is called ten times on the way. */
export function mutate(count, sample = () => {}) {
  const random = new Random("mutations", "bytes");
  const below = (limit) => Math.floor(random.between(0, limit));
  const settings = settingsWith({ "osc.map": [{ from: "/pad", to: "/bend/perturb", range: [0, 127] }] });
  const found = { commands: 0, faults: [], slowest: 0 };
  const forward = (command) => {
    found.commands++;
    if (command.type !== "settings" && !COMMANDS[command.type].args.safeParse(command).success)
      found.faults.push(command);
  };
  const router = new CommandRouter({ settings: new SettingsStore(settings), forward, testSpeakers() {} });
  const oscInput = new OscInput(settings.osc, router.submit);
  const trackers = new TuioTrackers([], router.submit);
  // The limiter would swallow a programming error along with the user errors, so those are caught on the way.
  const watched = (receiver) => ({
    receive(...args) {
      try {
        receiver.receive(...args);
      } catch (error) {
        if (!(error instanceof UserError)) found.faults.push(error);
        throw error;
      }
    },
  });
  const traffic = new TrafficLog(() => {});
  const limiters = [(from) => oscInput.createReceiver(from), (from) => trackers.createReceiver(from, 3333)].map(
    (open) => new PacketLimiter([], traffic, (from) => watched(open(from))),
  );
  const damaged = (original) => {
    const bytes = Buffer.from(random.chance(0.1) ? original.subarray(0, below(original.length)) : original);
    for (let left = below(4); left > 0; left--)
      bytes[below(bytes.length)] = random.chance(0.5) ? below(256) : AWKWARD[below(AWKWARD.length)];
    return bytes;
  };

  for (let i = 0; i < count; i++) {
    const [now, seed, start] = [5 * i, below(SEEDS.length), performance.now()];
    const from = { address: `10.0.0.${below(3)}`, port: random.chance(0.02) ? below(65_536) : 1 };
    const deliver = (packet) => limiters[Number(seed >= 6)].onPacket(packet, from, now);
    const frame = [undefined, undefined, frameWithSlip, frameWithLength][i % 4];
    try {
      if (frame) new Deframer(deliver).push(damaged(frame(SEEDS[seed])));
      else deliver(damaged(SEEDS[seed]));
    } catch (error) {
      if (!frame || !(error instanceof UserError)) throw error;
    }
    if (i % 5 === 0) for (const one of [oscInput, trackers]) one.update(now);
    if (i % 3 === 0) router.onReport({ tick: 1, riverStartTick: 0, awaitingFirstCutoff: false });
    found.slowest = Math.max(found.slowest, performance.now() - start);
    if ((i + 1) % (count / 10) === 0) sample();
  }
  expect(found.faults).toEqual([]);
  expect(Math.max(...limiters.map((limiter) => limiter.senders))).toBeLessThanOrEqual(MAX_SENDERS);
  expect(trackers.byKey.size).toBeLessThanOrEqual(MAX_TRACKERS);
  return { commands: found.commands, dropped: traffic.dropped.total, slowestMs: found.slowest };
}
