import type { Plugin } from "vite";
import loadWabt from "wabt";

const wabt = await loadWabt();

/** Assembles an imported file of WebAssembly text. The module's default export is its bytes. */
export const WAT_PLUGIN: Plugin = {
  name: "wat",
  transform: {
    filter: { id: /\.wat$/ },
    handler(source, path) {
      const assembled = wabt.parseWat(path, source);
      assembled.validate();
      return { code: `export default Uint8Array.of(${assembled.toBinary({}).buffer.join()})`, map: null };
    },
  },
};
