import { randomBytes } from "node:crypto";
import { EventEmitter } from "node:events";
import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";
import type { IClientOptions, MqttClient } from "mqtt";
import { describeError } from "#app/system/health/describe-error.ts";
import { credentialsOf } from "#app/system/network/credentials.ts";
import { describeNetworkError, PeerError } from "#app/system/network/network-error.ts";
import type { Services } from "#app/system/services.ts";
import { type BackOff, backOffMs } from "#app/system/supervisor/jobs.ts";
import type { CancelTimer } from "#app/system/time/clock.ts";

/** These are short, because a wall of several computers stands still until the broker is back. */
const BACK_OFF: BackOff = { firstMs: 500, maxMs: 4000 };
const KEEP_ALIVE_SECONDS = 5;
const CONNECT_DEADLINE_MS = 5000;
/** Messages are dropped while this much is waiting for a slow broker. */
const MAX_UNSENT_BYTES = 2 ** 21;
/** The return codes of MQTT 3.1.1 for a bad password, and for no permission. */
const REFUSED_CODES: unknown[] = [4, 5];
const PROBLEM_KEY = "mqtt";
const SUBSCRIPTIONS_KEY = "mqtt subscriptions";

interface BrokerOptions {
  url: string;
  /** A full path, or empty. */
  caFile: string;
  /** Holds "true" while this is connected, and "false" afterwards. */
  onlineTopic: string;
}

type MessageHandler = (payload: Buffer, topic: string, retained: boolean) => void;

/** A filter here is a topic, or the start of one followed by #. */
const matches = (filter: string, topic: string): boolean =>
  filter.endsWith("#") ? topic.startsWith(filter.slice(0, -1)) : topic === filter;

/** Stays connected to a broker. Nothing is queued while it is offline, since late events and touches are of no use. */
export class MqttConnection extends EventEmitter<{ connected: [] }> {
  readonly #handlers = new Map<string, { handler: MessageHandler; isOptional: boolean }>();
  readonly #refused = new Set<string>();
  #client: MqttClient | undefined;
  #failures = 0;
  #cancelRetry: CancelTimer | undefined;
  #closed = false;

  constructor(
    private readonly services: Services,
    private readonly options: BrokerOptions,
  ) {
    super();
    this.#connect();
  }

  get connected(): boolean {
    return this.#client?.connected ?? false;
  }

  publish(topic: string, payload: string | Buffer, { retain = false } = {}): void {
    const client = this.#client;
    if (client?.connected && client.stream.writableLength < MAX_UNSENT_BYTES)
      client.publish(topic, payload, { retain });
  }

  /** It is made again at each connection. A refusal is a problem, unless it is optional. Returns a function that ends it. */
  subscribe(filter: string, handler: MessageHandler, { isOptional = false } = {}): () => void {
    this.#handlers.set(filter, { handler, isOptional });
    if (this.connected) this.#subscribe(this.#client!, filter);
    return () => {
      this.#handlers.delete(filter);
      this.#setRefused(filter, false);
      if (this.connected) this.#client!.unsubscribe(filter);
    };
  }

  close(): void {
    this.#closed = true;
    this.#cancelRetry?.();
    // With no DISCONNECT packet, the broker publishes the last will.
    this.#client?.end(true);
    this.#client = undefined;
    for (const key of [PROBLEM_KEY, SUBSCRIPTIONS_KEY]) this.services.problems.set(key, undefined);
  }

  #subscribe(client: MqttClient, filter: string): void {
    client.subscribe(filter, (error, _granted, answer) => {
      // With no answer, the connection was lost, which is a problem of its own.
      if (answer) this.#setRefused(filter, Boolean(error) && this.#handlers.get(filter)?.isOptional === false);
    });
  }

  #setRefused(filter: string, isRefused: boolean): void {
    if (this.#closed) return;
    if (isRefused) this.#refused.add(filter);
    else this.#refused.delete(filter);
    const message = `The MQTT broker will not let the show subscribe to ${[...this.#refused].join(", ")}. Check its access rules.`;
    this.services.problems.set(SUBSCRIPTIONS_KEY, this.#refused.size > 0 && message);
  }

  #connect(): void {
    this.#openClient().catch((error: unknown) => this.#retry(error));
  }

  async #openClient(): Promise<void> {
    const [{ default: mqtt }, options] = await Promise.all([import("mqtt"), this.#clientOptions()]);
    if (this.#closed) return;
    const client = mqtt.connect(options);
    this.#client = client;
    let failure: unknown = new PeerError("it closed the connection");
    client.on("error", (error) => {
      const isRefusal = "code" in error && REFUSED_CODES.includes(error.code);
      failure = isRefusal ? new PeerError("it refused the user name or password") : error;
      client.stream.destroy();
    });
    client.once("close", () => {
      client.end(true);
      this.#retry(failure);
    });
    client.once("connect", () => this.#onConnected(client));
    client.on("message", (topic, payload, { retain }) => {
      for (const [filter, { handler }] of this.#handlers) if (matches(filter, topic)) handler(payload, topic, retain);
    });
  }

  async #clientOptions(): Promise<IClientOptions> {
    const { caFile, onlineTopic } = this.options;
    const url = new URL(this.options.url);
    const isTls = url.protocol === "mqtts:";
    const readAuthority = (): Promise<Buffer> =>
      readFile(caFile).catch((error: unknown) => {
        throw new PeerError(`mqtt.ca_file cannot be read, because ${describeError(error)}`);
      });
    return {
      ...credentialsOf(url),
      protocol: isTls ? "mqtts" : "mqtt",
      host: url.hostname.replaceAll(/[[\]]/g, ""),
      port: Number(url.port) || (isTls ? 8883 : 1883),
      ca: isTls && caFile ? await readAuthority() : undefined,
      clientId: `the-bend-${randomBytes(6).toString("hex")}`,
      keepalive: KEEP_ALIVE_SECONDS,
      connectTimeout: CONNECT_DEADLINE_MS,
      reconnectPeriod: 0,
      will: { topic: onlineTopic, payload: Buffer.from("false"), retain: true, qos: 0 },
    };
  }

  #onConnected(client: MqttClient): void {
    (client.stream as Socket).setNoDelay(true);
    this.#failures = 0;
    this.services.problems.set(PROBLEM_KEY, undefined);
    for (const filter of this.#handlers.keys()) this.#subscribe(client, filter);
    this.emit("connected");
  }

  #retry(error: unknown): void {
    if (this.#closed) return;
    const { clock, problems } = this.services;
    const { host } = new URL(this.options.url);
    this.#client = undefined;
    problems.set(
      PROBLEM_KEY,
      `The MQTT broker at ${host} cannot be used: ${describeNetworkError(error)}. It will be tried again.`,
    );
    this.#cancelRetry = clock.after(backOffMs(BACK_OFF, ++this.#failures), () => this.#connect());
  }
}
