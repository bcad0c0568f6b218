import type * as sqlite from "node:sqlite";

/** A plain import would print Node's "experimental" warning before main.ts could turn warnings off. */
export const { DatabaseSync, backup: copyDatabase } = process.getBuiltinModule("node:sqlite");
export type DatabaseSync = sqlite.DatabaseSync;
export type SQLInputValue = sqlite.SQLInputValue;

export function pragma(database: DatabaseSync, name: string): number {
  return Number(database.prepare(`PRAGMA ${name}`).get()![name]);
}

/** Commits if `work` returns, and rolls back if it throws. */
export function transaction<Result>(database: DatabaseSync, work: () => Result): Result {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } finally {
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}
