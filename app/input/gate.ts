import { BlockList, isIPv6 } from "node:net";
import { Refusal } from "../../config/change.ts";
import { Allowance } from "../../renderer/show/allowance.ts";
import { type Message, readPacket } from "./osc/packet.ts";
import { isPattern } from "./osc/pattern.ts";
import type { Traffic } from "./traffic.ts";

/** Twenty fingers on a tracker at 60 frames a second make 1,400 messages. */
export const MESSAGES_PER_SECOND = 4000;
export const MOST_SENDERS = 64;
/** A script that runs `oscsend` in a loop is a new sender every time. */
export const NEW_SENDERS_PER_SECOND = 200;
/** The work of decoding this many bytes, or of matching a byte of a pattern, counts as one message. */
const BYTES_PER_MESSAGE = 64;
/** Dropping a packet is work too. So the further past its limit a sender is, the less of it is read. */
const COST_OF_DROPPING = 1 / 4;

export interface Sender {
  address: string;
  port: number;
}

/** What one sender's messages go to. It throws a Refusal for one that it cannot use. */
export interface Receiver {
  receive(message: Message, now: number): void;
}

const familyOf = (address: string): "ipv4" | "ipv6" => (isIPv6(address) ? "ipv6" : "ipv4");

/** Decides whose packets are read and how fast. Each sender has its own allowance, so a flood drowns only itself. */
export class Gate {
  readonly #allowed = new BlockList();
  readonly #senders = new Map<string, { receiver: Receiver; allowance: Allowance; heard: number }>();
  readonly #newcomers = new Allowance(NEW_SENDERS_PER_SECOND, NEW_SENDERS_PER_SECOND);

  constructor(
    private readonly allow: readonly string[],
    readonly traffic: Traffic,
    private readonly receiverFor: (sender: Sender) => Receiver,
  ) {
    for (const [address, prefix] of allow.map((entry) => entry.split("/")))
      this.#allowed.addSubnet(address, Number(prefix ?? (isIPv6(address) ? 128 : 32)), familyOf(address));
  }

  get senders(): number {
    return this.#senders.size;
  }

  admits(address: string, now: number): boolean {
    if (this.allow.length === 0 || this.#allowed.check(address, familyOf(address))) return true;
    this.traffic.drop(address, "the sender is not on the allow-list", now);
    return false;
  }

  /** Never throws. */
  packet(bytes: Buffer, from: Sender, now: number): void {
    const { traffic } = this;
    const key = `${from.address} ${from.port}`;
    if (!this.#senders.has(key)) {
      if (!this.admits(from.address, now)) return;
      if (!this.#newcomers.take(now))
        return traffic.drop(from.address, `over ${NEW_SENDERS_PER_SECOND} new senders a second`, now);
      this.#welcome(key, from);
    }
    const sender = this.#senders.get(key)!;
    sender.heard = now;
    const afford = (cost: number): boolean => {
      if (sender.allowance.take(now, cost)) return true;
      sender.allowance.overdraw(COST_OF_DROPPING);
      traffic.drop(from.address, `over ${MESSAGES_PER_SECOND} messages a second`, now);
      return false;
    };
    if (!afford(Math.max(1, bytes.length / BYTES_PER_MESSAGE))) return;
    for (const message of readPacket(bytes)) {
      try {
        if (message instanceof Refusal) throw message;
        if (isPattern(message.address) && !afford(message.address.length)) return;
        sender.receiver.receive(message, now);
        traffic.take(from.address, message.address);
      } catch (error) {
        traffic.drop(from.address, (error as Error).message, now);
        // A refusal is more work than a message.
        if (!afford(4)) return;
      }
    }
  }

  /** The sender that has been silent longest makes room. */
  #welcome(key: string, from: Sender): void {
    const senders = this.#senders;
    if (senders.size >= MOST_SENDERS)
      senders.delete([...senders].reduce((a, b) => (b[1].heard < a[1].heard ? b : a))[0]);
    const allowance = new Allowance(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
    senders.set(key, { receiver: this.receiverFor(from), allowance, heard: 0 });
  }
}
