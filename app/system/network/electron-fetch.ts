import { Readable } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { type ClientRequest, type IncomingMessage, net, session } from "electron";
import type { Credentials } from "./credentials.ts";
import type { HttpDependencies, HttpOptions } from "./http-request.ts";
import { PeerError } from "./network-error.ts";

/** A Response cannot have a body with these. */
const EMPTY_STATUSES = [204, 205, 304];

/**
 * Makes requests with the system's proxy and certificates. It does not use `net.fetch`, which can neither answer a
 * proxy nor say where a redirect leads.
 */
export const electronFetch: HttpDependencies["fetch"] = async (url, options) => {
  const { method, headers, body, redirect, signal } = options;
  await forgetChangedLogin(options);
  signal.throwIfAborted();
  const request = net.request({ url, method, headers, redirect, cache: "no-store", credentials: "omit" });
  signal.addEventListener("abort", () => request.abort());
  const reply = await new Promise<IncomingMessage | Response>((resolve, reject) => {
    answerProxy(request, options, reject);
    request.on("redirect", (status, _method, location) =>
      resolve(new Response(null, { status, headers: { location } })),
    );
    request.on("response", resolve).on("error", reject).end(body);
  });
  if (reply instanceof Response) return reply;
  const stream = Readable.toWeb(reply as unknown as Readable) as ReadableStream;
  return new Response(EMPTY_STATUSES.includes(reply.statusCode) ? null : stream, { status: reply.statusCode });
};

let lastAnswer: { host: string; login: Credentials } | undefined;
let forgotten = Promise.resolve();

/** Gives the proxy its login when it asks, or fails the request. A site that asks is given nothing. */
function answerProxy(request: ClientRequest, { proxyLogin }: HttpOptions, fail: (error: Error) => void): void {
  let hasAnswered = false;
  request.on("login", ({ isProxy, host }, answer) => {
    if (!isProxy) return answer();
    // Chromium asks again after each refusal, without end.
    if (hasAnswered) return fail(new PeerError("the proxy refused its user name or password"));
    const login = proxyLogin(host);
    if (!login) return fail(new PeerError("the proxy needs alerts.proxy_user and alerts.proxy_password"));
    hasAnswered = true;
    lastAnswer = { host, login };
    answer(login.username, login.password);
  });
}

/** Chromium repeats a login until the proxy asks again, which some never do. A corrected one would then not be tried. */
function forgetChangedLogin({ proxyLogin }: HttpOptions): Promise<void> {
  if (lastAnswer && !isDeepStrictEqual(lastAnswer.login, proxyLogin(lastAnswer.host))) {
    lastAnswer = undefined;
    forgotten = session.defaultSession.clearAuthCache();
  }
  return forgotten;
}
