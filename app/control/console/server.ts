import { readFile } from "node:fs/promises";
import type { Server } from "node:http";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { keepListening } from "#app/system/network/keep-listening.ts";
import type { Services } from "#app/system/services.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import { DIST_FOLDER } from "#app/wall/pages/serve-pages.ts";
import { listeningHost } from "#config/loopback.ts";
import type { Settings } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { onTimeOnly, sameSiteOnly, smallBodiesOnly } from "./guards.ts";
import { lockedWithoutOwnPassword, passwordOnly } from "./passwords.ts";

const MAX_CONNECTIONS = 128;
/** Time to answer the request that changed the console's own settings. */
const DISCONNECT_DELAY_MS = 200;
const SELF = ["'self'"];

/** Serves the staff console with the given routes, and restarts it whenever its settings change. */
export function serveConsole(services: Services, routes: Hono[]): void {
  restartOnChange(
    services.settings,
    (current) => current.console,
    (wanted) => startServer(services, wanted, routes),
  );
}

/** Returns a function that stops it. */
function startServer(services: Services, wanted: Settings["console"], routes: Hono[]): () => void {
  const settings = { ...wanted, host: listeningHost(wanted) };
  if (settings.port === 0) return () => {};
  const root = join(DIST_FOLDER, "pages");
  const app = new Hono()
    .use(
      secureHeaders({
        strictTransportSecurity: false,
        referrerPolicy: "same-origin",
        contentSecurityPolicy: { defaultSrc: SELF, imgSrc: [...SELF, "blob:", "data:"], frameAncestors: ["'none'"] },
      }),
    )
    .use(sameSiteOnly(settings))
    // These are the program's own files, which the sign-in page needs too.
    .get("/assets/*", serveStatic({ root }))
    .use((context, next) => {
      context.header("Cache-Control", "no-store");
      return next();
    })
    .use(
      lockedWithoutOwnPassword(settings),
      passwordOnly(settings, services.clock, () => readFile(join(root, "sign-in.html"), "utf8")),
      onTimeOnly(services.clock),
      smallBodiesOnly,
    )
    .get("/", serveStatic({ root, path: "console.html" }))
    .get("/presenter", serveStatic({ root, path: "presenter.html" }))
    .onError((error, context) => {
      if (error instanceof SyntaxError) return context.text("The request's body must be JSON.", 400);
      return context.text(error.message, error instanceof UserError ? 400 : 500);
    });
  for (const group of routes) app.route("/", group);
  let server: Server | undefined;
  const stop = keepListening(services, `The console's port ${settings.port}`, () => {
    server = serve({
      fetch: app.fetch,
      port: settings.port,
      hostname: settings.host,
      overrideGlobalObjects: false,
    }) as Server;
    return Object.assign(server, { maxConnections: MAX_CONNECTIONS });
  });
  return () => {
    stop();
    services.clock.after(DISCONNECT_DELAY_MS, () => server?.closeAllConnections());
  };
}
