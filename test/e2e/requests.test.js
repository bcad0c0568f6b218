// The show's requests, through Electron's own network stack.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { execute, launchSmall } from "#support/app.js";
import { scratchFolder } from "#support/folders.js";
import { recordingServer } from "#support/services.js";

/** A display that is missing gives an alert at once. */
const WITH_AN_ALERT = { "alerts.after_minutes": 0, "display.screens": '[{"label":"Projector 9"}]' };
const LOGIN = `Basic ${btoa("river:RIGHT:@")}`;

/** A desktop's own proxy settings would come before the environment's. */
const withProxy = (url) => ({ http_proxy: url, https_proxy: url, XDG_CURRENT_DESKTOP: "", DESKTOP_SESSION: "" });

const problemsWith = (show, words) => async () =>
  (await show.status()).problems.filter((problem) => problem.includes(words)).length;

async function selfSigned() {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratchFolder(), name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split(" ");
  await execute("openssl", [...request, "-keyout", key, "-out", cert]);
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

/** A proxy that asks for a password, and then answers for every host itself. `served` lists what got through. */
async function passwordProxy() {
  const served = [];
  async function answer(request, response) {
    const { method, headers } = request;
    const body = Buffer.concat(await request.toArray()).toString();
    served.push({ method, host: headers.host, authorization: headers.authorization, body });
    if (headers.host === "guarded.test") response.writeHead(401, { "WWW-Authenticate": 'Basic realm="site"' }).end();
    else if (headers.host === "hub.test") response.end('{"success":true}');
    else response.writeHead(204).end();
  }
  const isLetIn = ({ headers }) => headers["proxy-authorization"] === LOGIN;
  // Tinyproxy answers every wrong password in this way, and does not ask again.
  const statusFor = ({ headers }) =>
    headers["proxy-authorization"] === `Basic ${btoa("river:WRONG-401")}` ? 401 : 407;
  const challenge = 'Basic realm="proxy"';
  const secure = createHttpsServer(await selfSigned(), (request, response) => void answer(request, response));
  const proxy = createServer((request, response) => {
    if (isLetIn(request)) void answer(request, response);
    else response.writeHead(statusFor(request), { "Proxy-Authenticate": challenge }).end();
  });
  proxy.on("connect", (request, socket) => {
    socket.on("error", () => {});
    if (!isLetIn(request))
      return socket.end(`HTTP/1.1 ${statusFor(request)} No\r\nProxy-Authenticate: ${challenge}\r\n\r\n`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    secure.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return { address: `127.0.0.1:${proxy.address().port}`, served };
}

test("a redirect to another origin is a problem and gets nothing, and one within the origin gets the whole request", async () => {
  const [elsewhere, ...peers] = await Promise.all(Array.from({ length: 4 }, recordingServer));
  const [hook, monitor, hub] = peers;
  for (const [i, status] of [301, 302, 307].entries())
    Object.assign(peers[i], { status, headers: { location: `${elsewhere.url}/TOKEN` } });
  const withLogin = ({ url }) => url.replace("//", "//staff:TOKEN@");
  const show = await launchSmall({
    settings: {
      ...WITH_AN_ALERT,
      "alerts.webhook": withLogin(hook),
      "alerts.heartbeat": withLogin(monitor),
      "exhibitera.url": withLogin(hub),
    },
  });
  await expect.poll(problemsWith(show, "it redirects")).toBe(3);
  expect(elsewhere.requests).toEqual([]);
  expect(await (await fetch(`${show.url}/api/log`)).text()).not.toContain("TOKEN");

  hook.headers = { location: "/moved" };
  await expect
    .poll(() => hook.requests.find(({ url }) => url === "/moved"))
    .toMatchObject({
      method: "POST",
      body: expect.stringContaining("Projector 9"),
      headers: { authorization: `Basic ${btoa("staff:TOKEN")}` },
    });
});

test("a proxy's missing or wrong password is a problem, and with the right one every request gets through", async () => {
  const { address, served } = await passwordProxy();
  const folder = scratchFolder();
  // A new address is tried at once, so the test does not wait for the back-off.
  const useLogin = (path, login) =>
    writeFileSync(
      join(folder, "settings.toml"),
      `exhibitera.url = "http://hub.test/${path}"
      [alerts]
      webhook = "https://alerts.test/${path}"
      heartbeat = "http://monitor.test/${path}"
      ${login}`,
    );
  useLogin("first", "");
  const show = await launchSmall({ folder, env: withProxy(`http://${address}`), settings: WITH_AN_ALERT });
  // The test's own certificate is trusted.
  await show.app.evaluate(({ session }) => session.defaultSession.setCertificateVerifyProc((_, answer) => answer(0)));
  await expect.poll(problemsWith(show, "the proxy needs alerts.proxy_user and alerts.proxy_password")).toBe(3);
  useLogin("second", 'proxy_user = "river"\nproxy_password = "WRONG"');
  await expect.poll(problemsWith(show, "the proxy refused its user name or password")).toBe(3);
  useLogin("third", 'proxy_user = "river"\nproxy_password = "WRONG-401"');
  await expect.poll(problemsWith(show, "its password")).toBe(3);
  useLogin("fourth", 'proxy_user = "river"\nproxy_password = "RIGHT:@"');
  await expect
    .poll(() => served)
    .toEqual(
      expect.arrayContaining([
        { method: "POST", host: "alerts.test", body: expect.stringContaining("Projector 9") },
        { method: "GET", host: "monitor.test", body: "" },
        { method: "POST", host: "hub.test", body: expect.stringContaining("uuid") },
      ]),
    );
  await expect.poll(problemsWith(show, "the proxy")).toBe(0);
  expect(await (await fetch(`${show.url}/api/log`)).text()).not.toMatch(/RIGHT|WRONG/);
});

test("the password in http_proxy is given to the proxy, and never to a site that asks for one", async () => {
  const { address, served } = await passwordProxy();
  const show = await launchSmall({
    env: withProxy(`http://river:RIGHT%3A%40@${address}`),
    settings: { "alerts.heartbeat": "http://guarded.test/" },
  });
  await expect.poll(problemsWith(show, "it answered with status 401")).toBe(1);
  expect(new Set(served.map(({ authorization }) => authorization))).toEqual(new Set([undefined]));
});

test("with its default settings, the show asks nothing of any other machine", async () => {
  const proxy = await recordingServer();
  const tunnels = [];
  proxy.server.on("connect", ({ url }, socket) => (tunnels.push(url), socket.destroy()));
  const show = await launchSmall({ env: withProxy(proxy.url) });
  await show.runFor(300);
  expect([...tunnels, ...proxy.requests]).toEqual([]);
});
