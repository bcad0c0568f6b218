// Anything large goes in small pieces between the frames, so that a follower that joins does not hold up the others.
// One transfer serves every follower that is waiting when it starts.
import * as z from "zod";
import type { MqttConnection } from "#app/building/mqtt/mqtt-connection.ts";
import { decode, encode } from "#app/data/codec.ts";
import { type Clock, delay } from "#app/system/time/clock.ts";
import { MAX_WANTED } from "./protocol-and-timeouts.ts";

const PIECE_INTERVAL_MS = 16;
/** A transfer that has been silent for this long is asked for again. */
const STALLED_AFTER_MS = 1000;
const MAX_PIECES = 4096;

const pieceSchema = z.object({ index: z.number(), count: z.number().max(MAX_PIECES), body: z.unknown() });

export class TransferSender {
  readonly #sending = new Set<string>();

  constructor(
    private readonly clock: Clock,
    private readonly connection: MqttConnection,
  ) {}

  /** Does nothing if that topic's transfer is under way. */
  async send(topic: string, readPieces: () => Promise<unknown[]>): Promise<void> {
    if (this.#sending.has(topic) || this.#sending.size >= MAX_WANTED) return;
    this.#sending.add(topic);
    try {
      const pieces = await readPieces();
      for (const [index, body] of pieces.entries()) {
        this.connection.publish(topic, encode({ index, count: pieces.length, body }));
        await delay(this.clock, PIECE_INTERVAL_MS);
      }
    } finally {
      this.#sending.delete(topic);
    }
  }
}

interface PendingTransfer {
  pieces: unknown[];
  lastSeenAt: number;
  result: PromiseWithResolvers<unknown[]>;
  unsubscribe?: () => void;
}

type Subscribe = (name: string, onPiece: (payload: Buffer) => void) => () => void;

export class TransferReceiver {
  readonly #requests = new Map<string, PendingTransfer>();
  #subscribe: Subscribe | undefined;

  constructor(private readonly clock: Clock) {}

  /** The names to ask the leader for. */
  get wanted(): string[] {
    const now = this.clock.elapsed();
    const waiting = [...this.#requests].filter(([, { lastSeenAt }]) => now - lastSeenAt > STALLED_AFTER_MS);
    return waiting.map(([name]) => name).slice(0, MAX_WANTED);
  }

  /** Call with each new connection. Requests outlive connections. */
  attach(subscribe: Subscribe): void {
    this.#subscribe = subscribe;
    for (const [name, request] of this.#requests) this.#listen(name, request);
  }

  /** Resolves with all the pieces, however many attempts that takes. */
  request(name: string): Promise<unknown[]> {
    if (!this.#requests.has(name)) {
      const request: PendingTransfer = { pieces: [], lastSeenAt: -Infinity, result: Promise.withResolvers() };
      this.#requests.set(name, request);
      this.#listen(name, request);
    }
    return this.#requests.get(name)!.result.promise;
  }

  #listen(name: string, request: PendingTransfer): void {
    request.unsubscribe = this.#subscribe?.(name, (payload) => {
      const piece = pieceSchema.safeParse(decode(payload)).data;
      if (piece?.index === 0) request.pieces = [];
      if (piece?.index !== request.pieces.length) {
        Object.assign(request, { pieces: [], lastSeenAt: -Infinity });
        return;
      }
      request.lastSeenAt = this.clock.elapsed();
      if (request.pieces.push(piece.body) < piece.count) return;
      request.unsubscribe?.();
      this.#requests.delete(name);
      request.result.resolve(request.pieces);
    });
  }
}
