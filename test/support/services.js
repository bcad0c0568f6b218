import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished, vi } from "vitest";
import { Problems } from "#app/system/health/problems.ts";
import { SYSTEM_CLOCK } from "#app/system/time/clock.ts";

/** The real clock, but its timers end with the test, or at `stop`. */
export function testClock() {
  const cancels = new Set();
  let finished = false;
  function stop() {
    finished = true;
    for (const cancel of cancels) cancel();
  }
  onTestFinished(stop);
  const tracked = (name) => (ms, callback) => {
    const cancel = finished ? () => {} : SYSTEM_CLOCK[name](ms, callback);
    cancels.add(cancel);
    return cancel;
  };
  return { ...SYSTEM_CLOCK, stop, after: tracked("after"), every: tracked("every") };
}

/** Waits for a check to pass, for long enough on a busy machine. */
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });

export function servicesWith(clock = testClock()) {
  const logLines = [];
  const log = (line) => logLines.push(line);
  return { clock, log, logLines, problems: new Problems(clock, log) };
}

/** A web server that records its requests. Set `status`, `headers` and `reply` to change its answer. `status` can be a function of the body. */
export async function recordingServer() {
  const peer = { requests: [], status: 200, headers: {}, reply: "ok" };
  async function answer(request, response) {
    const body = Buffer.concat(await request.toArray()).toString();
    peer.requests.push({ method: request.method, url: request.url, headers: request.headers, body });
    response
      .writeHead(typeof peer.status === "function" ? peer.status(body) : peer.status, peer.headers)
      .end(peer.reply);
  }
  const server = createServer((request, response) => void answer(request, response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(peer, { server, url: `http://127.0.0.1:${server.address().port}` });
}

/** A `fetch` whose `settle` waits for the requests that are under way, for use with a fake clock. */
export function trackedFetch() {
  const pending = new Set();
  return {
    fetch(url, init) {
      const work = fetch(url, init).then(async (reply) => new Response(await reply.text(), reply));
      pending.add(work);
      return work.finally(() => pending.delete(work));
    },
    settle: async () => {
      await Promise.allSettled(pending);
      await new Promise(setImmediate);
    },
  };
}
