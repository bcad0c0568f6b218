import { createHmac } from "node:crypto";
import { getConnInfo } from "@hono/node-server/conninfo";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { auth } from "hono/utils/basic-auth";
import type { Settings } from "#config/settings.ts";
import { LruMap } from "#core/basics/lru-map.ts";
import { TokenBucket } from "#core/basics/token-bucket.ts";
import { PAGE_HEADER } from "#core/messages/console-api.ts";
import { isSamePassword } from "#app/system/network/credentials.ts";
import type { Clock } from "#app/system/time/clock.ts";

/** Wrong passwords allowed from one address. */
const WRONG_PASSWORD_LIMIT = { perSecond: 0.1, burst: 5 };
const MAX_TRACKED_ADDRESSES = 1000;
/** All that `console.presenter_password` opens. */
const PRESENTER_PATHS = /^\/(presenter$|api\/presenter\/)/;
const PAGES = ["/", "/presenter", "/report"];
const MONITORING_PATHS = ["/healthz", "/metrics", "/api/status"];

/** With a presenter's password but none of its own, the console would be open to the very people who are to be kept out. */
export function lockedWithoutOwnPassword({ password, presenter_password }: Settings["console"]): MiddlewareHandler {
  const isLocked = presenter_password !== "" && password === "";
  return async (context, next) =>
    isLocked && !PRESENTER_PATHS.test(context.req.path) && !MONITORING_PATHS.includes(context.req.path)
      ? context.text(
          "The console is locked, since it has a presenter's password but none of its own. Write console.password in the settings file.",
          403,
        )
      : next();
}

/** What a browser keeps in place of the password. It outlasts a restart of the show, but not a change of password. */
const tokenOf = (password: string): string => createHmac("sha256", password).update("The Bend").digest("base64url");

/**
 * Takes HTTP Basic, which Prometheus and scripts send, or the cookie that a page is given for it. A browser is shown
 * `signInPage`, since an iPad's home-screen app has no prompt for HTTP Basic. An address over its limit is refused even
 * with the right password.
 */
export function passwordOnly(
  { password, presenter_password, port }: Settings["console"],
  clock: Clock,
  signInPage?: () => Promise<string>,
): MiddlewareHandler {
  const limitsByAddress = new LruMap<string, { limit: TokenBucket; lastWrong?: string }>(MAX_TRACKED_ADDRESSES);
  // A browser sends a cookie to every port, and one computer can run two shows.
  const cookieName = `the-bend-${port}`;
  return async (context, next) => {
    const { req } = context;
    const accepted = [password, PRESENTER_PATHS.test(req.path) ? presenter_password : ""].filter(Boolean).map(tokenOf);
    if (accepted.length === 0) return next();
    const address = getConnInfo(context).remote.address ?? "";
    const { limit, lastWrong } = limitsByAddress.get(address) ?? { limit: new TokenBucket(WRONG_PASSWORD_LIMIT) };
    if (!limit.has(clock.elapsed()))
      return context.text("Too many wrong passwords. Wait ten seconds.", 429, { "Retry-After": "10" });

    const typed = auth(req.raw)?.password;
    const given = [typed && tokenOf(typed), getCookie(context, cookieName)].filter((token) => token !== undefined);
    const right = given.find((token) => accepted.some((one) => isSamePassword(token, one)));
    const wrong = given.filter((token) => token !== right).join();
    // A page that is left open repeats the old password. That is not guessing, and must not lock its user out.
    if (wrong && wrong !== lastWrong) {
      limit.take(clock.elapsed());
      limitsByAddress.set(address, { limit, lastWrong: wrong });
    }
    const isFromPage = req.header(PAGE_HEADER) !== undefined;
    if (right) {
      await next();
      if (typed && isFromPage) setCookie(context, cookieName, right, { httpOnly: true, sameSite: "Lax" });
      return;
    }
    const wantsPage = PAGES.includes(req.path) && req.header("Accept")?.includes("text/html");
    if (signInPage && wantsPage) return context.html(await signInPage(), 401);
    // A page asks for the password itself. A challenge would put the browser's own prompt over it.
    if (!isFromPage) context.header("WWW-Authenticate", 'Basic realm="The Bend", charset="UTF-8"');
    return context.text("The console needs its password.", 401);
  };
}
