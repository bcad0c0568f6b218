import { createServer, type RequestListener, type Server } from "node:http";
import type { Hono } from "hono";
import { keepListening } from "#app/system/network/keep-listening.ts";
import type { Services } from "#app/system/services.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import { listeningHost } from "#config/loopback.ts";
import type { Settings } from "#config/settings.ts";

const MAX_CONNECTIONS = 128;
/** Time to answer the request that changed the console's own settings. */
const DISCONNECT_DELAY_MS = 200;

type LoadRoutes = () => Promise<Hono[]>;

/**
 * Serves the staff console, and restarts it whenever its settings change. Its routes are loaded at the first request,
 * so that the show starts sooner.
 */
export function serveConsole(services: Services, loadRoutes: LoadRoutes): void {
  let routes: Promise<Hono[]> | undefined;
  restartOnChange(
    services.settings,
    (current) => current.console,
    (wanted) => startServer(services, wanted, () => (routes ??= loadRoutes())),
  );
}

/** Returns a function that stops it. */
function startServer(services: Services, wanted: Settings["console"], loadRoutes: LoadRoutes): () => void {
  const settings = { ...wanted, host: listeningHost(wanted) };
  if (settings.port === 0) return () => {};
  const load = async (): Promise<RequestListener> =>
    (await import("./request-listener.ts")).requestListener(settings, services.clock, await loadRoutes());
  let listener: Promise<RequestListener> | undefined;
  let server: Server | undefined;
  const stop = keepListening(services, `The console's port ${settings.port}`, () => {
    server = createServer(
      (request, response) => void (listener ??= load()).then((answer) => answer(request, response)),
    );
    return Object.assign(server.listen(settings.port, settings.host), { maxConnections: MAX_CONNECTIONS });
  });
  return () => {
    stop();
    services.clock.after(DISCONNECT_DELAY_MS, () => server?.closeAllConnections());
  };
}
