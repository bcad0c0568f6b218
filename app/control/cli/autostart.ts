import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { dirname } from "node:path";
import { UserError } from "#config/user-error.ts";
import { serviceFor } from "#app/system/autostart/service-managers.ts";
import { requireSettings } from "#app/data/settings/load.ts";
import type { CommonOptions } from "./options.ts";
import { ownCommandLine } from "./own-command-line.ts";

/** The `autostart` command. */
export async function autostart(state: "on" | "off", options: CommonOptions): Promise<void> {
  const account = { platform: process.platform, home: homedir(), username: userInfo().username, env: process.env };
  const { files, enable, disable } = serviceFor(ownCommandLine(options), account);
  if (state === "off") {
    // These fail if the show is not running, which does not matter.
    for (const [program, ...args] of disable) spawnSync(program, args);
    for (const file of Object.keys(files)) rmSync(file, { force: true });
    return console.log("The show no longer starts at login. Its settings and archive are kept.");
  }
  await requireSettings(options);
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: 0o600 });
  }
  for (const [program, ...args] of enable) {
    const { status, stderr, error } = spawnSync(program, args, { encoding: "utf8" });
    if (status !== 0) throw new UserError(`${program} could not set up the show: ${error?.message ?? stderr.trim()}`);
  }
  console.log(
    `From the next login, the show starts by itself and is kept running. Files written:\n${Object.keys(files).join("\n")}`,
  );
}
