import { join } from "node:path";
import { defineConfig, type EnvironmentOptions } from "vite";
import glsl from "vite-plugin-glsl";
import { GDAL_PLUGIN } from "./gdal-plugin.ts";
import { TOML_PLUGIN } from "./toml-plugin.ts";
import { WAT_PLUGIN } from "./wat-plugin.ts";

const at = (path: string): string => join(import.meta.dirname, "..", path);

/** Writes the licence of every bundled package to this file. */
const LICENCES = { fileName: "licences.md" };

/** V8 folds a const into the loops that use it, but not a var. */
const CONSTANTS_KEPT = { topLevelVar: false };

/** Everything is bundled, so that what ships needs no packages. */
function bundle(folder: string, input: Record<string, string>, format: "es" | "cjs"): EnvironmentOptions {
  const ending = format === "es" ? "js" : "cjs";
  return {
    consumer: "server",
    resolve: { noExternal: true },
    // write-file-atomic mixes this into its temporary names.
    define: { __filename: "import.meta.filename" },
    build: {
      outDir: at(folder),
      emptyOutDir: format === "es",
      target: "node20",
      emitAssets: true,
      license: format === "es" && LICENCES,
      rolldownOptions: {
        input,
        external: ["electron", /^node:/],
        output: {
          format,
          ...CONSTANTS_KEPT,
          entryFileNames: `[name].${ending}`,
          chunkFileNames: `[name]-[hash].${ending}`,
        },
      },
    },
  };
}

export default defineConfig({
  root: at("renderer/pages"),
  base: "./",
  cacheDir: at("node_modules/.vite"),
  plugins: [glsl(), TOML_PLUGIN, WAT_PLUGIN, GDAL_PLUGIN],
  builder: {},
  build: { outDir: at("dist/pages") },
  environments: {
    client: {
      build: {
        emptyOutDir: true,
        assetsInlineLimit: 0,
        license: LICENCES,
        rolldownOptions: {
          input: ["index", "view", "simulator", "sound", "export", "console", "presenter", "sign-in"].map((page) =>
            at(`renderer/pages/${page}.html`),
          ),
          output: CONSTANTS_KEPT,
        },
      },
    },
    main: bundle(
      "dist/app",
      {
        main: at("app/main.ts"),
        cli: at("app/control/cli/node-entry.ts"),
        archive: at("app/data/archive/archive-process.ts"),
        centerline: at("app/data/centerline/course-worker.ts"),
        watchdog: at("app/system/health/watchdog-worker.ts"),
      },
      "es",
    ),
    // A sandboxed preload script cannot be a module.
    preload: bundle("dist/app", { preload: at("app/preload.ts") }, "cjs"),
    library: {
      consumer: "client",
      build: {
        outDir: at("dist/river"),
        emptyOutDir: true,
        minify: false,
        license: LICENCES,
        lib: { entry: at("renderer/core/river/index.ts"), formats: ["es"], fileName: "index" },
        rolldownOptions: { output: CONSTANTS_KEPT },
      },
    },
  },
});
