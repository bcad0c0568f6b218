import * as z from "zod";

// Schemas for the basic types of setting. Each error message completes the sentence "… must be".

export function between(min: number, max: number): z.ZodNumber {
  const error = `a number from ${min} to ${max}`;
  return z.number({ error }).min(min, { error }).max(max, { error });
}

export function whole(min: number, max: number): z.ZodNumber {
  const error = `a whole number from ${min} to ${max}`;
  return z.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

export const fraction = between(0, 1);
export const port = whole(1, 65_535);
/** A port to listen on, where 0 means none. */
export const portOrOff = whole(0, 65_535);
export const flag = z.boolean({ error: "true or false" });

const lowerCased = (value: unknown): unknown => (typeof value === "string" ? value.trim().toLowerCase() : value);

export function oneOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  return z.preprocess(lowerCased, z.enum(names, { error: `one of ${names.map((name) => `"${name}"`).join(", ")}` }));
}

/** "auto", "on" or "off". True and false also mean on and off. */
export const autoOnOff = z.preprocess(
  (value) => (typeof value === "boolean" ? ["off", "on"][Number(value)] : value),
  oneOf(["auto", "on", "off"]),
);

export function text(maxLength: number): z.ZodType<string> {
  const error = `text of at most ${maxLength} characters`;
  return z.preprocess(
    (value) => (typeof value === "number" ? String(value) : value),
    z.string({ error }).max(maxLength, { error }),
  );
}

/** An address is refused here, since an error about a missing file would repeat any password in it. */
export const filePath = text(1000).refine((path) => !/\w{2}:\/\//.test(path), "the path of a file, not an address");

const colourError = 'a colour in quotes, such as "#2c4a6e"';
export const colour = z.preprocess(
  (value) =>
    typeof value === "string"
      ? value
          .trim()
          .toLowerCase()
          .replace(/^#?/, "#")
          .replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3")
      : value,
  z.string({ error: colourError }).regex(/^#[0-9a-f]{6}$/, colourError),
);

export const host = z.preprocess(
  (value) => (lowerCased(value) === "localhost" ? "127.0.0.1" : value),
  z.union([z.ipv4(), z.ipv6()], {
    error: 'an address of this machine, such as "127.0.0.1", or "0.0.0.0" for all of them',
  }),
);

export const MAX_ASPECT = 12;

/** Width over height, from a ratio as people write it: 16:9, 16/9, 1920x1080 or 1.78. */
function parseRatio(value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (lowerCased(value) === "auto") return "auto";
  const [width, height = "1", ...rest] = value.replaceAll(",", ".").split(/[:/x×]/i);
  return rest.length > 0 ? value : Number(width) / Number(height);
}

const aspectError = `"auto", or a ratio in quotes such as "16:9", between 1:${MAX_ASPECT} and ${MAX_ASPECT}:1`;
export const aspect = z.preprocess(
  parseRatio,
  z.union(
    [
      z.literal("auto"),
      z
        .number()
        .min(1 / MAX_ASPECT, aspectError)
        .max(MAX_ASPECT, aspectError),
    ],
    { error: aspectError },
  ),
);

export const MAX_LIST_LENGTH = 256;

/** A list. A single item is accepted as a list of one, and text with commas is split. */
export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const toArray = (value: unknown): unknown[] => {
    if (Array.isArray(value)) return value;
    if (typeof value !== "string") return [value];
    return value
      .split(",")
      .map((part) => part.trim())
      .filter(Boolean);
  };
  return z.preprocess(toArray, z.array(item).max(MAX_LIST_LENGTH, `a list of at most ${MAX_LIST_LENGTH}`));
}

/** The spelling of a name that the code uses: lower case, with underscores. */
export function canonicalName(name: string): string {
  return name.trim().toLowerCase().replaceAll(/[- ]/g, "_");
}

/** Accepts a table's keys in any letter case, and with hyphens or spaces for underscores. */
export function withCanonicalKeys<Table>(schema: z.ZodType<Table>): z.ZodType<Table> {
  const canonicalKeys = (value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).map(([key, entry]) => [canonicalName(key), entry]))
      : value;
  return z.preprocess(canonicalKeys, schema);
}

/** A TOML table with these keys and no others. */
export function table<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return withCanonicalKeys(z.strictObject(shape, { error: `a table with the keys ${Object.keys(shape).join(", ")}` }));
}

const bandError = "[top, bottom], from 0 to 1 down the screen and at least 0.06 apart";
export const band = z
  .tuple([between(0, 1), between(0, 1)], { error: bandError })
  .refine(([top, bottom]) => bottom - top >= 0.06, bandError) as z.ZodType<[number, number]>;

/** The sides of a screen, in the order of quarter turns clockwise from the bottom. */
export const SIDES = ["bottom", "left", "top", "right"] as const;

export function urlOrEmpty(protocol: RegExp, example: string, maxLength = 2000): z.ZodType<string> {
  const error = `an address such as "${example}", or ""`;
  const isValid = (value: string): boolean => {
    const url = URL.parse(value);
    return value === "" || (url !== null && protocol.test(url.protocol) && url.hostname !== "");
  };
  return z.string({ error }).trim().max(maxLength, `at most ${maxLength} characters long`).refine(isValid, error);
}

export function webUrl(example: string, maxLength?: number): z.ZodType<string> {
  return urlOrEmpty(/^https?:$/, example, maxLength);
}
