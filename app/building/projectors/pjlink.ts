// The part of PJLink that the show uses: commands of class 1, with either kind of password check.
import { createHash, randomBytes } from "node:crypto";
import { connect, type Socket } from "node:net";
import type { ProjectorSettings } from "#config/projector-schema.ts";
import { PeerError } from "#app/system/network/network-error.ts";
import { startDeadline } from "#app/system/supervisor/jobs.ts";
import type { Clock } from "#app/system/time/clock.ts";

/** The standard allows a projector 2 s. */
const ANSWER_DEADLINE_MS = 5000;
/** The longest answer in the standard has 136 bytes. */
const MAX_UNREAD_LENGTH = 1024;

export type PjlinkCommand = "POWR" | "LAMP" | "ERST";
export type PasswordCheck = "md5" | "sha256";
type Address = Pick<ProjectorSettings, "host" | "port" | "password">;

export class WrongPasswordError extends PeerError {
  constructor() {
    super("it refused the password");
  }
}

/** What goes in front of the first command, by the original standard. */
export function md5Digest(nonce: string, password: string): string {
  return createHash("md5").update(`${nonce}${password}`).digest("hex");
}

/** The same by version 2.10, in which each side gives 16 random bytes. */
export function sha256Digest(nonce: Buffer, ownNonce: Buffer, password: string): string {
  const mixed = Buffer.from(nonce.map((byte, i) => byte ^ ownNonce[i])).toString("hex");
  return ownNonce.toString("hex") + createHash("sha256").update(`${mixed}${password}`).digest("hex");
}

/** One connection. Many projectors take only one at a time, so close it as soon as possible. */
export class PjlinkConnection {
  readonly #socket: Socket;
  #unread = "";
  #failure: Error | undefined;
  #onChange: (() => void) | undefined;
  #digest: string | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly address: Address,
    private readonly passwordCheck: PasswordCheck,
  ) {
    this.#socket = connect({ host: address.host, port: address.port })
      .on("error", (error) => this.#fail(error))
      .on("close", () => this.#fail(new PeerError("it closed the connection")))
      .on("data", (chunk: Buffer) => {
        this.#unread += chunk.toString("latin1");
        if (this.#unread.length > MAX_UNREAD_LENGTH) this.#fail(new PeerError("its answer was not PJLink"));
        this.#onChange?.();
      });
  }

  /** Returns the answer's value, which can be "OK", or a refusal from "ERR1" to "ERR4". */
  async send(command: PjlinkCommand, parameter: string): Promise<string> {
    this.#digest ??= await this.#answerGreeting();
    this.#socket.write(`${this.#digest}%1${command} ${parameter}\r`);
    this.#digest = "";
    const [, value] = await this.#read(new RegExp(`%1${command}=([^\\r\\n]*)[\\r\\n]`, "i"));
    return value.trim().toUpperCase();
  }

  close(): void {
    this.#socket.destroy();
  }

  async #answerGreeting(): Promise<string> {
    const { password } = this.address;
    const [, nonce] = await this.#read(/PJLINK (?:0|1 (\w+))\s*[\r\n]/i);
    if (!nonce) return "";
    if (!password) throw new PeerError("it needs a password");
    if (this.passwordCheck === "md5") return md5Digest(nonce, password);
    this.#socket.write("PJLINK 2\r");
    // An older projector can do anything here, and it is only asked once it has refused MD5.
    const [, longNonce] = await this.#read(/PJLINK 2 ([\da-f]{32})/i).catch(() =>
      Promise.reject(new WrongPasswordError()),
    );
    return sha256Digest(Buffer.from(longNonce, "hex"), randomBytes(16), password);
  }

  /** Waits for text that matches. Anything before it, such as a stray prompt, is skipped. */
  async #read(pattern: RegExp): Promise<RegExpExecArray> {
    const cancel = startDeadline(this.clock, ANSWER_DEADLINE_MS, () => this.#fail(new PeerError("it did not answer")));
    try {
      for (;;) {
        const match = pattern.exec(this.#unread);
        if (match) {
          this.#unread = this.#unread.slice(match.index + match[0].length);
          return match;
        }
        if (/ERRA/i.test(this.#unread)) throw new WrongPasswordError();
        if (this.#failure) throw this.#failure;
        await new Promise<void>((resolve) => (this.#onChange = resolve));
      }
    } finally {
      cancel();
    }
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    this.close();
    this.#onChange?.();
  }
}
