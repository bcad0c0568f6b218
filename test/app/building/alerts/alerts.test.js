import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_UNSENT, startAlerts } from "#app/building/alerts/alerts.ts";
import { startHeartbeat } from "#app/building/alerts/heartbeat.ts";
import { webhookBody } from "#app/building/alerts/webhook-body.ts";
import { loadSettings } from "#app/data/settings/load.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { withoutSecrets } from "#config/settings.ts";
import { FakeClock } from "#support/fake-clock.js";
import { scratchFolder } from "#support/folders.js";
import { recordingServer, servicesWith, trackedFetch } from "#support/services.js";
import { settingsWith } from "#support/settings.js";
import fc from "fast-check";

const NOON = Date.parse("2027-03-21T12:00:00Z");

function fakeServices(http = trackedFetch()) {
  const services = servicesWith(new FakeClock(NOON));
  const settings = { current: settingsWith() };
  return { ...services, ...http, settings, run: (seconds) => services.clock.run(seconds, http.settle) };
}

function runAlerts(webhook, { folder = scratchFolder(), http, changes } = {}) {
  const services = fakeServices(http);
  const named = { "alerts.webhook": webhook, "show.name": "River wall", "hours.time_zone": "Europe/Paris" };
  const settings = new SettingsStore(settingsWith({ ...named, ...changes }));
  const status = { open: true };
  startAlerts({ ...services, settings }, folder, () => status.open);
  return { ...services, folder, status };
}

const bodies = ({ requests }) => requests.map(({ body }) => body);

test("a problem that lasts is posted once, and so is its end; a brief one never is", async () => {
  const hook = await recordingServer();
  const { problems, run } = runAlerts(`${hook.url.replace("//", "//staff:p%40ss@")}/river`);
  problems.set("brief", "A window crashed.");
  problems.set("disk", "The disk is full.");
  await run(100);
  problems.set("brief", undefined);
  expect(hook.requests).toEqual([]);
  await run(100);
  problems.set("disk", "The disk is still full.");
  await run(100);
  problems.set("disk", undefined);
  await run(200);
  expect(bodies(hook)).toEqual([
    "River wall: a problem since 2027-03-21 13:00\nThe disk is full.",
    "River wall: resolved at 2027-03-21 13:05\nThe disk is full.",
  ]);
  expect(hook.requests[0]).toMatchObject({ url: "/river", headers: { authorization: `Basic ${btoa("staff:p@ss")}` } });
});

test("a webhook that fails is a problem that names no secret, and gets every alert in order once it works", async () => {
  const hook = Object.assign(await recordingServer(), { status: 503 });
  const { problems, run, logLines } = runAlerts(`${hook.url}/TOKEN`);
  problems.set("disk", "The disk is full.");
  await run(200);
  problems.set("disk", undefined);
  await run(400);
  expect(problems.all).toEqual([expect.stringContaining("alerts.webhook: it answered with status 503")]);
  expect(hook.requests.length).toBeLessThan(9);
  Object.assign(hook, { status: 200, requests: [] });
  await run(400);
  expect(bodies(hook)).toEqual([expect.stringContaining("a problem since"), expect.stringContaining("resolved at")]);
  expect(problems.all).toEqual([]);
  expect(logLines.join()).not.toContain("TOKEN");
});

test("a webhook that never answers is given up on, and the alerts that wait for it are bounded", async () => {
  const http = { fetch: () => new Promise(() => {}) };
  const { problems, run, folder } = runAlerts("http://127.0.0.1/", { http, changes: { "alerts.after_minutes": 0 } });
  for (let i = 0; i < 2 * MAX_UNSENT; i++) problems.set(`topic ${i}`, `Problem ${i}.`);
  await run(15);
  expect(problems.all.at(-1)).toContain("it did not answer");
  await expect.poll(() => JSON.parse(readFileSync(join(folder, "alerts.json"))).unsent.length).toBe(MAX_UNSENT);
});

test("an alert that is refused gives way to a notice and to later alerts, and is logged", async () => {
  const hook = await recordingServer();
  hook.status = (body) => (body.includes("disk") ? 400 : 200);
  const { problems, run, logLines } = runAlerts(hook.url, { changes: { "alerts.after_minutes": 0 } });
  problems.set("disk", "The disk is full.");
  problems.set("lamp", "The lamp has failed.");
  await run(30);
  expect(bodies(hook).slice(1)).toEqual([
    expect.stringContaining("this service refused an alert"),
    expect.stringContaining("The lamp has failed."),
  ]);
  expect(logLines.at(-1)).toMatch(/refused this alert with status 400: .*The disk is full/);
  expect(problems.all.length).toBe(2);
});

test.each([400, 404, 429])("a webhook that answers %i to everything loses no alert", async (status) => {
  const hook = Object.assign(await recordingServer(), { status });
  const { problems, run } = runAlerts(hook.url, { changes: { "alerts.after_minutes": 0 } });
  problems.set("disk", "The disk is full.");
  await run(30);
  expect(problems.all.at(-1)).toContain(`it answered with status ${status}`);
  Object.assign(hook, { status: 200, requests: [] });
  await run(60);
  expect(bodies(hook)).toEqual([expect.stringContaining("The disk is full.")]);
});

test("when too many alerts wait, the webhook is told that some are missing", async () => {
  const hook = await recordingServer();
  const { problems, run } = runAlerts(hook.url, { changes: { "alerts.after_minutes": 0 } });
  for (let i = 1; i <= 2 * MAX_UNSENT; i++) problems.set(`topic ${i}`, `Problem ${i}.`);
  await run(2 * MAX_UNSENT);
  expect(bodies(hook).filter((body) => body.includes("too many alerts were waiting")).length).toBe(1);
  expect(bodies(hook).at(-1)).toContain(`Problem ${2 * MAX_UNSENT}.`);
});

test("a problem that goes because the show closes is not called resolved, but one that is mended at night is", async () => {
  const hook = await recordingServer();
  const { problems, run, status } = runAlerts(hook.url, { changes: { "alerts.after_minutes": 0 } });
  problems.set("displays", "A display is missing.");
  problems.set("disk", "The disk is full.");
  await run(5);
  status.open = false;
  await run(1);
  problems.set("displays", undefined);
  await run(30);
  problems.set("disk", undefined);
  await run(100);
  expect(bodies(hook).slice(2)).toEqual([expect.stringMatching(/resolved at .*\nThe disk/)]);
  status.open = true;
  await run(70);
  expect(bodies(hook).slice(3)).toEqual([expect.stringMatching(/resolved at .*\nA display/)]);
});

test("Discord is asked to confirm, and gets a long alert in whole characters within its limit", async () => {
  const hook = await recordingServer();
  const changes = { "alerts.after_minutes": 0, "alerts.format": "discord" };
  const { problems, run } = runAlerts(`${hook.url}/hook?thread_id=7`, { changes });
  problems.set("long", `*${"🌊".repeat(2000)}`);
  await run(5);
  const [{ url, body }] = hook.requests;
  const { content } = JSON.parse(body);
  expect([url, content.isWellFormed()]).toEqual(["/hook?thread_id=7&wait=true", true]);
  expect(content.length).toBeLessThanOrEqual(2000);
});

test("a restart repeats nothing, and still reports the end", async () => {
  const hook = await recordingServer();
  const first = runAlerts(hook.url);
  const { folder } = first;
  first.problems.set("disk", "The disk is full.");
  first.problems.set("lamp", "The lamp has failed.");
  await first.run(130);
  await expect.poll(() => JSON.parse(readFileSync(join(folder, "alerts.json"))).unsent).toEqual([]);
  const second = runAlerts(hook.url, { folder });
  await second.run(20);
  second.problems.set("disk", "The disk is full.");
  await second.run(300);
  expect(bodies(hook).slice(2)).toEqual([expect.stringMatching(/resolved at .*\nThe lamp has failed/)]);
});

test("however a problem comes and goes, its starts and ends are posted in turn", async () => {
  const property = fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 200 }), { maxLength: 8 }), async (spans) => {
    const posted = [];
    const http = { fetch: async (_, { body }) => (posted.push(body.includes("resolved")), new Response("ok")) };
    const { problems, run } = runAlerts("http://127.0.0.1/", { http });
    for (const [i, seconds] of spans.entries()) {
      problems.set("disk", i % 2 === 0 && "The disk is full.");
      await run(seconds);
    }
    problems.set("disk", undefined);
    await run(70);
    expect(posted).toEqual(posted.map((_, i) => i % 2 === 1));
    expect(posted.length % 2).toBe(0);
    expect(posted.length > 0).toBe(spans.some((seconds, i) => i % 2 === 0 && seconds > 120));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("Slack and Teams are known by their addresses, and get the text as text", () => {
  const body = (webhook, format = "auto") => webhookBody({ webhook, format }, "a <!channel> & *b*\nc");
  expect(body("https://ntfy.example.org/hooks.slack.com")).toBe("a <!channel> & *b*\nc");
  expect(body("https://hooks.slack.com/services/T/B/X").text).toBe("a &lt;!channel&gt; &amp; *b*\nc");
  expect(body("https://chat.example.org/hooks/x", "slack")).toHaveProperty("mrkdwn", false);
  const [{ content }] = body("https://prod-1.westeurope.logic.azure.com/workflows/x").attachments;
  expect(content.body.map(({ inlines }) => inlines[0].text)).toEqual(["a <!channel> & *b*", "c"]);
});

test("Discord, Google Chat and Slack's imitators get no markup and no mentions", () => {
  const body = (webhook, format = "auto") => webhookBody({ webhook, format }, "@everyone <users/all> ```*b*");
  for (const host of ["discord.com", "ptb.discord.com", "discordapp.com"])
    expect(body(`https://${host}/api/webhooks/1/x`)).toEqual({
      content: "```\n@everyone <users/all> '''*b*\n```",
      allowed_mentions: { parse: [] },
    });
  expect(body("https://chat.googleapis.com/v1/spaces/A/messages?key=k&token=t")).toEqual({
    text: "```\n@everyone ‹users/all› '''*b*\n```",
  });
  expect(body("https://chat.example.org/hooks/x", "slack").text).not.toContain("@everyone");
});

test("the heartbeat goes once a minute, and stops while the show is not healthy", async () => {
  const monitor = await recordingServer();
  const services = fakeServices();
  let healthy = true;
  startHeartbeat(services, `${monitor.url}/ping/TOKEN`, () => healthy);
  await services.run(170);
  expect(monitor.requests.map(({ method }) => method)).toEqual(["GET", "GET", "GET"]);
  healthy = false;
  await services.run(300);
  expect(monitor.requests.length).toBe(3);
  [healthy, monitor.status] = [true, 404];
  await services.run(2);
  expect(services.problems.all).toEqual([expect.stringContaining("alerts.heartbeat: it answered with status 404")]);
  healthy = false;
  await services.run(60);
  expect(services.problems.all.length).toBe(1);
});

test.each([
  'alerts.webhook = "https://example.org/TOKEN"',
  'alerts.webhook = "example.org/TOKEN"',
  "alerts.heartbeat = https://example.org/TOKEN",
  'mqtt.url = "mqtt://user:TOKEN@example.org',
  'mqtt.url = "mqtt://TOKEN:12/34@example.org"',
  'mqtt.url = "http://user:TOKEN@example.org"',
])("%s is never shown", (line) => {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, "settings.toml"), line);
  const { settings, errors } = loadSettings({ dataDir });
  expect(errors.length).toBe(line.includes('"https') ? 0 : 1);
  expect(JSON.stringify([errors, withoutSecrets(settings)])).not.toContain("TOKEN");
});
