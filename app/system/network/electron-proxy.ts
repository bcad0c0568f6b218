import { isDeepStrictEqual } from "node:util";
import { type ClientRequest, session } from "electron";
import type { Credentials } from "./credentials.ts";
import type { HttpOptions } from "./http-request.ts";
import { PeerError } from "./network-error.ts";

let lastAnswer: { host: string; login: Credentials } | undefined;
let forgotten = Promise.resolve();

/** Gives the proxy its login when it asks, or fails the request. A site that asks is given nothing. */
export function answerProxy(request: ClientRequest, { proxyLogin }: HttpOptions, fail: (error: Error) => void): void {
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
export function forgetChangedLogin({ proxyLogin }: HttpOptions): Promise<void> {
  if (lastAnswer && !isDeepStrictEqual(lastAnswer.login, proxyLogin(lastAnswer.host))) {
    lastAnswer = undefined;
    forgotten = session.defaultSession.clearAuthCache();
  }
  return forgotten;
}
