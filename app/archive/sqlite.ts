import type * as sqlite from "node:sqlite";

/** An import would load it, and tell every user that it is experimental, before main.ts could silence that. */
export const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
export type DatabaseSync = sqlite.DatabaseSync;
export type SQLInputValue = sqlite.SQLInputValue;
