import { LOOK_NAMES } from "#config/look-colours.ts";
import { version } from "../../../package.json";
import type { MqttConnection } from "./mqtt-connection.ts";

/** Home Assistant refuses a longer state. */
const MAX_STATE_LENGTH = 255;

/** The entities, each of which reads the status or sends a command. */
function components(prefix: string): Record<string, object> {
  const reads = (expression: string): object => ({
    state_topic: `${prefix}/status`,
    value_template: `{{ ${expression} }}`,
  });
  const readsFlag = (condition: string): object => reads(`'ON' if ${condition} else 'OFF'`);
  const sends = (name: string): object => ({ command_topic: `${prefix}/command/${name}` });
  const button = (name: string, command: string): object => ({
    platform: "button",
    name,
    ...sends(command),
    payload_press: "1",
  });
  const number = (name: string, expression: string): object => ({
    platform: "sensor",
    name,
    ...reads(expression),
    state_class: "measurement",
  });
  return {
    problem: { platform: "binary_sensor", device_class: "problem", ...readsFlag("value_json.state != 'ok'") },
    problems: {
      platform: "sensor",
      name: "Problems",
      ...reads(`(value_json.problems | join(' '))[:${MAX_STATE_LENGTH}] or 'No problems'`),
    },
    open: { platform: "binary_sensor", name: "Open", ...readsFlag("value_json.open") },
    fps: { ...number("Frame rate", "value_json.fps | round"), unit_of_measurement: "Hz" },
    years: number("River years", "value_json.years | round"),
    sinuosity: number("Sinuosity", "value_json.sinuosity | round(2)"),
    cutoffs: number("Cutoffs", "value_json.cutoffs"),
    preset: {
      platform: "select",
      name: "Look",
      options: LOOK_NAMES,
      ...reads("value_json.look"),
      ...sends("preset"),
    },
    pause: {
      platform: "switch",
      name: "Pause",
      ...reads("'1' if value_json.paused else '0'"),
      ...sends("pause"),
      payload_on: "1",
      payload_off: "0",
    },
    new: button("New river", "new"),
    flood: button("Flood", "flood"),
    replay: button("Replay", "replay"),
  };
}

/** Announces the show by Home Assistant's device discovery: at each connection, and whenever Home Assistant starts. */
export function announceToHomeAssistant(connection: MqttConnection, prefix: string, name: string): void {
  const id = prefix.replaceAll("/", "_");
  const config = JSON.stringify({
    device: { identifiers: [id], name, model: "The Bend", sw_version: version },
    origin: { name: "The Bend", sw_version: version },
    availability_topic: `${prefix}/online`,
    payload_available: "true",
    payload_not_available: "false",
    components: Object.fromEntries(
      Object.entries(components(prefix)).map(([key, component]) => [key, { ...component, unique_id: `${id}_${key}` }]),
    ),
  });
  const announce = (): void => connection.publish(`homeassistant/device/${id}/config`, config, { retain: true });
  connection.on("connected", announce);
  const onStatus = (payload: Buffer): unknown => payload.toString() === "online" && announce();
  // A broker with no Home Assistant has no reason to allow this.
  connection.subscribe("homeassistant/status", onStatus, { isOptional: true });
}
