import { join } from "node:path";
import { createBirpc } from "birpc";
import { utilityProcess } from "electron";
import { DIST_FOLDER } from "#app/wall/pages/serve-pages.ts";
import type { ArchiveApi, ArchiveProcess, StartArchiveProcess } from "./archive-api.ts";
import type { StoreListener } from "./archive-store.ts";

/** Starts archive-process.ts as a utility process. */
export function forkArchiveProcess(
  folder: string,
  ...[name, listener]: Parameters<StartArchiveProcess>
): ArchiveProcess {
  const child = utilityProcess.fork(join(DIST_FOLDER, "app", "archive.js"), [folder], {
    serviceName: name,
    execArgv: ["--js-flags=--expose-gc"],
    env: { ...process.env, NODE_NO_WARNINGS: "1" },
  });
  const api = createBirpc<ArchiveApi, StoreListener>(listener, {
    post: (message) => child.postMessage(message),
    on: (receive) => child.on("message", receive),
    // The supervisor sets the deadlines.
    timeout: -1,
  });
  child.once("exit", () => listener.onExit());
  const kill = (): void => {
    try {
      // `child.kill()` sends SIGTERM, which a hung process never acts on.
      process.kill(child.pid!, "SIGKILL");
    } catch {
      // It has ended already.
    }
  };
  return {
    api,
    stop(): void {
      child.removeAllListeners("exit");
      if (child.pid) kill();
      else child.once("spawn", kill);
    },
  };
}
