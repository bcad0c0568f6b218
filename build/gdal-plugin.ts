import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";

const PACKAGE = dirname(createRequire(import.meta.url).resolve("gdal3.js/package.json"));
const read = (name: string): Buffer => readFileSync(join(PACKAGE, name));

/** GDAL is under the LGPL, so its files ship unbundled, in a folder of their own, where they can be replaced. */
export const GDAL_PLUGIN: Plugin = {
  name: "gdal",
  applyToEnvironment: ({ name }) => name === "main",
  generateBundle() {
    const files = {
      // It would look for its data under the current folder, which on Windows can be on another drive.
      "gdal3.cjs": read("dist/package/gdal3.node.js")
        .toString()
        .replace('readFileSync("./".concat(', 'readFileSync("".concat('),
      "gdal3WebAssembly.wasm": read("dist/package/gdal3WebAssembly.wasm"),
      "gdal3WebAssembly.data": read("dist/package/gdal3WebAssembly.data"),
      "LICENSE.txt": read("LICENSE"),
    };
    for (const [name, source] of Object.entries(files))
      this.emitFile({ type: "asset", fileName: `gdal/${name}`, source });
  },
};
