import { expect } from "vitest";
import { pale } from "./pixels.js";

/** Runs a script in one of the show's pages, without waiting for it. */
export const inPage = (show, name, script) =>
  show.app.evaluate(
    ({ webContents }, [page, code]) => {
      void webContents
        .getAllWebContents()
        .find((one) => one.getURL().includes(page))
        .executeJavaScript(code)
        .catch(() => {});
    },
    [name, script],
  );

export const pidOf = (show, name) =>
  show.app.evaluate(({ app, webContents }, wanted) => {
    const page = webContents.getAllWebContents().find((one) => one.getURL().includes(wanted));
    return page?.getOSProcessId() ?? app.getAppMetrics().find((one) => [one.type, one.name].includes(wanted))?.pid;
  }, name);

const kill = (name) => async (show) => {
  await expect.poll(() => pidOf(show, name)).toBeGreaterThan(0);
  process.kill(await pidOf(show, name), "SIGKILL");
};
const LOSE =
  'window.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"); loser.loseContext();';

/** The simulator's two are far apart, or the second would be blamed on its checkpoint. */
export const FAULTS = {
  "a simulator that crashes": kill("simulator"),
  "a WebGL context that is lost and restored": (show) =>
    inPage(show, "view", `${LOSE} setTimeout(() => loser.restoreContext(), 500)`),
  "a WebGL context that is lost for good": (show) => inPage(show, "view", LOSE),
  "a killed GPU process": kill("GPU"),
  "a view that crashes": kill("view"),
  "a view that hangs": (show) => inPage(show, "view", "for (;;);"),
  "a view that silently stops drawing": (show) => inPage(show, "view", "requestAnimationFrame = () => {}; 0"),
  "a view that has an error in every frame": (show) => inPage(show, "view", "getComputedStyle = undefined"),
  "a simulator that hangs": (show) => inPage(show, "simulator", "for (;;);"),
  "a killed archive process": kill("Archive"),
  "an uncaught error in the main process": (show) =>
    show.app.evaluate(() => void setTimeout(() => JSON.parse("{injected"))),
};

/** Waits until real frames show a river that moves. Returns how many seconds that took. */
export async function expectRiverMoving(show, isWater = pale) {
  const start = performance.now();
  let last;
  const moving = async () => {
    const [before, now] = [last, await show.picture().catch(() => undefined)];
    const water = now?.where(isWater) ?? [];
    const share = (pixels) => pixels.length / (now.width * now.height);
    last = now && share(water) > 0.002 ? now : undefined;
    return (
      Boolean(before && last) &&
      share(water.filter(([x, y]) => Math.abs(now.at(x, y)[0] - before.at(x, y)[0]) > 20)) > 0.0005
    );
  };
  await expect.poll(async () => (await moving()) && (await show.status()).healthy).toBe(true);
  return (performance.now() - start) / 1000;
}
