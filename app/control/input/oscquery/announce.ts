import { createHash } from "node:crypto";
import type { EventEmitter } from "node:events";
import { Bonjour, type ServiceConfig } from "bonjour-service";
import { describeNetworkError } from "#app/system/network/network-error.ts";
import { ownAddresses } from "#app/system/network/own-addresses.ts";
import type { Services } from "#app/system/services.ts";
import { poll } from "#app/system/supervisor/poll.ts";
import { delay } from "#app/system/time/clock.ts";

const CHECK_INTERVAL_MS = 5000;
/** The library spends about a second asking whether the name is taken. */
const PROBE_MS = 3000;
/** A label in DNS holds this many bytes. */
const MAX_NAME_BYTES = 63;

interface Announcement {
  /** Throws if it has failed. */
  check(): void;
  end(): void;
}

interface Service {
  name: string;
  /** The address that it listens on. */
  host: string;
  port: number;
}

/** The system answers for the machine's own name, and macOS renames the machine if anything else does. */
export function announcedHostName(showName: string): string {
  return `the-bend-${createHash("sha256").update(showName).digest("hex").slice(0, 8)}.local`;
}

function startAnnouncement({ name, host, port }: Service): Announcement {
  const isOnOneNetwork = ownAddresses().includes(host);
  let failure: Error | undefined;
  const onError = (error: unknown): void => void (failure ??= new Error(describeNetworkError(error)));
  const socketOptions = isOnOneNetwork ? { interface: host, bind: "0.0.0.0" } : {};
  const bonjour = new Bonjour(socketOptions as Partial<ServiceConfig>, onError);
  // The library does not listen for its socket's errors.
  (bonjour as unknown as { server: { mdns: EventEmitter } }).server.mdns.on("error", onError);
  const label = new TextDecoder().decode(Buffer.from(name).subarray(0, MAX_NAME_BYTES), { stream: true });
  const service = bonjour.publish({
    name: label,
    type: "oscjson",
    port,
    host: announcedHostName(name),
    disableIPv6: true,
  });
  // The library would give every address of the machine, even those on which nothing listens.
  const records = service.records.bind(service);
  if (isOnOneNetwork) service.records = () => records().filter(({ type, data }) => type !== "A" || data === host);
  return {
    check(): void {
      if (failure) throw failure;
      if (!service.activated) throw new Error("another show has the same show.name");
    },
    end: () => bonjour.unpublishAll(() => bonjour.destroy()),
  };
}

/** Announces OSCQuery by mDNS, and again whenever the machine's addresses change. Returns a function that stops it. */
export function announce(services: Services, service: Service): () => void {
  let current: { addresses: string; announcement: Announcement } | undefined;
  const end = (): void => {
    current?.announcement.end();
    current = undefined;
  };
  const stopPolling = poll(services, CHECK_INTERVAL_MS, {
    key: "mdns",
    backOff: { firstMs: CHECK_INTERVAL_MS, maxMs: 60_000 },
    describeFailure({ message }) {
      end();
      return `OSCQuery cannot be announced by mDNS: ${message}. Controllers can still be given its address.`;
    },
    async attempt() {
      // A show often starts before the network is up.
      const addresses = ownAddresses().join();
      if (!addresses) throw new Error("this machine is on no network");
      if (addresses !== current?.addresses) {
        end();
        current = { addresses, announcement: startAnnouncement(service) };
        await delay(services.clock, PROBE_MS);
      }
      current?.announcement.check();
    },
  });
  return () => {
    stopPolling();
    end();
  };
}
