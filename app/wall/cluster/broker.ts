import { createServer, isIPv6, type Socket } from "node:net";
import type { Aedes, AuthenticateError } from "aedes";
import { isSamePassword } from "#app/system/network/credentials.ts";
import { keepListening } from "#app/system/network/keep-listening.ts";
import type { Services } from "#app/system/services.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import { listeningHost } from "#config/loopback.ts";
import type { Settings } from "#config/settings.ts";
import { MAX_FOLLOWERS } from "./follower-list.ts";

/** A client that falls this far behind is disconnected. It then joins again, as a late follower does. */
export const MAX_UNSENT_BYTES = 2 ** 22;
const MAX_BYTES_BEFORE_LOGIN = 16_384;
const LOGIN_DEADLINE_MS = 5000;
/** MQTT 3.1.1's return code. */
const BAD_PASSWORD = 4;

type BrokerSettings = Pick<Settings["cluster"], "host" | "port" | "password">;

/** How a show on the same computer reaches the leader's own broker. */
export function ownBrokerUrl(settings: BrokerSettings): string {
  const listening = listeningHost(settings);
  const host = listening === "0.0.0.0" ? "127.0.0.1" : listening === "::" ? "::1" : listening;
  const login = `the-bend:${encodeURIComponent(settings.password)}`;
  return `mqtt://${login}@${isIPv6(host) ? `[${host}]` : host}:${settings.port}`;
}

async function createBroker(password: string): Promise<Aedes> {
  const { Aedes } = await import("aedes");
  return Aedes.createBroker({
    connectTimeout: LOGIN_DEADLINE_MS,
    authenticate(_client, _user, given, done) {
      if (!password || isSamePassword(given?.toString() ?? "", password)) return done(null, true);
      done(Object.assign(new Error("wrong password"), { returnCode: BAD_PASSWORD }) as AuthenticateError, false);
    },
    authorizeForward({ conn }, packet) {
      if (conn.writableLength < MAX_UNSENT_BYTES) return packet;
      conn.destroy();
      return null;
    },
  });
}

/** Returns a function that stops it. */
export function startBroker(services: Services, settings: BrokerSettings): () => void {
  const ready = createBroker(settings.password);
  const sockets = new Set<Socket>();
  async function accept(socket: Socket): Promise<void> {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket));
    const client = (await ready).handle(socket);
    socket.on("readable", () => {
      if (!client.connected && socket.bytesRead > MAX_BYTES_BEFORE_LOGIN) socket.destroy();
    });
  }
  // Aedes makes every publisher wait while one subscriber's socket is full. With this high a mark, none ever is.
  const options = { noDelay: true, highWaterMark: 16 * MAX_UNSENT_BYTES };
  const stopListening = keepListening(services, `The broker's port ${settings.port}`, () => {
    const server = createServer(options, (socket) => void accept(socket));
    server.maxConnections = 2 * MAX_FOLLOWERS;
    return server.listen(settings.port, listeningHost(settings));
  });
  return () => {
    stopListening();
    for (const socket of sockets) socket.destroy();
    void ready.then((broker) => broker.close());
  };
}

/** A leader runs an MQTT broker unless `mqtt.url` names one, so that two computers need nothing else. */
export function keepOwnBroker(services: Services): void {
  restartOnChange(
    services.settings,
    ({ mqtt, cluster: { host, port, password } }) => !mqtt.url && { host, port, password },
    (broker) => (broker ? startBroker(services, broker) : undefined),
  );
}
