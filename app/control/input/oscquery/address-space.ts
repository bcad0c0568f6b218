import * as z from "zod";
import { isLive, SETTINGS, type Settings, settingValue } from "#config/settings.ts";
import { languagesOf } from "#config/story.ts";
import { COMMAND_NAMES, COMMANDS, MAX_GAUGES } from "#core/commands/commands.ts";
import { TOOLS } from "#core/events/events.ts";
import { MIXED_OUTPUT, OSC_OUTPUTS } from "../osc/osc-output.ts";
import type { OscValue } from "../osc/packet.ts";
import { OSC_ROUTES, settingAddress } from "#core/commands/routes.ts";

type ValueSchema = z.core.JSONSchema.JSONSchema;

/** An OSC address, or a group of them, with the keys that OSCQuery gives it. */
export interface QueryNode {
  FULL_PATH: string;
  ACCESS: number;
  CONTENTS?: Record<string, QueryNode>;
  DESCRIPTION?: string;
  TYPE?: string;
  RANGE?: (object | null)[];
  VALUE?: OscValue[];
}

const ACCESS = { none: 0, read: 1, write: 2, both: 3 };
const FRACTION: ValueSchema = { type: "number", minimum: 0, maximum: 1 };
const TEXT: ValueSchema = { type: "string" };
const TOOL: ValueSchema = { type: "string", enum: [...TOOLS] };

/** The arguments of the addresses that are not in the command table, or that a panel needs in a simpler form. */
const OTHER_ARGUMENTS: Record<string, ValueSchema[] | undefined> = {
  "/bend/x": [FRACTION],
  "/bend/y": [FRACTION],
  "/bend/finger": [{ type: "integer" }, FRACTION, FRACTION],
  "/bend/tool": [{ type: "integer" }, TOOL],
  "/bend/gauge": [{ type: "number", minimum: 1, maximum: MAX_GAUGES }, FRACTION, FRACTION],
  "/bend/finger/move": [FRACTION, FRACTION],
  "/bend/finger/tool": [TOOL],
};
const OUTPUT_ARGUMENTS: Record<string, ValueSchema | undefined> = {
  x: FRACTION,
  y: FRACTION,
  closeness: FRACTION,
  name: TEXT,
  state: TEXT,
  phase: TEXT,
  "caption id": TEXT,
};

const toJsonSchema = (schema: z.ZodType): ValueSchema => z.toJSONSchema(schema, { unrepresentable: "any" });

/** A command's arguments that a panel needs a control for: those that are required, and any position. */
function commandArguments(address: string): ValueSchema[] | undefined {
  const command = COMMAND_NAMES.find((name) => COMMANDS[name].osc && address === `/bend/${name}`);
  if (!command) return undefined;
  const { properties = {}, required = [] } = toJsonSchema(COMMANDS[command].args);
  return Object.entries(properties as Record<string, ValueSchema>)
    .filter(([name, schema]) => ["x", "y"].includes(name) || (required.includes(name) && !("default" in schema)))
    .map(([, schema]) => schema);
}

function typeTag({ type }: ValueSchema): string {
  return type === "number" ? "f" : type === "integer" ? "i" : type === "boolean" ? "T" : "s";
}

function rangeOf({ enum: choices, minimum, maximum }: ValueSchema): object | null {
  return choices ? { VALS: choices } : minimum === undefined ? null : { MIN: minimum, MAX: maximum };
}

/** Panels put the description on the control, so it is a name and not a sentence. */
function nameOf(address: string): string {
  const words = address.slice(address.lastIndexOf("/") + 1).replaceAll(/[-_]/g, " ");
  return words[0].toUpperCase() + words.slice(1);
}

function describeMethod(address: string, args: ValueSchema[], access: number): QueryNode {
  const node = { FULL_PATH: address, ACCESS: access, DESCRIPTION: nameOf(address) };
  // Panels show a method of type N as a button.
  return args.length === 0
    ? { ...node, TYPE: "N" }
    : { ...node, TYPE: args.map(typeTag).join(""), RANGE: args.map(rangeOf) };
}

const LIVE_SETTINGS = [...SETTINGS].filter(([name]) => isLive(name));
const SETTING_ARGUMENTS = new Map(
  LIVE_SETTINGS.map(([name, schema]) => [settingAddress(name), [toJsonSchema(schema)]]),
);
const INPUTS = [...OSC_ROUTES.keys()].map((address) => ({
  address,
  args: address.startsWith("/bend/label/")
    ? [{ type: "boolean" as const }]
    : (SETTING_ARGUMENTS.get(address) ?? OTHER_ARGUMENTS[address] ?? commandArguments(address) ?? []),
}));

/** The addresses whose value can be read, with their values now. */
export function currentValues(settings: Settings, paused: boolean): Map<string, OscValue> {
  return new Map<string, OscValue>([
    ...LIVE_SETTINGS.map(([name]) => [settingAddress(name), settingValue(settings, name) as OscValue] as const),
    ["/bend/preset", settings.show.preset],
    ["/bend/language", settings.story.language],
    ["/bend/pause", paused],
  ]);
}

function* methods(settings: Settings, paused: boolean): Generator<QueryNode> {
  const values = currentValues(settings, paused);
  const languages = languagesOf(settings.story.lines);
  const choices: Record<string, string[] | undefined> = {
    "/bend/language": languages,
    "/bend/set/story/language": languages,
    "/bend/set/story/second_language": ["", ...languages],
  };
  for (const { address, args } of INPUTS) {
    const value = values.get(address);
    const offered = choices[address] ? [{ ...TEXT, enum: choices[address] }] : args;
    const method = describeMethod(address, offered, value === undefined ? ACCESS.write : ACCESS.both);
    yield value === undefined ? method : { ...method, VALUE: [value] };
  }
  for (const [name, { args }] of Object.entries(OSC_OUTPUTS)) {
    const schemas = args.map(
      (arg) => OUTPUT_ARGUMENTS[`${name} ${arg}`] ?? OUTPUT_ARGUMENTS[arg] ?? { type: "number" as const },
    );
    yield describeMethod(`/bend/out/${name}`, schemas, ACCESS.read);
    if (name === MIXED_OUTPUT)
      yield* args.map((arg, i) => describeMethod(`/bend/out/${name}/${arg}`, [schemas[i]], ACCESS.read));
  }
}

/** Every address and every group above one, by path. Each group holds its members. */
export function addressSpace(settings: Settings, paused: boolean): Map<string, QueryNode> {
  const nodes = new Map<string, QueryNode>([["/", { FULL_PATH: "/", ACCESS: ACCESS.none }]]);
  function add(node: QueryNode): QueryNode {
    const slash = node.FULL_PATH.lastIndexOf("/");
    const parentPath = node.FULL_PATH.slice(0, slash) || "/";
    const parent = nodes.get(parentPath) ?? add({ FULL_PATH: parentPath, ACCESS: ACCESS.none });
    (parent.CONTENTS ??= {})[node.FULL_PATH.slice(slash + 1)] = node;
    nodes.set(node.FULL_PATH, node);
    return node;
  }
  for (const method of methods(settings, paused)) add(method);
  return nodes;
}
