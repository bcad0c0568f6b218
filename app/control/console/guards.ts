import { isIP } from "node:net";
import { hostname } from "node:os";
import { getConnInfo } from "@hono/node-server/conninfo";
import type { MiddlewareHandler } from "hono";
import { auth } from "hono/utils/basic-auth";
import { isLoopback } from "#config/loopback.ts";
import type { Settings } from "#config/settings.ts";
import { LruMap } from "#core/basics/lru-map.ts";
import { TokenBucket } from "#core/basics/token-bucket.ts";
import { DEADLINE_HEADER, MAX_RIVER_FILE_BYTES, PAGE_HEADER, TIME_HEADER } from "#core/messages/console-api.ts";
import { isSamePassword } from "#app/system/network/credentials.ts";
import type { Clock } from "#app/system/time/clock.ts";

/** Wrong passwords allowed from one address. */
const WRONG_PASSWORD_LIMIT = { perSecond: 0.1, burst: 5 };
const MAX_TRACKED_ADDRESSES = 1000;
const MAX_BODY_BYTES = 16_384;
/** All that `console.presenter_password` opens. */
const PRESENTER_PATHS = /^\/(presenter$|api\/presenter\/|assets\/)/;
const MONITORING_PATHS = ["/healthz", "/metrics", "/api/status"];
/** The one route whose body is a file. */
export const UPLOAD_PATH = "/api/river/uploads";

/**
 * Rejects requests from other sites' pages, including those that point their own host name at this machine (DNS
 * rebinding).
 */
export function sameSiteOnly({ host, names }: Settings["console"]): MiddlewareHandler {
  const own = isLoopback(host) ? [] : [hostname(), `${hostname()}.local`];
  const known = new Set(["localhost", ...own, ...names].map((name) => name.toLowerCase()));
  return async (context, next) => {
    const url = new URL(context.req.url);
    const address = url.hostname.replaceAll(/[[\]]/g, "");
    if (!known.has(address) && !(isIP(address) && (isLoopback(address) || !isLoopback(host))))
      return context.text(
        "The console does not accept that host name. Use its IP address, or add the name to console.names.",
        403,
      );
    const origin = context.req.header("Origin");
    const site = context.req.header("Sec-Fetch-Site") ?? "none";
    const isCrossSite = (origin && URL.parse(origin)?.host !== url.host) || !["none", "same-origin"].includes(site);
    // A link to a page does no harm.
    if (isCrossSite && !(context.req.method === "GET" && ["/", "/presenter"].includes(url.pathname)))
      return context.text("Other sites may not use the console.", 403);
    return next();
  };
}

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

/** Refuses a request that waited while the show was frozen. Each answer has the time, which pages set their deadlines by. */
export function onTimeOnly(clock: Clock): MiddlewareHandler {
  return async (context, next) => {
    if (clock.elapsed() > Number(context.req.header(DEADLINE_HEADER) ?? Infinity))
      return context.text("The show was frozen, so nothing was changed.", 503);
    await next();
    return context.header(TIME_HEADER, clock.elapsed().toFixed(0));
  };
}

export const smallBodiesOnly: MiddlewareHandler = async (context, next) => {
  const length = context.req.header("Transfer-Encoding") ? Infinity : Number(context.req.header("Content-Length") ?? 0);
  const limit = context.req.path === UPLOAD_PATH ? MAX_RIVER_FILE_BYTES : MAX_BODY_BYTES;
  return length <= limit ? next() : context.text(`A body must state its length, of at most ${limit} bytes.`, 413);
};

/**
 * Uses HTTP Basic, which browsers and Prometheus both support. An address over its limit is refused even with the
 * right password.
 */
export function passwordOnly({ password, presenter_password }: Settings["console"], clock: Clock): MiddlewareHandler {
  const limitsByAddress = new LruMap<string, { limit: TokenBucket; lastWrong?: string }>(MAX_TRACKED_ADDRESSES);
  return async (context, next) => {
    const accepted = [password, PRESENTER_PATHS.test(context.req.path) ? presenter_password : ""].filter(Boolean);
    if (accepted.length === 0) return next();
    const givenPassword = auth(context.req.raw)?.password;
    const address = getConnInfo(context).remote.address ?? "";
    const { limit, lastWrong } = limitsByAddress.get(address) ?? { limit: new TokenBucket(WRONG_PASSWORD_LIMIT) };
    if (!limit.has(clock.elapsed()))
      return context.text("Too many wrong passwords. Wait ten seconds.", 429, { "Retry-After": "10" });
    if (givenPassword !== undefined && accepted.some((one) => isSamePassword(givenPassword, one))) return next();
    // A page that is left open repeats the old password. That is not guessing, and must not lock its user out.
    if (givenPassword !== undefined && givenPassword !== lastWrong) {
      limit.take(clock.elapsed());
      limitsByAddress.set(address, { limit, lastWrong: givenPassword });
    }
    // The console's page asks for the password itself. A challenge would put the browser's own prompt over it.
    if (!context.req.header(PAGE_HEADER)) context.header("WWW-Authenticate", 'Basic realm="The Bend", charset="UTF-8"');
    return context.text("The console needs its password.", 401);
  };
}
