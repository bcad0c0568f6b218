import type { Server } from "node:http";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { isLoopback, Refusal } from "../../config/change.ts";
import { BUILT } from "../displays/pages.ts";
import { keepListening } from "../health/listen.ts";
import type { Installation } from "../installation.ts";
import { controlling } from "./controlling.ts";
import { passwordOnly, sameSiteOnly, smallBodiesOnly } from "./guards.ts";
import { recalling } from "./recalling.ts";
import { watching } from "./watching.ts";

const MOST_CONNECTIONS = 128;
const SELF = ["'self'"];

/** Returns how to stop. */
export function serveConsole(show: Installation): () => void {
  const wanted = show.conductor.settings.console;
  const settings = { ...wanted, host: wanted.password || isLoopback(wanted.host) ? wanted.host : "127.0.0.1" };
  if (settings.port === 0) return () => {};
  const root = join(BUILT, "pages");
  const routes = new Hono()
    .use(
      secureHeaders({
        strictTransportSecurity: false,
        referrerPolicy: "same-origin",
        contentSecurityPolicy: { defaultSrc: SELF, imgSrc: [...SELF, "blob:", "data:"], frameAncestors: ["'none'"] },
      }),
    )
    .use(sameSiteOnly(settings), passwordOnly(settings.password), smallBodiesOnly)
    .get("/assets/*", serveStatic({ root }))
    .use((context, next) => {
      context.header("Cache-Control", "no-store");
      return next();
    })
    .get("/", serveStatic({ root, path: "console.html" }))
    .route("/", watching(show))
    .route("/", controlling(show))
    .route("/", recalling(show))
    .onError((error, context) => {
      if (error instanceof SyntaxError) return context.text("The request's body must be JSON.", 400);
      return context.text(error.message, error instanceof Refusal ? 400 : 500);
    });
  let server: Server | undefined;
  const stop = keepListening(`The console's port ${settings.port}`, show.problems, () => {
    server = serve({
      fetch: routes.fetch,
      port: settings.port,
      hostname: settings.host,
      overrideGlobalObjects: false,
    }) as Server;
    return Object.assign(server, { maxConnections: MOST_CONNECTIONS });
  });
  return () => {
    stop();
    server?.closeAllConnections();
  };
}
