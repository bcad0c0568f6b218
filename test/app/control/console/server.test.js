import { Hono } from "hono";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveConsole } from "#app/control/console/server.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { PAGE_HEADER } from "#core/messages/console-api.ts";
import { freePort } from "#support/app.js";
import { eventually, servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

vi.mock("../../../../app/wall/pages/serve-pages.ts", () => ({ DIST_FOLDER: "dist" }));

test("the request that sets the console's password is answered, and later ones need it", async () => {
  const port = await freePort();
  const settings = new SettingsStore(settingsWith({ "console.port": port }));
  const services = servicesWith();
  const routes = new Hono()
    .get("/ping", (context) => context.text("pong"))
    .put("/password", (context) => {
      settings.apply([["console.password", "otter"]]);
      return context.text("saved");
    });
  serveConsole({ ...services, settings }, async () => [routes]);
  onTestFinished(() => settings.apply([["console.port", 0]]));
  const request = (path, init) => fetch(`http://127.0.0.1:${port}${path}`, init);
  await eventually(() => request("/ping"));

  expect(await (await request("/password", { method: "PUT" })).text()).toBe("saved");
  await eventually(async () => expect((await request("/ping")).status).toBe(401));
  const headers = { Authorization: `Basic ${btoa("staff:otter")}` };
  expect(await (await request("/ping", { headers })).text()).toBe("pong");
  expect(services.logLines).toEqual([]);
});

test("a presenter's password alone guards the presenter's page, and locks all but monitoring", async () => {
  const port = await freePort();
  const settings = new SettingsStore(settingsWith({ "console.port": port, "console.presenter_password": "otter" }));
  serveConsole({ ...servicesWith(), settings }, async () => [new Hono().all("*", (context) => context.text("done"))]);
  onTestFinished(() => settings.apply([["console.port", 0]]));
  const statusOf = async (method, path, headers) =>
    (await fetch(`http://127.0.0.1:${port}${path}`, { method, headers })).status;
  await eventually(async () => expect(await statusOf("GET", "/healthz")).toBe(200));
  const presenter = { Authorization: `Basic ${btoa("teacher:otter")}` };
  expect([
    await statusOf("GET", "/api/presenter/status"),
    await statusOf("GET", "/api/presenter/status", presenter),
    await statusOf("POST", "/api/quit"),
    await statusOf("POST", "/api/quit", presenter),
  ]).toEqual([401, 200, 403, 403]);
});

test("a page's sign-in gives a cookie that opens only what its password does, and is no way to guess another", async () => {
  const port = await freePort();
  const passwords = { "console.password": "heron", "console.presenter_password": "otter" };
  const settings = new SettingsStore(settingsWith({ "console.port": port, ...passwords }));
  serveConsole({ ...servicesWith(), settings }, async () => [new Hono().all("*", (context) => context.text("done"))]);
  onTestFinished(() => settings.apply([["console.port", 0]]));
  const request = (path, headers) => fetch(`http://127.0.0.1:${port}/api/${path}`, { headers });
  const typed = (password) => ({ [PAGE_HEADER]: "1", Authorization: `Basic ${btoa(`staff:${password}`)}` });
  await eventually(() => request("status"));

  const given = (await request("presenter/status", typed("otter"))).headers.get("Set-Cookie");
  expect(given).toContain("HttpOnly");
  expect(given).not.toContain("otter");
  const [Cookie] = given.split(";");
  expect((await request("presenter/status", { Cookie })).status).toBe(200);
  expect((await request("settings", { Cookie })).status).toBe(401);
  const guesses = [];
  for (const guess of "abcdef") guesses.push((await request("presenter/status", { Cookie, ...typed(guess) })).status);
  expect(guesses.at(-1)).toBe(429);
});
