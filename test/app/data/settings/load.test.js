import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "#app/data/settings/load.ts";
import { exampleSettings } from "#config/reference.ts";
import { DEFAULTS, SETTINGS } from "#config/settings.ts";
import { textsOf } from "#config/story.ts";
import { scratchFolder } from "#support/folders.js";

function load(content, options = {}) {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, "settings.toml"), content);
  const { settings, errors } = loadSettings({ dataDir, ...options });
  return { settings, errors: errors.map((error) => error.replace(`${dataDir}/`, "")) };
}

const CLEAN = '[show]\npreset = "classic"\naspect = "32:9"\nloop_minutes = 5\n\n[osc]\nport = 7000\n';

test("a file changes what it names, and the command line has the last word", () => {
  expect(load(CLEAN, { set: ["osc.port=7001", "show.seed=007", "idle.enabled=false"], preset: "night" })).toEqual({
    errors: [],
    settings: {
      ...DEFAULTS,
      show: { ...DEFAULTS.show, aspect: 32 / 9, loop_minutes: 5, seed: "007", preset_is_chosen: true },
      idle: { ...DEFAULTS.idle, enabled: false },
      osc: { ...DEFAULTS.osc, port: 7001 },
    },
  });
});

test.each([
  ["CR alone, and no-break spaces", CLEAN.replaceAll("\n", "\r").replaceAll(" ", "\u00a0")],
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["capitals", CLEAN.toUpperCase()],
  ["hyphens", CLEAN.replace("loop_minutes", "loop-minutes")],
  ["a quoted number", CLEAN.replace("7000", '"7000"')],
  ["a size for an aspect", CLEAN.replace("32:9", "3840 x 1080")],
  [
    "dotted keys and inline tables",
    'osc.port = 7000\nshow = { preset = "classic", aspect = "32/9", loop_minutes = 5 }',
  ],
])("%s reads like a clean file", (_, content) => {
  expect(load(content)).toEqual(load(CLEAN));
});

test.each([
  ["[show]\r\n\r\npreest = 1", 'settings.toml:3: "show.preest" is not a setting. Did you mean show.preset?'],
  ["preset = 1", 'settings.toml:1: "preset" is not a setting. Did you mean show.preset?'],
  ["[osc]\nport = 70000", "settings.toml:2: osc.port must be a whole number from 0 to 65535, not 70000."],
  ["[show]\ncaptions = 3", "settings.toml:2: show.captions must be true or false, not 3."],
  ["[show]\npace = nan", "settings.toml:2: show.pace must be a number from 0 to 10, not NaN."],
  ["[show]\naspect = 400", 'settings.toml:2: show.aspect must be "auto", or a ratio in quotes'],
  ["[show]\npace = 1\nPace = 2", "settings.toml:3: show.Pace is already set on line 2."],
  ["[show]\n\npreset = night", "settings.toml:3: Unexpected character in preset. Write each setting once"],
  [Buffer.from("\uFEFF[show]", "utf16le"), "Save it again as UTF-8"],
  ["#".repeat(300_000), "over the limit of 256 KB"],
  [`a = ${"[".repeat(50_000)}${"]".repeat(50_000)}`, "settings.toml"],
])("fault %# is named with its place and its fix", (content, error) => {
  expect(load(content).errors).toEqual([expect.stringContaining(error)]);
});

test.each([
  String.raw`C:\Users\m\river.csv`,
  String.raw`D:\rivers\ebro.csv`,
  String.raw`\\server\new\table.csv`,
  String.raw`rivers\tay.csv`,
])("the Windows path %s is the path that was meant, however it is quoted", (path) => {
  for (const written of [`"${path}"`, `'${path}'`, JSON.stringify(path)]) {
    const { settings, errors } = load(`[river]\ncenterline = ${written} # ours\n[hours]\non_open = ${written}`);
    expect([settings.river.centerline, settings.hours.on_open, errors]).toEqual([path, path, []]);
  }
});

test.each(["venue.logo", "river.picture", "river.places", "mqtt.ca_file"])("%s takes a Windows path", (name) => {
  const path = String.raw`files\new.png`;
  const [section, key] = name.split(".");
  expect(load(`${name} = "${path}"`).settings[section][key]).toBe(path);
});

test("other backslashes keep their TOML meaning, or get a message about backslashes", () => {
  const { settings } = load(
    String.raw`hours.on_open = "\"C:\\a b\\on.exe\" 1"` + "\n" + String.raw`show.seed = "\tb\n"`,
  );
  expect([settings.hours.on_open, settings.show.seed]).toEqual([String.raw`"C:\a b\on.exe" 1`, "\tb\n"]);
  expect(load(String.raw`show.seed = "a\q"`).errors).toEqual([expect.stringMatching(/backslash.*'single quotes'/)]);
});

test("a list past its limit, and a very long value, each get one message that names the limit", () => {
  const { settings, errors } = load('[[osc.map]]\nfrom = "/a"\nto = "/bend/x"\n'.repeat(3000));
  expect([settings.osc.map.length, errors]).toEqual([
    256,
    [expect.stringMatching(/:769: osc.map has 3000 entries. The limit is 256/)],
  ]);
  expect(load(`[show]\nseed = "${"a".repeat(200_000)}"`).errors).toEqual([
    expect.stringMatching(/:2: the line is too long/),
  ]);
});

test("one bad value leaves the rest in force", () => {
  expect(load('[osc]\nport = "many"\nflip_y = true').settings.osc).toMatchObject({ port: 9000, flip_y: true });
});

test("a file that was asked for must exist; the default one need not", () => {
  expect(loadSettings({ dataDir: scratchFolder() })).toMatchObject({ settings: DEFAULTS, errors: [] });
  expect(loadSettings({ config: "/nowhere.toml" }).errors).toEqual([
    expect.stringContaining("/nowhere.toml cannot be read"),
  ]);
});

test("each [[table]] adds to its list, and a bad one is named by its own line", () => {
  const map = (to, more = "") => `[[osc.map]]\nfrom = "/a"\nto = "${to}"\n${more}\n`;
  const { settings, errors } = load(
    map("/bend/x") +
      map("/bend/z") +
      map("/bend/y", "rnage = [0, 1]") +
      map("/bend/new", "range = [1]") +
      map("/bend/y"),
  );
  expect(settings.osc.map.map(({ to }) => to)).toEqual(["/bend/x", "/bend/y"]);
  expect(errors).toEqual([
    expect.stringMatching(/^settings.toml:5: osc.map.to must be one of the show's addresses/),
    expect.stringMatching(
      /^settings.toml:9: osc.map must be a table with the keys from, to, range.*not one with "rnage"/,
    ),
    expect.stringMatching(/^settings.toml:13: osc.map.range must be two numbers/),
  ]);
});

test("a curator's story is read from beside the settings, and its faults are named by their lines", () => {
  const dataDir = scratchFolder();
  const line = (rest) => `[[lines]]\nname = "one"\n${rest}\n`;
  writeFileSync(join(dataDir, "settings.toml"), '[story]\nfile = "ours.toml"\nlanguage = "PT_BR"\nchoices = "cy"\n');
  writeFileSync(
    join(dataDir, "ours.toml"),
    line('When = "Opening"\npt-BR = "<b>Rio</b>"') +
      line('when = "later"\nen = "A"') +
      line('when = "lake"\nenglish = "A"'),
  );
  const { settings, errors } = loadSettings({ dataDir });
  expect(settings.story.lines.map((one) => [one.when, textsOf(one).get("pt-br")])).toEqual([["opening", "<b>Rio</b>"]]);
  expect(errors).toEqual([
    expect.stringMatching(/ours.toml:5: story.lines.when must be one of "opening"/),
    expect.stringMatching(/ours.toml:9: .*under a language code.*not one with "english"/),
    expect.stringMatching(/settings.toml:4: story.choices must be among the story's languages \(pt-br\), not "cy"/),
  ]);
});

test("the example files, taken as they are or with every line let in, give the defaults", () => {
  expect(load(exampleSettings())).toEqual({ settings: DEFAULTS, errors: [] });
  const settings = { ...DEFAULTS, show: { ...DEFAULTS.show, preset_is_chosen: true } };
  expect(load(exampleSettings().replaceAll(/^# (\w+ = )/gm, "$1"))).toEqual({ settings, errors: [] });
});

test("bare TOML dates are the days that they name", () => {
  const { settings } = load('[hours]\nclosed = [2027-12-25]\nspecial = [{ date = 2027-01-01, open = "12-16" }]\n');
  expect(settings.hours).toMatchObject({
    closed: ["2027-12-25"],
    special: [{ date: "2027-01-01", open: "12:00-16:00" }],
  });
});

test.each([
  ["[console]\npassword = hunter2\n", /:2: .* in password\./],
  ['[console]\npassword = ["hunter2"]\n', /:2: console.password must be/],
  ['[hours]\non_open = "pj hunter2\n', /:2: .* in on_open\./],
  ['[alerts]\nwebhook = "https://hooks.example.org/"\nT0/hunter2?key=hunter2\n', /:3: .* on the line after webhook\./],
  ['[alerts]\nwebhook = "https://hooks.example.org/\nhunter2="\n', /:2: .* in webhook\./],
  ["[console]\npasword = hunter2\n", /:2: .* in pasword\./],
  ['[console]\npasword = "hunter2"\n', /:2: "console.pasword" is not a setting/],
  ['[cluster]\nhost = "mqtt://me:hunter2@10.0.0.5"\n', /:2: cluster.host must be/],
  ['[mqtt]\nca_file = "mqtt://me:hunter2@10.0.0.5"\n', /:2: mqtt.ca_file must be the path of a file/],
  ['[osc]\ntargets = ["a:1", "mqtt://me:hunter2@10.0.0.5"]\n', /:2: osc.targets must be .* See item 2\./],
])("a fault in %j is named by its line and its key, and does not give the secret away", (text, error) => {
  const { errors } = load(text);
  expect([errors, errors[0].includes("hunter2")]).toEqual([[expect.stringMatching(error)], false]);
});

test("no setting repeats text that it refuses", () => {
  for (const name of SETTINGS.keys())
    for (const line of [`${name} = "mqtt://me:hunter2@host"`, `${name} = hunter2`, `${name} = ["hunter2", {}]`])
      expect([line, load(line).errors.join().includes("hunter2")]).toEqual([line, false]);
});

test("a decimal comma is a decimal point, unless it could mark thousands", () => {
  const { settings, errors } = load('[river]\nwidth_m = "25,5"\nswell = "0,125"\ncenter = "51,5; -0,12"');
  expect([settings.river, errors]).toMatchObject([{ width_m: 25.5, swell: 0.125, center: [51.5, -0.12] }, []]);
  expect(load('river.width_m = "1,250"').errors).toEqual([expect.stringContaining("decimals or thousands")]);
});

test.each([
  ['river.places = "places.csv"', "river.places is not shown without a real river"],
  ['river.picture = "map.png"', "river.picture is not shown without a real river"],
  ['river.earlier = [{ file = "a.kml", year = 1987 }]', "river.earlier is not shown without a real river"],
  ["river.picture_corners = [[1, 2], [0, 3]]", "river.picture_corners has no picture"],
  ['mqtt = { url = "mqtt://broker", ca_file = "ours.pem" }', "mqtt.ca_file is for an encrypted connection"],
  ['console.presenter_password = "otter"', "console.presenter_password needs console.password"],
])("%s would do nothing by itself, which is an error", (line, error) => {
  expect(load(line).errors).toEqual([expect.stringContaining(`settings.toml:1: ${error}`)]);
});

test.each([
  ['when = "town-lost"\nen = "{twon} is gone."', "without {twon}. This one can use {town} and {n} and {river}"],
  ['when = "opening"\nen = "Hello, {town}."', "without {town}. This one can use {river}"],
  ['when = "challenge"\ngoal = "lake"\nen = "Make a lake for {town}."', "without {town}"],
])("a placeholder that would reach the wall as it is typed is an error: %j", (line, error) => {
  expect(load(`[[story.lines]]\nname = "one"\n${line}`).errors).toEqual([expect.stringContaining(error)]);
});
