// The entry point of the archive process. SQLite is synchronous, so it runs here, where it cannot delay frames or input.
import { createBirpc } from "birpc";
import { SYSTEM_CLOCK } from "#app/system/time/clock.ts";
import { type ArchiveApi, createArchiveApi } from "./archive-api.ts";
import { ArchiveStore, type StoreListener } from "./archive-store.ts";

const [folder] = process.argv.slice(2);

const store = new ArchiveStore(folder, SYSTEM_CLOCK, {
  onProblem: (key, message) => main.onProblem(key, message),
  onRecovery: (message) => main.onRecovery(message),
  onSlowWork: (bytes) => main.onSlowWork(bytes),
});
const api = createArchiveApi(store, folder, SYSTEM_CLOCK);

const main: StoreListener = createBirpc<StoreListener, ArchiveApi>(
  {
    ...api,
    // Used statements and zlib buffers are outside the heap, where V8 is slow to notice them pile up.
    append: (...args) => api.append(...args).finally(() => globalThis.gc?.()),
  },
  {
    post: (message) => process.parentPort.postMessage(message),
    on: (receive) => process.parentPort.on("message", ({ data }) => receive(data)),
    eventNames: ["onProblem", "onRecovery", "onSlowWork"],
  },
);
