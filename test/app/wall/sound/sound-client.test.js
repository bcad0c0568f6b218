import { expect, test } from "vitest";
import { Problems } from "#app/system/health/problems.ts";
import { SoundClient } from "#app/wall/sound/sound-client.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { defaultsFor } from "#config/setups.ts";
import { FakeClock } from "#support/fake-clock.js";
import { settingsWith } from "#support/settings.js";

const PLAYING = { state: "playing", devices: ["Speakers"], channels: 2 };

/** A client at noon in Paris. Its page reports `output` each second, and keeps the last message of each type. */
async function start(changes = {}) {
  const clock = new FakeClock(Date.parse("2027-03-01T11:00Z"));
  const settings = new SettingsStore(
    settingsWith({ "sound.enabled": true, "hours.time_zone": "Europe/Paris", ...changes }),
  );
  const venue = {
    clock,
    settings,
    problems: new Problems(clock, () => {}),
    open: true,
    output: PLAYING,
    pages: [],
    restarts: 0,
  };
  venue.sound = new SoundClient({
    ...venue,
    isOpen: () => venue.open,
    audioService: { restart: () => venue.restarts++, raisePriority() {} },
    openPage(listener) {
      const cancel = clock.every(
        1000,
        () => venue.output && listener.onMessage({ type: "output", output: venue.output }),
      );
      const page = { send: (message) => (page[message.type] = message), stop: () => (page.stopped = cancel()) };
      venue.pages.push(page);
      queueMicrotask(() => listener.onConnected());
      return page;
    },
  });
  venue.volume = () => venue.pages.at(-1).soundConfig.config.levels.volume;
  clock.every(500, () => venue.sound.update());
  await clock.run(3);
  return venue;
}

test("only the table set-up has sound, and with none there is no page", async () => {
  expect(["gallery", "table", "classroom"].map((setup) => defaultsFor(setup).sound.enabled)).toEqual([
    false,
    true,
    false,
  ]);
  const { pages, sound } = await start({ "sound.enabled": false });
  expect([pages, sound.status.state]).toEqual([[], "off"]);
  expect(() => sound.testSpeakers()).toThrow("Turn on sound.enabled");
});

test("settings are taken as people write them, and refused with what is allowed", () => {
  const speakers = (value) => settingsWith({ "sound.speakers": value }).sound.speakers;
  expect(["Mono", " stereo", 8].map(speakers)).toEqual([1, 2, 8]);
  for (const value of [0, 9, 2.5, "surround"]) expect(() => speakers(value)).toThrow('"mono", "stereo", or a whole');
  expect(settingsWith({ "sound.quiet_hours": "9am - 10:30" }).sound.quiet_hours).toBe("09:00-10:30");
  for (const value of ["closed", "mornings", 9])
    expect(() => settingsWith({ "sound.quiet_hours": value })).toThrow("must be times by the 24-hour clock");
});

test("quiet hours go by the venue's zone, and may cross midnight", async () => {
  const { clock, volume, sound } = await start({
    "sound.quiet_hours": "12:01-12:02, 23:00-01:00",
    "sound.quiet_volume": 0.25,
  });
  const volumes = [volume()];
  for (const minutes of [1, 1, 11 * 60, 60, 60]) {
    await clock.advance(60_000 * minutes);
    volumes.push(`${volume()} ${sound.status.state}`);
  }
  expect(volumes).toEqual([1, "0.25 quiet", "1 playing", "0.25 quiet", "0.25 quiet", "1 playing"]);
});

test("turning the sound off fades it before its page is closed", async () => {
  const { clock, settings, pages, volume } = await start();
  settings.setLive("sound.enabled", 0);
  await clock.advance(500);
  expect([volume(), pages[0].stopped]).toEqual([0, undefined]);
  settings.setLive("sound.enabled", 1);
  await clock.run(3);
  expect([volume(), pages.length, pages[0].stopped]).toEqual([1, 2, true]);
});

test("the speaker test silences the river while it lasts, and plays when the show is closed", async () => {
  const venue = await start();
  const { clock, sound, volume, pages, settings } = venue;
  sound.testSpeakers();
  expect([volume(), sound.status.state]).toEqual([0, "testing"]);
  expect(() => sound.testSpeakers()).toThrow("playing already");
  await clock.run(6);
  expect(volume()).toBe(1);

  venue.open = false;
  await clock.run(1);
  expect([volume(), sound.status.state]).toEqual([0, "closed"]);
  pages[0].notes = undefined;
  sound.testSpeakers();
  expect(pages[0].notes.notes[0].amplitude).toBeGreaterThan(0);
  settings.setLive("sound.volume", 0);
  expect(() => sound.testSpeakers()).toThrow("sound.volume is 0");
});

test("a missing device is listed while the show is open, and the audio service is retried with back-off", async () => {
  const venue = await start({ "sound.device": "USB" });
  const { clock, problems, sound } = venue;
  venue.output = { ...PLAYING, state: "missing" };
  await clock.run(100);
  expect(problems.all).toEqual([expect.stringMatching(/"USB" is missing.*"Speakers"/)]);
  expect(venue.restarts).toBe(6);
  venue.open = false;
  await clock.run(1);
  expect(problems.all).toEqual([]);
  expect(() => sound.testSpeakers()).toThrow('"USB" is missing');
  Object.assign(venue, { open: true, output: PLAYING });
  await clock.run(100);
  expect([problems.all, venue.restarts, venue.pages.length]).toEqual([[], 6, 1]);
});

test("a device with too few channels is listed, and only those are tested", async () => {
  const { problems, sound, pages } = await start({ "sound.speakers": 6 });
  expect(problems.all).toEqual([expect.stringContaining("sound.speakers is 6, but the sound device has 2 channels")]);
  sound.testSpeakers();
  expect(new Set(pages[0].notes.notes.map(({ x }) => x))).toEqual(new Set([0, 1]));
});

test("a page that hangs is listed and replaced", async () => {
  const venue = await start();
  venue.output = undefined;
  await venue.clock.run(11);
  expect(venue.problems.all).toEqual(["The sound stopped answering, and is being restarted."]);
  venue.output = PLAYING;
  await venue.clock.run(25);
  expect([venue.problems.all, venue.pages.map(({ stopped }) => stopped), venue.volume()]).toEqual([
    [],
    [true, undefined],
    1,
  ]);
});
