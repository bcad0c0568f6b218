import { serialize } from "node:v8";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decode, encode } from "#app/data/codec.ts";
import { ClockOffset } from "#app/wall/cluster/clock-offset.ts";
import { FLOAT_STEP, roundingOf } from "#app/wall/cluster/leader.ts";
import { HistoryCopy, historyPieces } from "#app/wall/cluster/shared-history.ts";
import { changedSettings, sharedSettings } from "#app/wall/cluster/shared-settings.ts";
import { lastTickOf } from "#app/wall/cluster/snapshot-feed.ts";
import { withinWall } from "#app/wall/displays/layout.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import { WHOLE_PICTURE } from "#core/messages/view-config.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { settingsWith } from "#support/settings.js";

const SEEDED = { seed: 1, numRuns: 100 };
const simulation = new InProcessShow(settingsWith());
for (let tick = 0; tick < 2400; tick++) simulation.step();

test("any value survives encoding: exactly, or if it is rounded, to within half a step", () => {
  const exact = fc.record({
    plain: fc
      .jsonValue()
      .filter((value) => !JSON.stringify(value).includes("__proto__"))
      .map((value) => JSON.parse(JSON.stringify(value))),
    arrays: fc.tuple(fc.int16Array(), fc.uint32Array(), fc.uint8Array(), fc.float32Array({ noNaN: true })),
    missing: fc.constant(undefined),
  });
  const floats = fc.float32Array({ min: -1000, max: 1000, noNaN: true, maxLength: 24 });
  const property = fc.property(exact, floats, (value, ribbon) => {
    const decoded = decode(encode({ value, ribbon }, new Map([[ribbon, [FLOAT_STEP, FLOAT_STEP / 8]]])));
    expect(decoded.value).toEqual(value);
    expect(Array.from(ribbon, (one, i) => Math.abs(one - decoded.ribbon[i]) <= FLOAT_STEP / 2)).not.toContain(false);
  });
  fc.assert(property, SEEDED);
});

test("a snapshot is packed to under a quarter, and damaged bytes decode to nothing", () => {
  const snapshot = takeSnapshot(simulation.show);
  const bytes = encode(snapshot, roundingOf(snapshot));
  expect(bytes.length).toBeLessThan(serialize(snapshot).length / 4);
  const cutShort = fc.nat(bytes.length - 1).map((length) => bytes.subarray(0, length));
  const damaged = fc.oneof(cutShort, fc.uint8Array());
  fc.assert(
    fc.property(damaged, (input) => decode(Buffer.from(input)) === undefined),
    SEEDED,
  );
});

test("with 20 ± 10 ms each way, the leader's clock is known to within 10 ms, even after it has jumped", () => {
  const delay = fc.double({ min: 10, max: 30, noNaN: true });
  const trips = fc.array(fc.tuple(delay, delay), { minLength: 1, maxLength: 50 });
  const property = fc.property(trips, fc.integer({ min: 1000, max: 1e9 }), (delays, jump) => {
    const offset = new ClockOffset();
    for (const ahead of [-5000, jump]) {
      for (const [i, [there, back]] of delays.entries())
        offset.add(1000 * i, 1000 * i + there + ahead, 1000 * i + there + back);
      // An answer that waited behind other messages changes nothing.
      offset.add(0, 20 + ahead, 900);
      expect(Math.abs(offset.ms - ahead)).toBeLessThan(10.001);
    }
  });
  fc.assert(property, SEEDED);
});

test("whichever frames are lost, a follower's history is the leader's or is withheld", async () => {
  const { records } = simulation.show.history;
  const fates = fc.array(fc.constantFrom("arrives", "arrives", "lost", "transfer starts", "transfer ends"), {
    minLength: 20,
    maxLength: 20,
  });
  const property = fc.asyncProperty(fates, async (steps) => {
    const leader = new RecentHistory();
    let [request, pieces, latest] = [];
    const copy = new HistoryCopy(() => (request = Promise.withResolvers()).promise);
    const mending = ["arrives", "transfer starts", "transfer ends"];
    for (const [i, fate] of [...steps, ...mending, ...mending, "arrives"].entries()) {
      const previousTick = lastTickOf(leader);
      const added = records.filter(({ tick }) => tick > previousTick && tick <= 80 * (i + 1));
      leader.add(added);
      if (fate !== "lost") latest = copy.update({ historyId: "a", records: added, previousTick });
      const shown = (fate !== "lost" && latest) || leader;
      expect(shown.records.map(({ tick }) => tick)).toEqual(leader.records.map(({ tick }) => tick));
      if (fate === "transfer starts" && request) pieces ??= historyPieces("a", leader);
      if (fate === "transfer ends" && pieces) {
        request.resolve(pieces);
        [request, pieces] = [];
        await new Promise(setImmediate);
      }
    }
    expect(Buffer.from(latest.occupancy.counts.buffer).equals(Buffer.from(leader.occupancy.counts.buffer))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a follower takes the look, the language and the hours, and never a secret or a shell command", () => {
  const leader = settingsWith({ "show.preset": "lidar", "hours.on_open": "SECRET", "console.password": "SECRET" });
  const shared = sharedSettings(leader, { ...leader.hours, daily: "closed", time_zone: "Asia/Tokyo" });
  expect(JSON.stringify(shared)).not.toContain("SECRET");
  expect(changedSettings(settingsWith(), { ...shared, "hours.on_open": "x", "mqtt.url": "x" })).toEqual([
    ["show.preset", "lidar"],
    ["hours.time_zone", "Asia/Tokyo"],
    ["hours.daily", "closed"],
  ]);
});

test.each([2, 3, 4])("%i computers tile one wall, and one of them has the text", (count) => {
  const window = { display: { bounds: { width: 1920, height: 1080 } }, placement: WHOLE_PICTURE };
  const placements = Array.from({ length: count }, (_, i) => {
    const { cluster } = settingsWith({ "cluster.part": `${i + 1}/${count}` });
    return withinWall([window], cluster.part)[0].placement;
  });
  for (const [i, { aspect, part }] of placements.entries())
    expect([aspect, ...part]).toEqual(
      [(count * 16) / 9, i / count, 0, (i + 1) / count, 1].map((n) => expect.closeTo(n, 9)),
    );
  expect(placements.filter(({ showsText }) => showsText).length).toBe(1);
});
