import type { OscMapping } from "../../../../config/controller-schemas.ts";
import { isButtonRelease, toNumber } from "../../../../renderer/core/commands/osc-arguments.ts";
import { flipAxes } from "../flip-axes.ts";
import type { OscMessage } from "./packet.ts";

function mapValues(args: unknown[], mapping: OscMapping): unknown[] {
  const { range, onto } = mapping;
  const values = args.map((arg) => (toNumber(arg) - range[0]) / (range[1] - range[0]));
  if (values.length === 1 && (mapping.flip_x || mapping.flip_y)) values[0] = 1 - values[0];
  else if (values.length >= 2 && !Number.isNaN(values[0] + values[1]))
    values.splice(0, 2, ...flipAxes([values[0], values[1]], mapping));
  return values.map((value, i) => (Number.isNaN(value) ? args[i] : onto[0] + value * (onto[1] - onto[0])));
}

/** Converts a controller's message by an `osc.map` entry. Returns undefined for the release of a button. */
export function applyMapping({ args }: OscMessage, mapping: OscMapping): OscMessage | undefined {
  const { to: address, send } = mapping;
  if (send) return isButtonRelease(args[0]) ? undefined : { address, args: send };
  // A finger's id is no part of its position.
  const kept = ["/bend/finger", "/bend/tool"].includes(address) ? 1 : 0;
  return { address, args: [...args.slice(0, kept), ...mapValues(args.slice(kept), mapping)] };
}
