// The small files that the show keeps for itself. Each has a copy in last-good/, which stands in if it is lost or damaged.

import { readFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { describeError } from "../health/describe-error.ts";
import type { Services } from "../services.ts";
import { type CancelTimer, DAY_MS } from "../time/clock.ts";
import { setAside } from "./set-aside.ts";
import pLimit from "p-limit";
import writeFileAtomic from "write-file-atomic";

const FAULT_LISTED_MS = 3 * DAY_MS;
const WRITE_RETRY_MS = 30_000;

export interface JsonFormat<Value> {
  /** The file's name in the data folder. */
  name: string;
  schema: z.ZodType<Value>;
  /** What it holds, for staff, as in "the saved scenes". */
  holds: string;
  /** Whether people delete it to start afresh. If not, a missing file is restored. */
  mayBeDeleted?: boolean;
}

interface JsonReading<Value> {
  value?: Value;
  /** Follows the file's name, as in "is damaged". */
  fault?: string;
}

const copyPath = (folder: string, name: string): string => join(folder, "last-good", name);

function readOne<Value>(file: string, schema: z.ZodType<Value>): JsonReading<Value> {
  try {
    return { value: schema.parse(JSON.parse(readFileSync(file, "utf8"))) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return {};
    return { fault: code ? `cannot be read (${describeError(error)})` : "is damaged" };
  }
}

/** Changes nothing on the disk. If there is a fault, the value is that of the copy. */
export function readJsonFile<Value>(
  folder: string,
  { name, schema, mayBeDeleted }: JsonFormat<Value>,
): JsonReading<Value> {
  const original = readOne(join(folder, name), schema);
  if (original.value !== undefined || (mayBeDeleted && !original.fault)) return original;
  const copy = readOne(copyPath(folder, name), schema);
  const wasWritten = copy.value !== undefined || copy.fault !== undefined;
  return { value: copy.value, fault: original.fault ?? (wasWritten ? "is missing" : undefined) };
}

/** A running show's owner of one file. It reads it once, mends it if it must, and lists what is wrong with it. */
export class JsonFile<Value> {
  /** Undefined if nothing is stored. */
  value: Value | undefined;
  readonly #path: string;
  readonly #inTurn = pLimit(1);
  /** While this is true, the file must be moved before it is written. */
  #isDamaged: boolean;
  #cancelRetry: CancelTimer | undefined;

  constructor(
    private readonly services: Pick<Services, "clock" | "problems">,
    private readonly folder: string,
    private readonly format: JsonFormat<Value>,
  ) {
    const { value, fault } = readJsonFile(folder, format);
    this.#path = join(folder, format.name);
    this.value = value;
    this.#isDamaged = fault !== undefined;
    if (fault) this.#listFault(fault);
    const hasCopy = (): boolean =>
      isDeepStrictEqual(value, readOne(copyPath(folder, format.name), format.schema).value);
    if (value !== undefined && (fault || !hasCopy())) this.saveInBackground(value);
  }

  /** Rejects if it cannot be written. That is also listed as a problem, and tried again. */
  save(value: Value): Promise<void> {
    this.value = value;
    return this.#inTurn(() => this.#write());
  }

  saveInBackground(value: Value): void {
    this.save(value).catch(() => {});
  }

  /** Resolves when the saves that have begun are over. */
  settled(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  #listFault(fault: string): void {
    const { name, holds } = this.format;
    let keptIn: string | undefined;
    try {
      keptIn = this.#setAside();
    } catch {
      // The next save tries again, and reports it.
    }
    const outcome =
      this.value === undefined
        ? `There is no good copy, so the show is running without ${holds}.`
        : "Its last good copy is in use.";
    const message = `${name} ${fault}. ${outcome}${keptIn ? ` The old file is kept in ${keptIn}.` : ""} Check the disk.`;
    this.services.problems.setTemporarily(FAULT_LISTED_MS, `reading ${name}`, message);
  }

  #setAside(): string | undefined {
    const keptIn = setAside(this.folder, [this.#path], this.services.clock.now());
    this.#isDamaged = false;
    return keptIn;
  }

  async #write(): Promise<void> {
    const { clock, problems } = this.services;
    const { name, holds } = this.format;
    const text = JSON.stringify(this.value, null, 2);
    this.#cancelRetry?.();
    try {
      if (this.#isDamaged) this.#setAside();
      // Only the owner may read them, since settings hold passwords.
      for (const path of [this.#path, copyPath(this.folder, name)]) {
        await mkdir(dirname(path), { recursive: true });
        await writeFileAtomic(path, text, { mode: 0o600 });
      }
      problems.set(`writing ${name}`, undefined);
    } catch (error) {
      const message = `${name}, which holds ${holds}, cannot be written: ${describeError(error)}. It will be tried again.`;
      problems.set(`writing ${name}`, message);
      this.#cancelRetry = clock.after(WRITE_RETRY_MS, () => this.saveInBackground(this.value!));
      throw error;
    }
  }
}
