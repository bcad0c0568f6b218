import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { Plugin } from "vite";

/** Parses imported TOML files during the build, so that no process has to as it starts. */
export const TOML_PLUGIN: Plugin = {
  name: "toml",
  transform: {
    filter: { id: /\.toml$/ },
    handler: (source) => ({
      code: `export default ${JSON.stringify(getStaticTOMLValue(parseTOML(source)))}`,
      map: null,
    }),
  },
};
