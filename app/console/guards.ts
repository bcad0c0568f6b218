import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { getConnInfo } from "@hono/node-server/conninfo";
import type { MiddlewareHandler } from "hono";
import { auth } from "hono/utils/basic-auth";
import { isLoopback } from "../../config/change.ts";
import type { Settings } from "../../config/settings.ts";
import { Allowance } from "../../renderer/show/allowance.ts";

/** Wrong passwords from one address: a second, and at once. */
const GUESSES = [0.1, 5] as const;
const MOST_GUESSERS = 1000;
const LARGEST_BODY = 16_384;

/** Refuses what another web page asks, whether under its own name or under one pointed at this machine. */
export function sameSiteOnly({ host, names }: Settings["console"]): MiddlewareHandler {
  const own = isLoopback(host) ? [] : [hostname(), `${hostname()}.local`];
  const known = new Set(["localhost", ...own, ...names].map((name) => name.toLowerCase()));
  return async (context, next) => {
    const url = new URL(context.req.url);
    const address = url.hostname.replaceAll(/[[\]]/g, "");
    if (!known.has(address) && !(isIP(address) && (isLoopback(address) || !isLoopback(host))))
      return context.text(
        "The console does not go by that name. Use its address, or add the name to console.names.",
        403,
      );
    const [origin, site = "none"] = [context.req.header("Origin"), context.req.header("Sec-Fetch-Site")];
    const foreign = (origin && URL.parse(origin)?.host !== url.host) || !["none", "same-origin"].includes(site);
    // A link to the front page does no harm.
    if (foreign && !(context.req.method === "GET" && url.pathname === "/"))
      return context.text("Other sites may not use the console.", 403);
    return next();
  };
}

export const smallBodiesOnly: MiddlewareHandler = async (context, next) => {
  const length = context.req.header("Transfer-Encoding") ? Infinity : Number(context.req.header("Content-Length") ?? 0);
  return length <= LARGEST_BODY
    ? next()
    : context.text(`A body must state its length, of at most ${LARGEST_BODY} bytes.`, 413);
};

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** HTTP Basic, which browsers and Prometheus both speak. An address out of guesses is not told whether it was right. */
export function passwordOnly(password: string): MiddlewareHandler {
  const guessers = new Map<string, Allowance>();
  return async (context, next) => {
    if (!password) return next();
    const [given, address = ""] = [auth(context.req.raw)?.password, getConnInfo(context).remote.address];
    const guesses = guessers.get(address) ?? new Allowance(...GUESSES);
    if (!guesses.has(performance.now()))
      return context.text("Too many wrong passwords. Wait ten seconds.", 429, { "Retry-After": "10" });
    if (given !== undefined && timingSafeEqual(digest(given), digest(password))) return next();
    if (given !== undefined) {
      guesses.take(performance.now());
      guessers.set(address, guesses);
      if (guessers.size > MOST_GUESSERS) guessers.delete(guessers.keys().next().value!);
    }
    return context.text("The console needs its password.", 401, {
      "WWW-Authenticate": 'Basic realm="The Bend", charset="UTF-8"',
    });
  };
}
