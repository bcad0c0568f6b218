// The entry point of Electron's main process.
import { restartWithoutMesaThreads } from "./wall/displays/mesa-restart.ts";

// This comes before the rest is loaded, or a restart would load it twice.
restartWithoutMesaThreads();
await import("./run-command.ts");
