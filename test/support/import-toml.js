// Lets Node import the TOML files that the build turns into modules.
import { readFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { TOML_PLUGIN } from "../../build/toml-plugin.ts";

registerHooks({
  load(url, context, nextLoad) {
    if (!url.endsWith(".toml")) return nextLoad(url, context);
    const { code } = TOML_PLUGIN.transform.handler(readFileSync(new URL(url), "utf8"));
    return { format: "module", source: code, shortCircuit: true };
  },
});
