import { resolve } from "node:path";
import envPaths from "env-paths";

/** The options that every command takes. */
export interface CommonOptions {
  config?: string;
  dataDir?: string;
  setup?: string;
  preset?: string;
  seed?: string;
  set?: string[];
}

export function dataFolder({ dataDir }: CommonOptions): string {
  return resolve(dataDir ?? envPaths("the-bend", { suffix: "" }).data);
}
