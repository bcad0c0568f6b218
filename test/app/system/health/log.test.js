import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import log from "electron-log/node.js";
import { expect, test } from "vitest";
import { openLog } from "#app/system/health/log.ts";
import { scratchFolder } from "#support/folders.js";

test("the log rotates, and so never takes much over two megabytes", async () => {
  const folder = scratchFolder();
  const write = openLog(folder, () => "now");
  log.transports.console.level = false;
  for (let i = 0; i < 250; i++) {
    write("x".repeat(20_000));
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  const sizes = readdirSync(join(folder, "logs")).map((name) => statSync(join(folder, "logs", name)).size);
  expect(sizes.length).toBe(2);
  expect(sizes[0] + sizes[1]).toBeLessThan(2.6e6);
});
