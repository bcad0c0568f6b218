// Others' programs rely on the names in surface.json. Add to it by hand, and never take one away.
import { expect, test } from "vitest";
import { launchSmall } from "#support/app.js";
import { message } from "#support/osc.js";
import * as today from "#support/surface.js";
import promised from "./surface.json";

function expectKept(kind, names) {
  const without = (these, those) => these.filter((name) => !those.includes(name));
  expect({ gone: without(promised[kind], names), notYetPromised: without(names, promised[kind]) }).toEqual({
    gone: [],
    notYetPromised: [],
  });
}

test.each(Object.entries(today))("%s: every promised name is there, and no other", async (kind, names) => {
  expectKept(kind, await names());
});

test("every promised route answers, with its promised figures", async () => {
  const show = await launchSmall();
  await show.send(message("/bend/perturb", "ff", 0.5, 0.3));
  await expect.poll(async () => (await show.status()).last_touch).not.toBeNull();
  expectKept("status", Object.keys(await show.status()));
  const metrics = await (await fetch(`${show.url}/metrics`)).text();
  expectKept(
    "metrics",
    Array.from(metrics.matchAll(/^# TYPE (\w+)/gm), ([, name]) => name),
  );

  // Some are asked wrongly on purpose: a refusal shows that the route is there, and sets nothing going.
  const lost = async (route) => {
    const [method, path] = route.split(" ");
    return (await fetch(show.url + path, { method })).status === 404;
  };
  expect(await lost("GET /api/nothing")).toBe(true);
  for (const route of promised.routes) expect([route, await lost(route)]).toEqual([route, false]);
});
