import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "#support/folders.js";

const SHADERS = join(ROOT, "shaders");

// One costs a geometry shader on Direct3D, and a compute pass for each draw on Metal.
test("no shader has a flat varying", () => {
  const files = readdirSync(SHADERS, { recursive: true }).filter((file) => file.endsWith(".glsl"));
  expect(files).toContain(join("vertex", "ribbon.glsl"));
  expect(files.filter((file) => /^[^/\n]*\bflat\s/m.test(readFileSync(join(SHADERS, file), "utf8")))).toEqual([]);
});
