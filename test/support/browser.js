import { join } from "node:path";
import { _electron } from "playwright-core";
import { build } from "vite";
import glsl from "vite-plugin-glsl";
import { withoutMesaThreads } from "#app/wall/displays/mesa-environment.ts";
import { TOML_PLUGIN } from "../../build/toml-plugin.ts";
import { WAT_PLUGIN } from "../../build/wat-plugin.ts";
import { ELECTRON, ELECTRON_ENV } from "./app.js";

/** A bare window, in the environment that the launcher gives the show. */
export async function openBrowser(env = {}, switches = []) {
  const args = [...switches, join(import.meta.dirname, "blank-window.cjs")];
  const app = await _electron.launch({
    executablePath: ELECTRON,
    args,
    env: withoutMesaThreads({ ...ELECTRON_ENV, ...env }),
  });
  return { app, page: await app.firstWindow(), close: () => app.close() };
}

/** For pages that use no WebGL. Chromium draws them with less CPU this way. */
export const openBrowserWithoutGpu = () => openBrowser({}, ["--disable-gpu"]);

/** A browser whose page holds studio.js, or another `entry`, as the global `studio`. */
export async function openStudio(switches, { entry = "studio.js", rewriteShader } = {}) {
  const lib = { entry: join(import.meta.dirname, entry), formats: ["iife"], name: "studio" };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    plugins: [glsl({ onComplete: rewriteShader }), TOML_PLUGIN, WAT_PLUGIN],
    build: {
      lib,
      write: false,
      minify: false,
      rolldownOptions: { checks: { pluginTimings: false }, output: { topLevelVar: false } },
    },
  });
  const browser = await openBrowser({}, switches);
  await browser.page.addScriptTag({ content: output[0].code });
  return browser;
}
