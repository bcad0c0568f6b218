import type { ShowEvent } from "#core/events/events.ts";
import type { Status } from "#core/messages/console-api.ts";
import type { Clock } from "#app/system/time/clock.ts";
import type { MqttConnection } from "./mqtt-connection.ts";

const CHECK_INTERVAL_MS = 1000;
const STATUS_INTERVAL_MS = 5000;

/**
 * Keeps `online` and `status` up to date under a topic. The status goes at once when something that staff can see has
 * changed. Returns a function that stops it.
 */
export function publishStatus(
  { clock, status }: { clock: Clock; status: () => Status },
  connection: MqttConnection,
  topic: string,
): () => void {
  let last: { summary: string; at: number } | undefined;
  const update = (): void => {
    if (!connection.connected) return;
    const current = status();
    const { state, problems, open, paused, preset, language } = current;
    const summary = JSON.stringify([state, problems, open, paused, preset, language]);
    if (summary === last?.summary && clock.elapsed() - last.at < STATUS_INTERVAL_MS) return;
    last = { summary, at: clock.elapsed() };
    // This is repeated, because the will of an earlier connection can be published after this one has begun.
    connection.publish(`${topic}/online`, "true", { retain: true });
    connection.publish(`${topic}/status`, JSON.stringify(current), { retain: true });
  };
  connection.on("connected", () => {
    last = undefined;
    update();
  });
  return clock.every(CHECK_INTERVAL_MS, update);
}

/** An event as JSON. Its geometry in world units is left out, and its actor is named only by its source. */
export function eventPayload(event: ShowEvent): string {
  const source = "actor" in event ? event.actor.source : undefined;
  return JSON.stringify({ ...event, source, actor: undefined, at: undefined, loop: undefined });
}
