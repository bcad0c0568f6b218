// What staff are told when they act at the wrong moment, or when the show is not well.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ARCHIVE_START, shareConsole } from "#support/console.js";
import { LINE } from "#support/made-river.js";

/** It is about noon there, so no test runs into the end of the day. */
const HOURS_AHEAD = 12 - new Date().getUTCHours();
const ZONE = `Etc/GMT${HOURS_AHEAD > 0 ? "-" : "+"}${Math.abs(HOURS_AHEAD)}`;
const local = (time) => new Date(time + HOURS_AHEAD * 3_600_000).toISOString().slice(0, 19);
const FILE = `
[show]
replay_minutes = 0
[river]
flood_minutes = 0
[hours]
time_zone = "${ZONE}"
daily = "09:00-18:00"
`;
shareConsole({ file: FILE });

test(
  "a frozen show is said to be frozen, its figures look old, and nothing waits to be done",
  { tags: ["slow"] },
  async ({ staff }) => {
    const { show, page, go, press, told, state } = staff;
    await go("Technician");
    const frameRate = page.getByText(/^\d+ a second/);
    await frameRate.waitFor();
    const signal = (name) => process.kill(show.app.process().pid, name);
    onTestFinished(() => signal("SIGCONT"));
    signal("SIGSTOP");
    await expect.poll(state, { timeout: 20_000 }).toBe("Frozen");
    expect(await frameRate.textContent()).toMatch(/out of date$/);
    await go("Today");
    await page.getByText(/The show has frozen/).waitFor();
    await press("Pause");
    await told("The show is frozen, so nothing was changed.");
    await staff.expectAccessible();
    signal("SIGCONT");
    await expect.poll(state).toMatch(/^Running/);
    expect(await page.getByText("out of date").count()).toBe(0);
    expect((await show.status()).paused).toBe(false);
  },
);

test(
  "what is asked of a show that has just frozen is not done when it wakes",
  { tags: ["slow"] },
  async ({ staff }) => {
    const { show, page, go, press, told, state } = staff;
    await go("Technician");
    const signal = (name) => process.kill(show.app.process().pid, name);
    onTestFinished(() => signal("SIGCONT"));
    await press("Quit the show");
    signal("SIGSTOP");
    await press("Quit");
    await expect.poll(state).toBe("Frozen");
    await press("Show a test pattern");
    await told("The show is frozen, so nothing was changed.");
    await press("Dismiss this message");
    // The request to quit must be past its deadline, which the first status to go unanswered need not be.
    await page.getByText(/from ([7-9]|\d\d) s ago/).waitFor();
    signal("SIGCONT");
    await told(/The show was frozen, so nothing was changed|did not answer/);
    await show.runFor(60);
    expect(await staff.api("GET", "identify")).toEqual({ visible: false });
  },
);

test("marking today closed overrules an earlier choice of closing time", async ({ staff }) => {
  const { page, go, press, told, state } = staff;
  await go("Hours");
  await page.getByLabel("Close today at").fill("21:30");
  await press("Set");
  await told("Today the show closes at 21:30.");
  await page.getByLabel("Date", { exact: true }).fill(local(Date.now()).slice(0, 10));
  await press("Add this day");
  await told(/: closed\.$/);
  await expect.poll(state).toBe("Closed");
});

test("leaving unsaved hours or words asks first, and a misspelt placeholder is refused", async ({ staff }) => {
  const { page, go, press, told } = staff;
  const leave = () => page.getByRole("navigation").getByRole("link", { name: "Look", exact: true }).click();
  await go("Hours");
  await page.getByLabel("Monday", { exact: true }).selectOption("closed");
  await leave();
  await page.getByText("You have not saved the week's hours.").waitFor();
  await press("Cancel");
  expect([await page.getByLabel("Monday", { exact: true }).inputValue(), new URL(page.url()).hash]).toEqual([
    "closed",
    "#hours",
  ]);
  await leave();
  await press("Discard and go on");
  await go("Words");
  await page.locator("summary", { hasText: "{town} is gone" }).click();
  await page.getByRole("textbox", { name: "Wording" }).fill("{twon} is gone.");
  await press("Save caption");
  await told("The caption must be written without {twon}. This one can use {town}");
  for (const lose of [leave, () => page.getByLabel("Edit them in").selectOption("fr")]) {
    await lose();
    await page.getByText("You have not saved a caption.").waitFor();
    await press("Cancel");
  }
  expect(await page.getByLabel("Edit them in").inputValue()).toBe("en");
  await press("Discard");
});

test("a scene that cannot be written is not said to be saved", async ({ staff }) => {
  const obstacle = join(staff.show.folder, "scenes.json");
  mkdirSync(obstacle);
  const send = (type, args) => staff.api("POST", `presenter/commands/${type}`, args);
  await expect(send("save-scene", { name: "Ours" })).rejects.toThrow("lasts only until a restart");
  rmSync(obstacle, { recursive: true });
  await send("save-scene", { name: "Ours" });
  expect(readFileSync(join(staff.show.folder, "scenes.json"), "utf8")).toContain("Ours");
  await send("end-lesson");
});

test("a river that stands still is frozen too, even at a good frame rate", { tags: ["slow"] }, async ({ staff }) => {
  const { show, page, state } = staff;
  const json = await show.status();
  await page.route("**/api/status", (route) => route.fulfill({ json }));
  onTestFinished(() => page.unrouteAll());
  await expect.poll(state).toBe("Frozen");
});

test("closing time is shown and can be changed; a closed show says when it opens", async ({ staff }) => {
  const { show, page, press, told, state } = staff;
  const today = local(Date.now()).slice(0, 10);
  const nextClose = async () => local(Date.parse((await show.status()).next_close));
  await page.getByText("Open. Closes today at 18:00.").waitFor();
  await page.getByLabel("Close today at").fill("10:00");
  await press("Set");
  await told("10:00 has passed today.");
  await page.getByLabel("Close today at").fill("21:30");
  await press("Set");
  await page.getByText("Open. Closes today at 21:30.").waitFor();
  expect(await nextClose()).toBe(`${today}T21:30:00`);

  await press("Close now");
  await press("Close the show");
  await expect.poll(state).toBe("Closed");
  await page.locator(".pad").getByText("Closed. Opens tomorrow at 09:00.").waitFor();
  for (const button of ["Flood", "Pause", "New river"]) {
    await press("Dismiss this message");
    await press(button);
    await told("The show is closed, so nothing was done. It opens tomorrow at 09:00.");
  }
  await staff.expectAccessible();

  await page.getByLabel("Open for an event, until").fill("23:00");
  await press("Open now");
  await expect.poll(state).toMatch(/^Running/);
  expect(await nextClose()).toBe(`${today}T23:00:00`);
  await press("Go back to today's usual hours");
  await page.getByText("Open. Closes today at 18:00.").waitFor();
});

test("Flood, Replay and New river each show that they worked", { tags: ["slow"] }, async ({ staff }) => {
  const { show, press, told, state, api } = staff;
  await press("Flood");
  await told("A flood is rising.");
  await expect.poll(() => api("GET", "presenter/status")).toMatchObject({ flooding: true });
  await press("Replay");
  await told("A replay of the last minutes is starting.");
  await expect.poll(state).toMatch(/^Replaying/);
  await press("Touch somewhere");
  await told("You touched the river.");
  const { years } = await show.status();
  await press("New river");
  await press("Start a new river");
  await told("A new river has begun.");
  await expect.poll(async () => (await show.status()).years).toBeLessThan(years);
});

test("classic asks before it ends the river, and a calibration asks first and can be cancelled", async ({ staff }) => {
  const { show, page, go, press, told } = staff;
  await go("Look");
  const { years } = await show.status();
  await page.getByRole("button", { name: /^Aerial/ }).focus();
  for (const key of ["ArrowRight", "ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("dialog", { name: "Start a new river?" }).waitFor();
  await staff.expectAccessible();
  // The button that has the focus is the safe one.
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await show.runFor(30);
  expect(await show.status()).toMatchObject({ preset: "night", years: expect.toSatisfy((now) => now > years) });

  await go("Technician");
  await press("Calibrate the tracker");
  await press("Start calibrating");
  await page.getByText("Touch target 1 of 4").waitFor();
  // The way back is on every view, and outlasts the page that started it.
  await go("Today");
  await page.reload();
  await press("Cancel the calibration");
  await told("The calibration was cancelled, so nothing has changed.");
  await expect.poll(show.status).toMatchObject({ calibrating: null });
  expect((await staff.api("GET", "settings")).changed).toEqual([]);
});

test("a value that is refused, or that cannot be sent, gives way to the true one", async ({ staff }) => {
  const { page, go, told, setting } = staff;
  await go("Behaviour");
  const pace = page.getByLabel("Pace, as a number");
  const enter = (value) => pace.fill(value).then(() => pace.press("Enter"));
  await enter("999");
  await told(/^Pace must be a number from 0 to 10/);
  await expect.poll(() => pace.inputValue()).toBe("1");

  await page.context().setOffline(true);
  onTestFinished(() => page.context().setOffline(false));
  await enter("3");
  await told("The show cannot be reached, so nothing was changed.");
  await expect.poll(() => pace.inputValue()).toBe("1");
  await page.getByRole("switch", { name: "Calm" }).click();
  await expect.poll(() => page.getByRole("switch", { name: "Calm" }).isChecked()).toBe(false);
  expect([await setting("show.pace"), await setting("show.calm")]).toEqual([1, false]);
});

test("a finger that scrolls over the picture scrolls, and only a tap touches the river", async ({ staff }) => {
  const { show, page, told } = staff;
  const touches = async () => (await show.status()).perturbations.touch;
  const before = await touches();
  const sent = [];
  page.on("request", (request) => request.url().includes("/commands/") && sent.push(request.url().split("/").at(-1)));
  const device = await page.context().newCDPSession(page);
  onTestFinished(() => device.detach());
  await device.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const stroke = async (rises) => {
    const { x, y, width, height } = await page.locator(".pad img").boundingBox();
    for (const [i, rise] of rises.entries()) {
      const touchPoints = [{ x: x + width / 2, y: y + height / 2 - rise }];
      await device.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  // It ends where it slows to a stop, so that the page does not glide on.
  await stroke([0, 5, 20, 40, 60, 80, 81, 81, 81]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(30);
  expect(sent).toEqual([]);
  await page.locator(".pad").scrollIntoViewIfNeeded();
  await stroke([0]);
  await told("You touched the river.");
  await expect.poll(touches).toBe(before + 1);
});

test("Flood in classic, Replay when calm and a touch while paused each say why not", async ({ staff }) => {
  const { page, press, told, state, api } = staff;
  await api("PUT", "settings/show.calm", { value: true });
  await press("Replay");
  await told("There are no replays while the show is set to be calm.");
  await api("PUT", "settings/show.preset", { value: "classic" });
  await press("Flood");
  await told("The classic look has no land");
  await press("Pause");
  await expect.poll(state).toBe("Paused");
  await page.locator(".pad").click();
  await told("The river is paused. Resume it first.");
  await staff.go("Sound");
  await press("Test the speakers");
  await told("The sound is off. Turn on Play sound first.");
});

test("a time can be typed, and the drawing is of exactly the moment shown", async ({ staff }) => {
  const { show, page, go, press } = staff;
  await go("History");
  const typeTime = async (time) => {
    await page.getByLabel("Or type a time").fill(local(time).replace(/:00$/, ""));
    await press("Show");
  };
  await typeTime(ARCHIVE_START + 1_800_000);
  await page.getByText("This is the last moment before it.").waitFor();
  // Not on a whole minute, which a time field would write with no seconds.
  const time = ARCHIVE_START + (local(ARCHIVE_START + 30_000).endsWith(":00") ? 31_000 : 30_000);
  await typeTime(time);
  await page.locator("figcaption", { hasText: local(time).slice(11) }).waitFor();
  const sketch = decodeURIComponent(await page.getByAltText("A sketch").getAttribute("src"));
  await press("Drawing");
  await press("Make the drawing");
  const name = `the-bend-${local(time).replace("T", "-").replaceAll(":", "")}.svg`;
  const address = await page.getByRole("link", { name }).getAttribute("href");
  const riverIn = (svg) => /id="river"[^]*?<\/g>/.exec(svg)[0];
  expect(riverIn(await (await fetch(show.url + address)).text())).toBe(riverIn(sketch));
});

test("leaving History is quiet; it loads when the show is back, which remembers its last touch", async ({ staff }) => {
  const { page, go, press, state } = staff;
  const earlier = (await staff.show.status()).last_touch;
  await press("Touch somewhere");
  await expect.poll(async () => (await staff.show.status()).last_touch).not.toBe(earlier);
  const { last_touch } = await staff.show.status();
  await go("History");
  await expect.poll(() => page.locator(".uplot").count()).toBe(3);
  await go("Today");

  await staff.restart(async () => {
    await expect.poll(state).toBe("Not reachable");
    await go("History");
    await page.getByText("The history will appear as soon as the show answers.").waitFor();
  });
  await page.getByAltText("A sketch").waitFor({ timeout: 30_000 });
  expect(staff.errors).toEqual([]);
  expect((await staff.show.status()).last_touch).toBe(last_touch);
  await go("Today");
  expect(await page.locator("dl").textContent()).toMatch(/^Last touch\d+ (s|min) ago/);
});

// This comes late, since a real river clears the history that other tests need.
test(
  "Our river names its own fields, takes a decimal comma, and says when the wall will show it",
  { tags: ["slow"] },
  async ({ staff }) => {
    const { page, go, press, told, api } = staff;
    await go("Our river");
    const buffer = Buffer.from(LINE.map((point) => point.join()).join("\n"));
    await page.getByLabel("Choose a river's file").setInputFiles({ name: "ours.csv", mimeType: "text/csv", buffer });
    await page.getByLabel("Width in metres").fill("wide");
    await page.getByText("“Width in metres” must be a number").waitFor();
    await page.getByLabel("Width in metres").fill("95,5");
    await page.getByText(/Its width is 9[56](\.5)? m/).waitFor();
    await api("PUT", "settings/show.preset", { value: "classic" });
    await page.getByText("The Classic look never shows a real river").waitFor();
    await press("Put it on the wall");
    await told("This river is saved, but Classic does not show it.");
    await api("PUT", "settings", { values: { "show.preset": "night", "hours.daily": "closed" } });
    await page.getByText("The Classic look never shows a real river").waitFor({ state: "detached" });
    await expect.poll(staff.state).toBe("Closed");
    await press("Adjust this river");
    await press("Put it on the wall");
    await press("Replace it");
    await told("This river is saved. It starts when the show next opens.");
  },
);

// This is last, since it leaves a password on the show.
test("a changed password is asked for, and the old one locks nobody out", async ({ staff }) => {
  const { show, page, go, press, told, state } = staff;
  for (const password of ["first wörds 100%", "second"]) {
    writeFileSync(join(show.folder, "settings.toml"), `${FILE}[console]\npassword = "${password}"\n`);
    await expect.poll(state).toBe("Password needed");
    const field = page.getByLabel("The console's password has changed.");
    await field.fill("a slip").then(() => press("Sign in"));
    await told("That is not the password.");
    await staff.expectAccessible();
    await field.fill(password).then(() => press("Sign in"));
    await expect.poll(state).toMatch(/^Running/);
    // The browser has it too, so that links and pictures work.
    expect(await page.evaluate(async () => (await fetch("/api/use.csv")).status)).toBe(200);
  }
  await go("Look");
  await expect
    .poll(() =>
      page
        .locator(".choices img")
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(0);
});
