// What build/the-bend.js imports. It runs in plain Node, and starts Electron only for the commands that need it.

export { withoutMesaThreads } from "#app/wall/displays/mesa-environment.ts";
export { SYSTEM_CLOCK } from "#app/system/time/clock.ts";
export { check } from "./check.ts";
export { toElectronArguments, withoutElectronSwitches } from "./electron-arguments.ts";
export { withHeadlessProfile } from "./no-display.ts";
export { runCommandLine } from "./program.ts";
export { river } from "./river.ts";
export { simulate } from "./simulate.ts";
