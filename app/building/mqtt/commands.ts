import { AXIS_PAIRING_MS, OscInput } from "#app/control/input/osc/osc-input.ts";
import { MAX_ADDRESS_BYTES, type OscMessage } from "#app/control/input/osc/packet.ts";
import { PacketLimiter } from "#app/control/input/packet-limiter.ts";
import type { TrafficLog } from "#app/control/input/traffic-log.ts";
import type { Services } from "#app/system/services.ts";
import { DEFAULTS } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import type { SubmitCommand } from "#core/commands/commands.ts";
import type { MqttConnection } from "./mqtt-connection.ts";

export const MAX_COMMAND_BYTES = 1024;
/** A broker does not say who published a message, so all of them share one sender's limits. */
const SENDER = { address: "MQTT", port: 0 };
/** A setting's value and a scene's name may hold spaces, so their payloads are not split into words. */
const TAKES_ONE_TEXT = /^set\/|^(save-|delete-)?scene$/;

export interface MqttCommandDependencies extends Services {
  submit: SubmitCommand;
  traffic: TrafficLog;
}

/** A number, true, false or a JSON list is taken as that. Anything else is text. */
function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Reads a message to `PREFIX/command/NAME` as one to the OSC address `/bend/NAME`. */
export function readCommand(name: string, payload: Buffer): OscMessage | UserError {
  if (payload.length > MAX_COMMAND_BYTES) return new UserError(`the payload is over ${MAX_COMMAND_BYTES} bytes`);
  if (name.length > MAX_ADDRESS_BYTES) return new UserError(`the topic is over ${MAX_ADDRESS_BYTES} bytes`);
  const address = `/bend/${name}`;
  const text = payload.toString().trim();
  const json = parseValue(text);
  // Clearing a retained command sends an empty payload, which arrives looking like any other.
  if (text === "" || json === null) return new UserError("an empty payload is no command: send 1 to press a button");
  if (Array.isArray(json)) return { address, args: json };
  if (text.startsWith("{")) return new UserError('the payload must be values, as in "0.4 0.6", or a JSON list');
  if (TAKES_ONE_TEXT.test(name)) return { address, args: [typeof json === "string" ? json : text] };
  return { address, args: text.split(/[\s,]+/).map(parseValue) };
}

/** Takes OSC's commands from a broker. Returns a function that stops it. */
export function subscribeToCommands(
  { clock, submit, traffic }: MqttCommandDependencies,
  connection: MqttConnection,
  prefix: string,
): () => void {
  const start = `${prefix}/command/`;
  const input = new OscInput(DEFAULTS.osc, submit);
  const limiter = new PacketLimiter([], traffic, (sender) => input.createReceiver(sender));
  connection.subscribe(`${start}#`, (payload, topic, retained) => {
    // A retained command would be obeyed again at every connection.
    if (retained) traffic.onDropped(SENDER.address, "a retained command is ignored", clock.elapsed());
    else limiter.onPacket(payload, SENDER, clock.elapsed(), () => [readCommand(topic.slice(start.length), payload)]);
  });
  return clock.every(AXIS_PAIRING_MS, () => input.update(clock.elapsed()));
}
