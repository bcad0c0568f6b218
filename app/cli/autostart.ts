import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { serviceFor } from "../service/managers.ts";
import { requireSettings } from "../settings/load.ts";
import type { Options } from "./options.ts";
import { commandFor } from "./self.ts";

export async function autostart(state: "on" | "off", options: Options): Promise<void> {
  const { files, on, off } = serviceFor(commandFor(options));
  if (state === "off") {
    // It may well not be running.
    for (const [program, ...args] of off) spawnSync(program, args);
    for (const file of Object.keys(files)) rmSync(file, { force: true });
    return console.log("The show no longer starts at login. Its settings and archive are kept.");
  }
  requireSettings(options);
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: 0o600 });
  }
  for (const [program, ...args] of on) execFileSync(program, args);
  console.log(
    `From the next login, the show starts by itself and is kept running. Written:\n${Object.keys(files).join("\n")}`,
  );
}
