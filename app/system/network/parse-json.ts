import type * as z from "zod";

const MAX_JSON_BYTES = 65_536;

/** Reads a peer's message. Returns undefined for anything but JSON that fits the schema. */
export function parseJson<Value>(schema: z.ZodType<Value>, payload: Buffer | string): Value | undefined {
  try {
    return payload.length > MAX_JSON_BYTES ? undefined : schema.parse(JSON.parse(payload.toString()));
  } catch {
    return undefined;
  }
}
