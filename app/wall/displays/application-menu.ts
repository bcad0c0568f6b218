import type { MenuItemConstructorOptions } from "electron";

/** macOS always has a menu. If none is set, it keeps its default one, whose Cmd+Q would quit without the PIN. */
export function applicationMenuTemplate(platform: NodeJS.Platform): MenuItemConstructorOptions[] | null {
  return platform === "darwin" ? [{ label: "The Bend", submenu: [{ label: "The Bend", enabled: false }] }] : null;
}
