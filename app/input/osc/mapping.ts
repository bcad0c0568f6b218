import type { Mapping } from "../../../config/controllers.ts";
import { turned } from "../turning.ts";
import type { Message } from "./packet.ts";
import { numberOf, released } from "./routes.ts";

/** A controller's own message in our terms. The release of a mapped button is nothing. */
export function mapped({ args }: Message, mapping: Mapping): Message | undefined {
  const { to: address, range, onto, send } = mapping;
  if (send) return released(args[0]) ? undefined : { address, args: send };
  const values = args.map((arg) => (numberOf(arg) - range[0]) / (range[1] - range[0]));
  if (values.length >= 2) values.splice(0, 2, ...turned([values[0], values[1]], mapping));
  else if (values.length === 1 && (mapping.flip_x || mapping.flip_y)) values[0] = 1 - values[0];
  return {
    address,
    args: values.map((value, i) => (Number.isNaN(value) ? args[i] : onto[0] + value * (onto[1] - onto[0]))),
  };
}
