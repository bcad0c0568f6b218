/** @module-tag slow */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { asArguments, cli, ELECTRON_ENV, execute, freePort, SMALL } from "#support/app.js";
import { scratchFolder } from "#support/folders.js";

async function installed() {
  const home = scratchFolder();
  const port = await freePort();
  const args = [
    "--data-dir",
    join(home, 'a "50%" $HOME'),
    ...asArguments({ "console.port": port, "osc.port": 0, "tuio.port": 0 }),
  ];
  const autostart = (state) => cli(["autostart", state, ...args], { env: { XDG_CONFIG_HOME: home } });
  expect(await autostart("on")).toMatchObject({ code: 0 });
  const unit = join(home, "systemd/user/the-bend.service");
  const command = (key) =>
    new RegExp(`^${key}=(.*)`, "m")
      .exec(readFileSync(unit, "utf8"))[1]
      .match(/"(\\.|[^"])*"|\S+/g)
      .map((word) => (word.startsWith('"') ? JSON.parse(word.replaceAll("%%", "%").replaceAll("$$", "$")) : word));
  return { home, port, unit, autostart, command };
}

test("one command sets up a unit that systemd accepts, and one removes it", async () => {
  const { home, unit, autostart } = await installed();
  expect(
    await execute("systemd-analyze", ["verify", "--user", unit], { env: { ...process.env, XDG_RUNTIME_DIR: home } }),
  ).toEqual({ stdout: "", stderr: "" });
  await autostart("off");
  expect([existsSync(unit), readdirSync(join(home, "autostart"))]).toEqual([false, []]);
});

test("each start in quick succession waits longer", async () => {
  const { home, command } = await installed();
  writeFileSync(join(home, "sleep"), '#!/bin/sh\necho "$1"', { mode: 0o755 });
  const [program, ...args] = command("ExecStartPre");
  const waits = [];
  for (let i = 0; i < 10; i++)
    waits.push(
      Number(
        (await execute(program, args, { env: { PATH: `${home}:${process.env.PATH}`, RUNTIME_DIRECTORY: home } }))
          .stdout,
      ),
    );
  expect(waits).toEqual([0, 1, 4, 9, 16, 25, 36, 49, 60, 60]);
});

test("a stand-in for systemd hears beats until the main process hangs, and sees a staff quit for what it is", async () => {
  const { home, port, command } = await installed();
  const socket = join(home, "notify");
  const placeholder = spawn("socat", ["-u", `UNIX-RECV:${socket}`, "-"]);
  let heard = "";
  placeholder.stdout.on("data", (chunk) => (heard += chunk));
  const beats = () => heard.split("WATCHDOG=1").length - 1;
  const [program, ...args] = command("ExecStart");
  // The script sleeps once in each round. This counts the rounds, and shortens them.
  writeFileSync(join(home, "sleep"), '#!/bin/sh\necho >> "$0.log"\nexec /bin/sleep 0.5', { mode: 0o755 });
  const rounds = () => readFileSync(join(home, "sleep.log")).length;
  const afterRounds = (count) => expect.poll(rounds).toBeGreaterThanOrEqual(rounds() + count);
  const PATH = `${home}:${process.env.PATH}`;
  const show = spawn(program, args, {
    env: { ...ELECTRON_ENV, ...SMALL, PATH, RUNTIME_DIRECTORY: home, NOTIFY_SOCKET: socket },
    stdio: "ignore",
  });
  onTestFinished(() => [show, placeholder].forEach((child) => child.kill("SIGKILL")));
  await expect.poll(beats).toBeGreaterThanOrEqual(2);
  await expect.poll(() => existsSync(join(home, 'a "50%" $HOME', "archive.sqlite"))).toBe(true);

  show.kill("SIGSTOP");
  await afterRounds(3);
  const before = beats();
  await afterRounds(3);
  expect(beats()).toBe(before);
  show.kill("SIGCONT");
  await expect.poll(beats).toBeGreaterThan(before);
  await fetch(`http://127.0.0.1:${port}/api/quit`, { method: "POST" });
  expect((await once(show, "exit"))[0]).toBe(75);
});
