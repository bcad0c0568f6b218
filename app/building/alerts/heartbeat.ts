import { type HttpDependencies, httpRequest } from "#app/system/network/http-request.ts";
import { describeNetworkError } from "#app/system/network/network-error.ts";
import { poll } from "#app/system/supervisor/poll.ts";
import { MINUTE_MS } from "#app/system/time/clock.ts";

const CHECK_INTERVAL_MS = 1000;

/** Requests an address once a minute while the show is healthy. Returns a function that stops it. */
export function startHeartbeat(dependencies: HttpDependencies, url: string, isHealthy: () => boolean): () => void {
  const { clock } = dependencies;
  let sentAt = -Infinity;
  let request: Promise<unknown> | undefined;
  return poll(dependencies, CHECK_INTERVAL_MS, {
    key: "heartbeat",
    backOff: { firstMs: 5000, maxMs: MINUTE_MS },
    describeFailure: (error) =>
      `The heartbeat cannot be sent to alerts.heartbeat: ${describeNetworkError(error)}. It will be tried again.`,
    async attempt() {
      if (clock.elapsed() - sentAt >= MINUTE_MS && isHealthy())
        request = httpRequest(dependencies, url).then(() => (sentAt = clock.elapsed()));
      // While nothing is sent, the last result stands, so that a failure is not taken to have ended.
      await request;
    },
  });
}
