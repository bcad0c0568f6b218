import { isSoftwareRenderer } from "../../../renderer/core/messages/page-messages.ts";
import type { Problems } from "../../system/health/problems.ts";
import type { DisplayWindow } from "./display-window.ts";

/** Lists what is wrong with how the windows are being drawn. */
export function reportGraphicsProblems(problems: Problems, windows: readonly DisplayWindow[]): void {
  problems.set(
    "software",
    windows.some(({ renderer }) => isSoftwareRenderer(renderer)) &&
      "The picture is drawn in software, which is slow. Install the graphics driver.",
  );
  problems.set(
    "resolution",
    windows.some(({ config }) => config.scale < 1) &&
      "The frame rate was too low, so the picture is drawn below full resolution. Close other programs, or use a faster machine.",
  );
  problems.set(
    "webgl",
    windows.some(({ renderer }) => renderer === "none") &&
      "WebGL2 is not available, even in software. Reinstall the graphics driver.",
  );
}
