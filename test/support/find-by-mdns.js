// Run in an empty network namespace. Starts OSCQuery on the second of two networks, and prints what a controller finds.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import { Bonjour } from "bonjour-service";
import { Problems } from "#app/system/health/problems.ts";
import { NetworkInputs } from "#app/control/input/network-inputs.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { SYSTEM_CLOCK as clock } from "#app/system/time/clock.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { settingsWith } from "./settings.js";

const network = (n) => [
  `link add near${n} type veth peer name far${n}`,
  `address add 10.0.${n}.1/24 dev near${n}`,
  `link set near${n} up`,
  `link set far${n} up`,
];
const commands = ["link set lo up", ...network(1), ...network(2), "route add default dev near1"];
execFileSync("ip", ["-batch", "-"], { input: commands.join("\n") });

const settings = new SettingsStore(settingsWith({ "osc.host": "10.0.2.1", "osc.query_port": 9010 }));
const problems = new Problems(clock, console.error);
new NetworkInputs({ clock, problems, settings }, () => {}, new TrafficLog(console.error));

const [{ host, port, addresses, referer }] = await once(new Bonjour().find({ type: "oscjson" }), "up");
const [response] = await once(get(`http://10.0.2.1:${port}/?HOST_INFO`, { headers: { host } }), "response");
console.log(JSON.stringify({ host, addresses, from: referer.address, hostInfo: await json(response) }));
process.exit();
