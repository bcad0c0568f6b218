import { BlockList, isIPv6 } from "node:net";
import { UserError } from "#config/user-error.ts";
import { TokenBucket } from "#core/basics/token-bucket.ts";
import { LruMap } from "#core/basics/lru-map.ts";
import { type OscMessage, readPacket } from "./osc/packet.ts";
import { isPattern } from "./osc/pattern.ts";
import type { TrafficLog } from "./traffic-log.ts";

/** Twenty fingers on a tracker at 60 frames a second make 1,400 messages. */
const MESSAGES_PER_SECOND = 4000;
export const MAX_SENDERS = 64;
/** A script that runs `oscsend` in a loop is a new sender every time. */
const NEW_SENDERS_PER_SECOND = 200;
/** For the rate limit, this many bytes count as one message. So does each byte of an address pattern. */
const BYTES_PER_MESSAGE = 64;
/** A dropped packet costs time too. So the further a sender is over its limit, the less of it is read. */
const DROPPED_PACKET_COST = 1 / 4;

export interface Sender {
  address: string;
  port: number;
}

/** Handles one sender's messages. It throws a UserError for a message that it cannot use. */
export interface Receiver {
  receive(message: OscMessage, now: number): void;
}

interface KnownSender {
  receiver: Receiver;
  rateLimit: TokenBucket;
}

const familyOf = (address: string): "ipv4" | "ipv6" => (isIPv6(address) ? "ipv6" : "ipv4");

/** Applies the allow-list and the rate limits. Each sender has its own limit, so one cannot crowd out the others. */
export class PacketLimiter {
  readonly #allowed = new BlockList();
  readonly #senders = new LruMap<string, KnownSender>(MAX_SENDERS);
  readonly #newSenderLimit = new TokenBucket({ perSecond: NEW_SENDERS_PER_SECOND, burst: NEW_SENDERS_PER_SECOND });

  constructor(
    private readonly allow: readonly string[],
    readonly traffic: TrafficLog,
    private readonly createReceiver: (sender: Sender) => Receiver,
  ) {
    for (const [address, prefix] of allow.map((entry) => entry.split("/")))
      this.#allowed.addSubnet(address, Number(prefix ?? (isIPv6(address) ? 128 : 32)), familyOf(address));
  }

  get senders(): number {
    return this.#senders.size;
  }

  isAllowed(address: string, now: number): boolean {
    if (this.allow.length === 0 || this.#allowed.check(address, familyOf(address))) return true;
    this.traffic.onDropped(address, "the sender is not on the allow-list", now);
    return false;
  }

  /** Never throws. `read` is for bytes that are not an OSC packet. */
  onPacket(bytes: Buffer, from: Sender, now: number, read = readPacket): void {
    const { traffic } = this;
    const key = `${from.address} ${from.port}`;
    if (!this.#senders.has(key)) {
      if (!this.isAllowed(from.address, now)) return;
      if (!this.#newSenderLimit.take(now))
        return traffic.onDropped(from.address, `over ${NEW_SENDERS_PER_SECOND} new senders a second`, now);
    }
    const sender = this.#senders.get(key) ?? this.#newSender(from);
    this.#senders.set(key, sender);
    const charge = (cost: number): boolean => {
      if (sender.rateLimit.take(now, cost)) return true;
      sender.rateLimit.overdraw(DROPPED_PACKET_COST);
      traffic.onDropped(from.address, `over ${MESSAGES_PER_SECOND} messages a second`, now);
      return false;
    };
    if (!charge(Math.max(1, bytes.length / BYTES_PER_MESSAGE))) return;
    for (const message of read(bytes)) {
      try {
        if (message instanceof UserError) throw message;
        if (isPattern(message.address) && !charge(message.address.length)) return;
        sender.receiver.receive(message, now);
        traffic.onReceived(from.address, message.address);
      } catch (error) {
        traffic.onDropped(from.address, (error as Error).message, now);
        // Rejecting a message costs more time than handling one.
        if (!charge(4)) return;
      }
    }
  }

  #newSender(from: Sender): KnownSender {
    const rateLimit = new TokenBucket({ perSecond: MESSAGES_PER_SECOND, burst: MESSAGES_PER_SECOND });
    return { receiver: this.createReceiver(from), rateLimit };
  }
}
