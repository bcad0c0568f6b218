import * as z from "zod";

/** A mistake in a user's input. Its message is written for that user, and is shown without a stack trace. */
export class UserError extends Error {}

const MAX_QUOTED_LENGTH = 60;

/** Formats a value for a message: quoted, on one line, and cut short if it is long. */
export function quoted(value: unknown): string {
  const isNumber = typeof value === "number" || typeof value === "bigint";
  const text = isNumber ? String(value) : (JSON.stringify(value) ?? "nothing");
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
}

/** Describes the first issue in a Zod error. The value must have been parsed with `reportInput`. */
function userErrorFromZod(name: string, { issues: [issue] }: z.ZodError): UserError {
  const path = [name, ...issue.path.filter((key) => typeof key === "string")].filter(Boolean).join(".");
  const found = issue.code === "unrecognized_keys" ? `one with ${quoted(issue.keys[0])}` : quoted(issue.input);
  return new UserError(`${path || "this"} must be ${issue.message}, not ${found}`);
}

/** Parses a user's input, or throws a UserError that says what it should be. */
export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input, { reportInput: true });
  if (!result.success) throw userErrorFromZod("", result.error);
  return result.data;
}
