import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reportToHub } from "#app/building/exhibitera/exhibitera.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { readShowId } from "#app/system/health/identity.ts";
import { HOUR_MS } from "#app/system/time/clock.ts";
import { isOpen } from "#app/wall/schedule/hours.ts";
import { RemoteOverride } from "#app/wall/schedule/remote-override.ts";
import { FakeClock } from "#support/fake-clock.js";
import { scratchFolder } from "#support/folders.js";
import { recordingServer, servicesWith, trackedFetch } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

async function startAtNoon() {
  const hub = await recordingServer();
  const clock = new FakeClock(Date.parse("2027-03-22T12:00:00Z"));
  const settings = { current: settingsWith({ "hours.daily": "10:00-18:00", "hours.time_zone": "UTC" }) };
  const services = { ...servicesWith(clock), ...trackedFetch(), settings };
  const hours = new RemoteOverride(services, scratchFolder());
  const submitted = [];
  const traffic = new TrafficLog(services.log);
  const status = () => ({ problems: ["A <b> is missing."], healthy: true, last_touch: "2027-03-22T11:59:58Z" });
  hub.reply = '{"success":true,"commands":[]}';
  reportToHub(
    { ...services, hours, status, traffic, submit: ({ type }) => submitted.push(type) },
    { url: `${hub.url}/`, id: "an-id", name: "River wall" },
  );
  await services.settle();
  async function answer(reply) {
    hub.reply = JSON.stringify(reply);
    await clock.run(5, services.settle);
  }
  const send = (...commands) => answer({ success: true, commands });
  return { ...services, hub, submitted, answer, send, open: () => isOpen(hours.current(), clock.now()) };
}

test("the hub hears of use and problems, and a wrong answer is a problem", async () => {
  const { hub, answer, send, problems, submitted } = await startAtNoon();
  expect(hub.requests[0].url).toBe("/core/ping");
  expect(JSON.parse(hub.requests[0].body)).toMatchObject({
    uuid: "an-id",
    id: "River wall",
    current_interaction: true,
    notifications: { "an-id-0": { message: "A ‹b› is missing.", type: "warning" } },
  });
  await answer({ success: false });
  expect(problems.all).toEqual([expect.stringContaining("not that of an Exhibitera 6 hub")]);
  await send("refresh_page", "shutdown", 7);
  expect([problems.all, submitted]).toEqual([[], ["new"]]);
  expect(JSON.parse(hub.requests.at(-1).body).current_interaction).toBe(false);
});

test("sleep and wake hold until the opening hours agree with them", async () => {
  const { clock, send, open } = await startAtNoon();
  const hoursLater = (count) =>
    Array.from({ length: count }, () => ((clock.trueTime += HOUR_MS), Number(open()))).join("");
  await send("wake_display", "sleep_display");
  expect(open()).toBe(false);
  await send("wake_display");
  expect(open()).toBe(true);
  await send("sleep_display");
  expect(hoursLater(32)).toBe("0".repeat(21) + "1".repeat(8) + "000");
  await send("wake_display");
  expect(hoursLater(23)).toBe("1".repeat(21) + "00");
});

test("the hub's schedule closes and opens the show, and a command that the show lacks is listed", async () => {
  const { send, open, logLines } = await startAtNoon();
  await send("power_off");
  expect(open()).toBe(false);
  await send("sleep_display", "power_on", "set_dmx_scene__7");
  expect(open()).toBe(true);
  expect(logLines).toContain('Dropped input from Exhibitera: the show has no command "set_dmx_scene__7"');
});

test("a show keeps its id through damage, and a copy of its folder or a deleted file gets another", async () => {
  const [folder, copy] = [scratchFolder(), join(scratchFolder(), "copy")];
  const id = readShowId(servicesWith(), folder);
  await expect.poll(() => existsSync(join(folder, "last-good", "id.json"))).toBe(true);
  cpSync(folder, copy, { recursive: true });
  expect(readShowId(servicesWith(), copy)).not.toBe(id);
  writeFileSync(join(folder, "id.json"), "{");
  expect(readShowId(servicesWith(), folder)).toBe(id);
  rmSync(join(folder, "id.json"), { force: true });
  expect(readShowId(servicesWith(), folder)).not.toBe(id);
});
