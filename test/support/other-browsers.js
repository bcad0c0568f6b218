// Real WebKit and Firefox behind one small interface. Playwright drives only its own builds of them.
import { spawn } from "node:child_process";
import { globSync } from "node:fs";
import { launch } from "puppeteer-core";
import { vi } from "vitest";
import { withoutMesaThreads } from "#app/wall/displays/mesa-environment.ts";
import { ELECTRON_ENV, freePort } from "./app.js";
import { scratchFolder } from "./folders.js";
import { Picture } from "./pixels.js";

const environment = (onFinished) => withoutMesaThreads({ ...ELECTRON_ENV, HOME: scratchFolder(onFinished) });

async function openFirefox(onFinished) {
  const browser = await launch({
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    headless: false,
    defaultViewport: { width: 940, height: 460 },
    env: environment(onFinished),
    timeout: 90_000,
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  onFinished(() => browser.close());
  const [page] = await browser.pages();
  return {
    goto: (url) => page.goto(url),
    evaluate: (work, ...args) => page.evaluate(work, ...args),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    picture: async () => new Picture(await page.screenshot({ captureBeyondViewport: false })),
  };
}

async function openWebKit(onFinished) {
  const port = await freePort();
  // Its sandbox cannot be made inside a container. Under C.UTF-8 it would give pages a language that does not exist.
  const env = { ...environment(onFinished), LC_ALL: "C", WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  let base = `http://127.0.0.1:${port}/session`;
  async function call(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  onFinished(() => call("", undefined, "DELETE").finally(() => driver.kill()));
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), 30_000);
  const options = { binary: globSync("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0], args: ["--automation"] };
  base += `/${(await call("", { capabilities: { alwaysMatch: { "webkitgtk:browserOptions": options } } })).sessionId}`;
  await call("/window/maximize", {});
  const element = async (value) =>
    `/element/${Object.values(await call("/element", { using: "css selector", value }))[0]}`;
  return {
    goto: (url) => call("/url", { url }),
    evaluate: (work, ...args) => call("/execute/sync", { script: `return (${work})(...arguments)`, args }),
    click: async (selector) => call(`${await element(selector)}/click`, {}),
    type: async (selector, text) => call(`${await element(selector)}/value`, { text }),
    picture: async () => new Picture(Buffer.from(await call("/screenshot"), "base64")),
  };
}

export const OTHER_BROWSERS = { WebKit: openWebKit, Firefox: openFirefox };
