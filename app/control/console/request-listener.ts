import { readFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import type { Clock } from "#app/system/time/clock.ts";
import { DIST_FOLDER } from "#app/wall/pages/serve-pages.ts";
import type { Settings } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { onTimeOnly, sameSiteOnly, smallBodiesOnly } from "./guards.ts";
import { lockedWithoutOwnPassword, passwordOnly } from "./passwords.ts";

const SELF = ["'self'"];

/** Answers with the console's pages and the given routes, behind its guards. */
export function requestListener(settings: Settings["console"], clock: Clock, routes: Hono[]): RequestListener {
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
      passwordOnly(settings, clock, () => readFile(join(root, "sign-in.html"), "utf8")),
      onTimeOnly(clock),
      smallBodiesOnly,
    )
    .get("/", serveStatic({ root, path: "console.html" }))
    .get("/presenter", serveStatic({ root, path: "presenter.html" }))
    .onError((error, context) => {
      if (error instanceof SyntaxError) return context.text("The request's body must be JSON.", 400);
      return context.text(error.message, error instanceof UserError ? 400 : 500);
    });
  for (const group of routes) app.route("/", group);
  const listener = getRequestListener(app.fetch, { hostname: settings.host, overrideGlobalObjects: false });
  return (request, response) => void listener(request, response);
}
