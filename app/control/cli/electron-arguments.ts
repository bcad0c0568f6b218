// On Windows, Electron takes a word with a colon, such as `hours.daily=10:00-18:00`, for a URL. If any word follows
// it, Electron exits without a message, unless `--` came first. So launchers put `--` before the user's arguments.

/** Switches meant for Chromium or Node, which arrive on the same command line as the app's own. */
const ELECTRON_SWITCH =
  /^--(no-sandbox|inspect|remote-debugging|ozone|use-(angle|gl)|enable-|disable-|ignore-gpu|force-device|log-level)/;

/** The arguments that the app itself reads. */
export function withoutElectronSwitches(args: readonly string[]): string[] {
  return args.filter((arg) => !ELECTRON_SWITCH.test(arg));
}

/** Arranges a user's arguments for Electron's command line. */
export function toElectronArguments(args: readonly string[], platform: NodeJS.Platform): string[] {
  if (platform !== "win32") return [...args];
  return [...args.filter((arg) => ELECTRON_SWITCH.test(arg)), "--", ...withoutElectronSwitches(args)];
}

/** The user's arguments, from Electron's `process.argv`. An app that is not packaged has its folder as the first. */
export function fromElectronArguments(argv: readonly string[], isPackaged: boolean): string[] {
  const args = withoutElectronSwitches(argv).slice(isPackaged ? 1 : 2);
  return args[0] === "--" ? args.slice(1) : args;
}
