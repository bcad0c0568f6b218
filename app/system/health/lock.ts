import { mkdirSync, statSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "#app/data/archive/sqlite.ts";

const SQLITE_BUSY = 5;

export interface Lock {
  close(): void;
}

/**
 * Returns undefined if another process holds the lock. It uses SQLite, whose locks work on every system and end when
 * their process is killed.
 */
export function takeLock(file: string): Lock | undefined {
  mkdirSync(dirname(file), { recursive: true });
  // Nothing is ever written to it. SQLite would take anything that is there for a damaged database.
  if (statSync(file, { throwIfNoEntry: false })?.size) truncateSync(file);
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
