import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { cli, execute, launchSmall } from "#support/app.js";
import { openConsole } from "#support/console.js";
import { scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { frame1 } from "#support/tuio.js";

async function ask(url, { method = "GET", headers, body } = {}) {
  const [response] = await once(request(url, { method, headers }).end(body), "response");
  return { status: response.statusCode, text: await text(response) };
}

test(
  "the controls work, last through a restart, leave the file alone and can be reverted",
  { tags: ["slow"] },
  async () => {
    const { show, page, go, press, told } = await openConsole({ file: "# Ours.\n[show]\npace = 0.5\n" });
    await page.locator(".pad img").waitFor();
    await page.locator(".pad").click({ position: { x: 100, y: 50 } });
    await press("Pause");
    await go("Look");
    await press(/^Lidar/);
    await go("Words");
    await page.getByLabel("Language", { exact: true }).selectOption({ label: "Japanese (日本語)" });
    await expect
      .poll(show.status)
      .toMatchObject({ preset: "lidar", language: "ja", paused: true, perturbations: { touch: 1 } });
    await press("Undo Language");
    await expect.poll(show.status).toMatchObject({ language: "en" });
    await go("Behaviour");
    await page.getByRole("slider", { name: "Pace" }).fill("2");
    await told("Pace: saved.");
    await show.close();

    const effective = async () => JSON.parse((await cli(["check", "--data-dir", show.folder])).stdout).show;
    expect(await effective()).toMatchObject({ preset: "lidar", pace: 2 });
    expect(readFileSync(join(show.folder, "settings.toml"), "utf8")).toBe("# Ours.\n[show]\npace = 0.5\n");
    writeFileSync(join(show.folder, "settings.toml"), "[show]\npace = 0.7\n");
    expect(await effective()).toMatchObject({ preset: "lidar", pace: 0.7 });
    const again = await launchSmall({ folder: show.folder });
    expect((await again.status()).preset).toBe("lidar");
    await fetch(`${again.url}/api/settings`, { method: "DELETE" });
    expect((await again.status()).preset).toBe("night");
  },
);

test(
  "four touches calibrate a tracker; the timeline scrubs; exports and counts download",
  { tags: ["slow"] },
  async () => {
    const { show, page, go, press, told } = await openConsole();
    await go("Technician");
    await press("Calibrate the tracker");
    await press("Start calibrating");
    // A camera that is upside down and sees half the table's width.
    for (const [i, [x, y]] of [
      [0.1, 0.1],
      [0.9, 0.1],
      [0.9, 0.9],
      [0.1, 0.9],
    ].entries()) {
      await expect.poll(async () => (await show.status()).calibrating).toBe(i + 1);
      await show.send(frame1("cur", i + 1, { [i]: [0.25 + x / 2, 1 - y] }), show.ports["tuio.port"]);
    }
    await told("Calibrated.");
    const { corners } = JSON.parse((await cli(["check", "--data-dir", show.folder])).stdout).tuio.trackers[0];
    expect(corners.flat()).toEqual([0.25, 1, 0.75, 1, 0.75, 0, 0.25, 0].map((value) => expect.closeTo(value, 4)));

    await go("History");
    const sketch = () => page.locator(".picture img").getAttribute("src");
    const latest = await sketch();
    await page.getByRole("slider", { name: "Timeline" }).press("Home");
    await expect.poll(sketch).not.toBe(latest);
    await expect.poll(() => page.locator(".uplot canvas").count()).toBe(3);

    expect((await ask(`${show.url}/api/export/svg`)).text).toMatch(/^<svg[^]*id="river"/);
    expect(await ask(`${show.url}/api/export/png?at=2001-01-01`)).toMatchObject({
      status: 400,
      text: expect.stringMatching(/nothing at 2001/),
    });
    await ask(`${show.url}/api/export/svg?at=${encodeURIComponent(`; touch ${show.folder}/ran`)}`);
    expect(existsSync(join(show.folder, "ran"))).toBe(false);
    expect((await ask(`${show.url}/api/use.csv`)).text).toMatch(
      /^hour,minutes,touch,osc,tuio,cutoffs,sinuosity\r\n20\d\d-/,
    );
    await show.send(message('/a",=1+1'));
    await expect
      .poll(async () => (await ask(`${show.url}/api/traffic.csv`)).text)
      .toContain(String.raw`127.0.0.1,,"unknown address ""/a\"",=1+1""",1`);
  },
);

test("other sites, other names and big bodies are refused, and promtool accepts the metrics", async () => {
  const show = await launchSmall({ settings: { "console.host": "0.0.0.0" } });
  expect((await show.status()).problems.join()).toMatch(/needs console.password/);
  expect((await execute("cat", ["/proc/net/tcp"])).stdout).toContain(
    `0100007F:${show.ports["console.port"].toString(16).toUpperCase()} 00000000:0000`,
  );
  const pause = (headers, body = '{"paused":true}') =>
    ask(`${show.url}/api/commands/pause`, { method: "POST", headers, body }).then(({ status }) => status);
  const foreign = [
    { Origin: "http://museum.example" },
    { Origin: "null" },
    { Origin: "http://127.0.0.1:1" },
    { Host: "museum.example" },
    { "Sec-Fetch-Site": "same-site" },
  ];
  for (const headers of foreign) expect(await pause(headers)).toBe(403);
  expect([await pause({}, "x".repeat(20_000)), await pause({}, "{"), await pause({}, '{"paused":"very"}')]).toEqual([
    413, 400, 400,
  ]);
  expect((await ask(`${show.url}/api/settings/osc.host`, { method: "PUT", body: '{"value":"0.0.0.0"}' })).text).toMatch(
    /only be changed in the settings file/,
  );
  expect((await ask(`${show.url}/assets/..%2f..%2fapp%2fmain.js`)).status).toBe(404);
  expect((await show.status()).paused).toBe(false);

  const metrics = (await ask(`${show.url}/metrics`)).text;
  expect(metrics).toMatch(/^the_bend_healthy 1$/m);
  const check = execute("promtool", ["check", "metrics"]);
  check.child.stdin.end(metrics);
  expect(await check).toEqual({ stdout: "", stderr: "" });
});

test("a password is asked for, guessing is slowed, and it is never shown", async () => {
  const folder = scratchFolder();
  const show = await launchSmall({ folder });
  writeFileSync(
    join(folder, "settings.toml"),
    '[console]\npassword = "hunter2"\n[staff]\npin = "hunter2"\n[hours]\non_open = "false hunter2"\n',
  );
  const as = (password, path = "api/status") =>
    ask(`${show.url}/${path}`, { headers: password && { Authorization: `Basic ${btoa(`staff:${password}`)}` } });
  await expect.poll(async () => (await as()).status).toBe(401);
  const shown = await Promise.all(
    ["api/status", "api/log", "api/settings", "metrics"].map((path) => as("hunter2", path)),
  );
  expect(shown.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  expect(JSON.stringify([shown, await cli(["check", "--data-dir", folder])])).not.toContain("hunter2");
  const guesses = [];
  for (const guess of ["a", "b", "c", "d", "e", "f", "hunter2"]) guesses.push((await as(guess)).status);
  expect(guesses).toEqual([401, 401, 401, 401, 401, 429, 429]);
});
