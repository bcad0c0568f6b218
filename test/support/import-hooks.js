// Lets Node import the files that the build turns into modules.
import { readFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { TOML_PLUGIN } from "../../build/toml-plugin.ts";
import { WAT_PLUGIN } from "../../build/wat-plugin.ts";

registerHooks({
  load(url, context, nextLoad) {
    const plugin = [TOML_PLUGIN, WAT_PLUGIN].find(({ transform }) => transform.filter.id.test(url));
    if (!plugin) return nextLoad(url, context);
    const { code } = plugin.transform.handler(readFileSync(new URL(url), "utf8"), url);
    return { format: "module", source: code, shortCircuit: true };
  },
});
