import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "#support/folders.js";

const numberIn = (path, pattern) => Number(pattern.exec(readFileSync(join(ROOT, path), "utf8"))?.[1]);

test("the manual and the installer ask for the same macOS, on which Electron runs", () => {
  const promised = numberIn("docs/it.md", /macOS (\d+) or later/);
  expect(promised).toBeGreaterThanOrEqual(13);
  expect(numberIn("electron-builder.yml", /minimumSystemVersion: "(\d+)/)).toBe(promised);
});
