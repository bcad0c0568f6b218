import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { keepListening } from "../health/listen.ts";
import type { Problems } from "../health/problems.ts";

const LOCAL_NAMES = new Set(["localhost", "127.0.0.1", "[::1]"]);

export interface Watched {
  status(): object;
  screenshot(): Promise<Buffer>;
}

export function serveConsole(port: number, problems: Problems, show: Watched): void {
  if (port === 0) return;
  const routes = new Hono()
    .use(async (context, next) => {
      // A web page whose name was pointed at this machine must not read the show.
      if (!LOCAL_NAMES.has(new URL(context.req.url).hostname))
        return context.text("Ask for this page as localhost.", 403);
      context.header("Cache-Control", "no-store");
      return next();
    })
    .get("/api/status", (context) => context.json(show.status()))
    .get("/api/screenshot.png", async (context) =>
      context.body(new Uint8Array(await show.screenshot()), 200, { "Content-Type": "image/png" }),
    );
  keepListening(`The console's port ${port}`, problems, () =>
    serve({ fetch: routes.fetch, port, hostname: "127.0.0.1", overrideGlobalObjects: false }),
  );
}
