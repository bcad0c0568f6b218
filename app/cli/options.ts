import { resolve } from "node:path";
import envPaths from "env-paths";

/** The options that every command takes. */
export interface Options {
  config?: string;
  dataDir?: string;
  preset?: string;
  seed?: string;
  set?: string[];
}

export function dataFolder({ dataDir }: Options): string {
  return resolve(dataDir ?? envPaths("the-bend", { suffix: "" }).data);
}
