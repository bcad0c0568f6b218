import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { OSC_OUTPUTS } from "#app/control/input/osc/osc-output.ts";
import { OSC_ROUTES } from "#app/control/input/osc/routes.ts";
import { isDerived, SETTINGS } from "#config/settings.ts";
import { storyLine } from "#config/story.ts";
import { cli } from "./app.js";
import { ROOT } from "./folders.js";

// Each of these lists the names of one kind that the product has today.

export async function commands(path = []) {
  const { stdout } = await cli([...path, "--help"]);
  const listed = (heading, pattern) =>
    Array.from((stdout.split(`\n${heading}:\n`)[1] ?? "").split("\n\n")[0].matchAll(pattern), ([, name]) => name);
  const flags = listed("Options", /^ {2}(?:-\w, )?(--[\w-]+)/gm).filter((flag) => flag !== "--help");
  const within = listed("Commands", /^ {2}(\w+)/gm).filter((name) => name !== "help");
  const deeper = await Promise.all(within.map((name) => commands([...path, name])));
  return [[], ...flags].map((flag) => ["the-bend", ...path].concat(flag).join(" ")).concat(...deeper);
}

/** With the keys of its tables, and its choices. */
function namesIn(name, { properties = {}, items, enum: choices = [] }) {
  const inner = Object.entries(properties).flatMap(([key, schema]) => namesIn(`${name}.${key}`, schema));
  return [name, ...choices.map((choice) => `${name}=${choice}`), ...inner, ...(items ? namesIn(name, items) : [])];
}

export function settings() {
  const written = [...SETTINGS].filter(([name]) => !isDerived(name));
  return [...written, ["lines", storyLine]].flatMap(([name, schema]) =>
    namesIn(name, z.toJSONSchema(schema, { unrepresentable: "any" })),
  );
}

export function addresses() {
  const heard = [...OSC_ROUTES].map(([address, { args }]) => `${address} ${args}`.trim());
  return [...heard, ...Object.entries(OSC_OUTPUTS).map(([name, { args }]) => `/bend/out/${name} ${args.join(" ")}`)];
}

/** The exports, and the members that the published types give each. */
export function library() {
  const typesOf = (file) => readFileSync(join(ROOT, "dist/types", `${file}.d.ts`), "utf8");
  const everything = ["meander", "options", "tuning", "cutoffs", "ghosts", "oxbows", "particles", "rocks"].map(typesOf);
  const exported = Array.from(typesOf("index").matchAll(/\b[A-Z]\w+/g), ([name]) => name);
  const membersOf = (name) => {
    const body = new RegExp(`(?:class|interface) ${name} .*\\n([^]*?)\\n}`).exec(everything.join(""))?.[1] ?? "";
    return Array.from(body.matchAll(/^ {4}(?:\w+ )?(\w+)[?:(]/gm), ([, member]) => `${name}.${member}`);
  };
  const readable = [...exported.filter((name) => name !== "MeanderState"), "RiverOptions", "TuningOptions"];
  const parts = Array.from(typesOf("options").matchAll(/readonly (\w+): readonly \[(.*)\]/g)).flatMap(
    ([, part, choices]) => JSON.parse(`[${choices}]`).map((choice) => `RiverOptions.${part}=${choice}`),
  );
  return [...exported, ...readable.flatMap(membersOf), ...parts];
}
