import { networkInterfaces } from "node:os";

/** The IPv4 addresses by which other machines can reach this one. */
export function ownAddresses(): string[] {
  return Object.values(networkInterfaces()).flatMap((entries = []) =>
    entries.flatMap(({ address, internal, family }) => (internal || family !== "IPv4" ? [] : address)),
  );
}
