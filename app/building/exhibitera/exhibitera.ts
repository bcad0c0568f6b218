import * as z from "zod";
import type { TrafficLog } from "#app/control/input/traffic-log.ts";
import { withoutAngleBrackets } from "#app/system/network/angle-brackets.ts";
import { type HttpDependencies, httpRequest } from "#app/system/network/http-request.ts";
import { describeNetworkError, PeerError } from "#app/system/network/network-error.ts";
import { parseJson } from "#app/system/network/parse-json.ts";
import { poll } from "#app/system/supervisor/poll.ts";
import type { RemoteOverride } from "#app/wall/schedule/remote-override.ts";
import { quoted } from "#config/user-error.ts";
import type { SubmitCommand } from "#core/commands/commands.ts";
import type { Actor } from "#core/events/actor.ts";
import type { Status } from "#core/messages/console-api.ts";

const PING_INTERVAL_MS = 5000;
/** The hub shows a component as active while someone has touched it this recently. */
const IN_USE_MS = 10_000;
const HUB_ACTOR: Actor = { source: "osc", id: "exhibitera" };
/** Whether each command opens the show. The hub's buttons send the first two, and its schedule the others. */
const OPENS = new Map<unknown, boolean>([
  ["wake_display", true],
  ["sleep_display", false],
  ["power_on", true],
  ["power_off", false],
]);

const pingReply = z.object({ success: z.literal(true), commands: z.array(z.unknown()).default([]) });

interface ExhibiteraDependencies extends HttpDependencies {
  status(): Status;
  hours: RemoteOverride;
  submit: SubmitCommand;
  traffic: TrafficLog;
}

interface Hub {
  url: string;
  /** This show's UUID and name in the hub's list. */
  id: string;
  name: string;
}

/** The hub's page writes names and notifications as HTML. */
function pingBody(dependencies: ExhibiteraDependencies, { id, name }: Hub): object {
  const { problems, healthy, last_touch } = dependencies.status();
  const notifications = problems.map((problem, i) => {
    const uuid = `${id}-${i}`;
    return [uuid, { uuid, message: withoutAngleBrackets(problem), type: healthy ? "warning" : "error" }];
  });
  return {
    uuid: id,
    id: withoutAngleBrackets(name),
    current_interaction: last_touch !== null && dependencies.clock.now() - Date.parse(last_touch) < IN_USE_MS,
    notifications: Object.fromEntries(notifications),
    permissions: { refresh: true, sleep: true, restart: false, shutdown: false },
  };
}

function applyCommands({ clock, hours, submit, log, traffic }: ExhibiteraDependencies, commands: unknown[]): void {
  const drop = (reason: string): void => traffic.onDropped("Exhibitera", reason, clock.elapsed());
  for (const command of commands)
    if (!OPENS.has(command) && command !== "refresh_page") drop(`the show has no command ${quoted(command)}`);
  const power = commands.findLast((command) => OPENS.has(command));
  if (power) {
    log(`The Exhibitera hub sent ${quoted(power)}.`);
    hours.set(OPENS.get(power));
  }
  try {
    if (commands.includes("refresh_page")) submit({ type: "new" }, HUB_ACTOR);
  } catch (error) {
    drop((error as Error).message);
  }
}

/** Reports to an Exhibitera hub by its Core API, and obeys its commands. Returns a function that stops it. */
export function reportToHub(dependencies: ExhibiteraDependencies, hub: Hub): () => void {
  const pingUrl = `${hub.url.replace(/\/+$/, "")}/core/ping`;
  return poll(dependencies, PING_INTERVAL_MS, {
    key: "exhibitera",
    backOff: { firstMs: PING_INTERVAL_MS, maxMs: 30_000 },
    describeFailure: (error) =>
      `The Exhibitera hub cannot be reached: ${describeNetworkError(error)}. Check exhibitera.url. It will be tried again.`,
    async attempt() {
      const reply = parseJson(pingReply, await httpRequest(dependencies, pingUrl, pingBody(dependencies, hub)));
      if (!reply) throw new PeerError("its answer was not that of an Exhibitera 6 hub");
      applyCommands(dependencies, reply.commands);
    },
  });
}
