import { isIP } from "node:net";
import { hostname } from "node:os";
import type { MiddlewareHandler } from "hono";
import { isLoopback } from "#config/loopback.ts";
import type { Settings } from "#config/settings.ts";
import { DEADLINE_HEADER, MAX_RIVER_FILE_BYTES, TIME_HEADER } from "#core/messages/console-api.ts";
import type { Clock } from "#app/system/time/clock.ts";

const MAX_BODY_BYTES = 16_384;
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
