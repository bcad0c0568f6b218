// What the manual shows is what users are promised. These tests read it, and try each thing that it names.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OSC_OUTPUTS } from "#app/control/input/osc/osc-output.ts";
import { OSC_ROUTES } from "#core/commands/routes.ts";
import { SETTINGS } from "#config/settings.ts";
import { cli, launchSmall } from "#support/app.js";
import { ROOT } from "#support/folders.js";
import { message } from "#support/osc.js";

const FOR_DEVELOPERS = ["architecture.md", "performance.md"];
const PAGES = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md") && !FOR_DEVELOPERS.includes(name));
const MANUAL = ["../README.md", ...PAGES].map((name) => readFileSync(join(ROOT, "docs", name), "utf8")).join("\n");
const all = (pattern, text = MANUAL) => [...new Set(Array.from(text.matchAll(pattern), ([, found]) => found))];

test("every command line in the manual has its command and its options", async () => {
  const lines = all(/(?:^|`|npx )(?:the-bend|npm start --) ([^`#\n]+)/gm);
  const byCommand = Map.groupBy(lines, (line) => /^(archive \w+|[a-z]+(?= |$))?/.exec(line)[0]);
  expect(byCommand.size).toBeGreaterThan(8);
  const { stdout: common } = await cli(["--help"]);
  let everyHelp = "";
  for (const [command, uses] of byCommand) {
    const { stdout } = await cli([...command.split(" ").filter(Boolean), "--help"]);
    expect(stdout).toContain(`Usage: the-bend ${command}`);
    const offered = all(/(--[\w-]+)/g, common + stdout);
    expect(all(/ (--[\w-]+)/g, ` ${uses.join(" ")}`).filter((flag) => !offered.includes(flag))).toEqual([]);
    everyHelp += stdout;
  }
  const named = all(/`(--[a-z-]+)[ `]/g).filter((flag) => !/sandbox|ozone|password-store/.test(flag));
  expect(named.filter((flag) => !all(/(--[\w-]+)/g, everyHelp).includes(flag))).toEqual([]);
});

test("every setting and OSC address in the manual exists", () => {
  const sections = new Set([...SETTINGS.keys()].map((name) => name.split(".")[0]));
  const isFileOrStatus = (name) => /\.(sqlite|toml|json)$/.test(name) || name === "sound.state";
  const settings = all(/`([a-z]+\.[a-z_]+)[ `]/g).filter((name) => sections.has(name.split(".")[0]));
  expect(settings.length).toBeGreaterThan(90);
  expect(settings.filter((name) => !SETTINGS.has(name) && !isFileOrStatus(name))).toEqual([]);

  const sent = Object.entries(OSC_OUTPUTS).flatMap(([name, { args }]) =>
    ["", ...args.map((arg) => `/${arg}`)].map((ending) => `/bend/out/${name}${ending}`),
  );
  const addresses = all(/(\/bend\/[a-z_/-]*[a-z])[ `"]/g);
  expect(addresses.length).toBeGreaterThan(35);
  expect(addresses.filter((address) => !OSC_ROUTES.has(address) && !sent.includes(address))).toEqual([]);
});

/** A cell of a table may list several methods for one path, or several paths for one method. */
function routesInManual() {
  return all(/^\| (`(?:GET|PUT|POST|DELETE)[^|]*)\|/gm).flatMap((cell) => {
    let [methods, afterPath] = [[], false];
    return all(/`([^`]+)`/g, cell).flatMap((words) => {
      const [, method, path] = /^([A-Z]+)? ?(\/.*)?$/.exec(words) ?? [];
      if (method) methods = afterPath ? [method] : [...methods, method];
      afterPath = Boolean(path);
      return path ? methods.map((one) => [one, path]) : [];
    });
  });
}

/** What stands for the capitals in a path. Those that would set something long going are wrong on purpose. */
const EXAMPLES = [
  [/settings\W*NAME\]?/, "settings/show.pace"],
  ["NAME/LANGUAGE", "straight/en"],
  ["TYPE", "flood"],
  ["calibration/N", "calibration/9"],
  ["FORMAT?at=…", "png?at=never"],
  ["TIME", "2027-03-21"],
];

test("every route in the manual answers without a fault, and the status and the metrics have what it names", async () => {
  const show = await launchSmall();
  await show.send(message("/bend/perturb", "ff", 0.5, 0.3));
  await expect.poll(async () => (await show.status()).last_touch).not.toBeNull();
  const fields = all(/`([a-z_]+)`/g, /`GET \/api\/status` \|.*/.exec(MANUAL)[0].replaceAll(/\(.*?\)/g, ""));
  expect(Object.keys(await show.status())).toEqual(
    expect.arrayContaining([...fields, "projectors", "cluster", "sound"]),
  );
  const metrics = all(/^(the_bend_\w+)/gm, await (await fetch(`${show.url}/metrics`)).text());
  expect(metrics).toEqual(expect.arrayContaining(all(/`(the_bend_\w+)`/g)));

  async function faultOf(method, shown) {
    const path = EXAMPLES.reduce((text, example) => text.replace(...example), shown);
    const response = await fetch(show.url + path, { method, ...(method.startsWith("P") && { body: "{}" }) });
    const text = await response.text();
    return response.status >= 500 || text === "404 Not Found" ? `${method} ${path}: ${response.status} ${text}` : [];
  }
  expect(await faultOf("GET", "/api/nothing")).toMatch(/404/);
  const routes = routesInManual().toSorted(([, a], [, b]) => Number(a === "/api/quit") - Number(b === "/api/quit"));
  expect(routes.length).toBeGreaterThanOrEqual(40);
  const faults = [];
  for (const [method, path] of routes) faults.push(await faultOf(method, path));
  expect(faults.flat()).toEqual([]);
});
