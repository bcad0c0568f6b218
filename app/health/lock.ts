import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "../archive/sqlite.ts";

const SQLITE_BUSY = 5;

export interface Lock {
  close(): void;
}

/** Nothing if another process has it. SQLite's locks work on every system, and a killed process cannot leave one behind. */
export function takeLock(file: string): Lock | undefined {
  mkdirSync(dirname(file), { recursive: true });
  const lock = new DatabaseSync(file, { timeout: 1000 });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}
