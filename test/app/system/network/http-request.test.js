import { expect, test } from "vitest";
import { httpRequest, proxyLogin } from "#app/system/network/http-request.ts";
import { recordingServer, testClock } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

const request = (address, body, send = fetch) => httpRequest({ clock: testClock(), fetch: send }, address, body);

test.each([
  [301, "http://a.test/in", "http://a.test/in/", "alert", true],
  [308, "http://staff:pw@a.test/in", "/moved", "alert", true],
  [301, "http://a.test/in", "https://a.test/in", undefined, true],
  [301, "http://a.test/in", "https://a.test/in", "alert", false],
  [301, "http://staff:pw@a.test/in", "https://a.test/in", undefined, false],
  [301, "https://a.test/in", "http://a.test/in", undefined, false],
  [308, "https://a.test/in", "https://b.test/in", undefined, false],
  [302, "http://a.test/in", "/sign-in", undefined, false],
  [307, "http://a.test/in", "/sign-in", "alert", false],
])("a %i from %s to %s, with the body %j: followed is %j", async (status, from, location, body, isFollowed) => {
  const sent = [];
  const send = async (_, options) =>
    sent.push(options) === 1 ? new Response(null, { status, headers: { location } }) : new Response("ok");
  const result = await request(from, body, send).catch(({ message }) => message);
  expect(result).toMatch(isFollowed ? "ok" : "it redirects");
  expect(sent).toEqual(Array(isFollowed ? 2 : 1).fill(sent[0]));
});

test("redirects in a circle end in an error", async () => {
  const server = Object.assign(await recordingServer(), { status: 301, headers: { location: "/" } });
  await expect(request(server.url, "alert")).rejects.toThrow("it redirects");
  expect(new Set(server.requests.map(({ body }) => body))).toEqual(new Set(["alert"]));
});

test("the login in a proxy's address goes only to that proxy, and the settings' comes first", () => {
  const environment = { http_proxy: "a.test:3128", HTTPS_PROXY: "river:p%40ss@a.test:3128", OTHER: "x:y@b.test" };
  const login = (host, changes) => proxyLogin(settingsWith(changes).alerts, environment, host);
  expect(login("a.test")).toEqual({ username: "river", password: "p@ss" });
  expect(login("b.test")).toBeUndefined();
  expect(login("a.test", { "alerts.proxy_user": "wall" })).toEqual({ username: "wall", password: "" });
});
