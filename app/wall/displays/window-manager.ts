import type { Problems } from "#app/system/health/problems.ts";
import type { Services } from "#app/system/services.ts";
import type { SubmitCommand } from "#core/commands/commands.ts";
import { isSoftwareRenderer } from "#core/messages/page-messages.ts";
import { type Placement, type ViewConfig, WHOLE_PICTURE } from "#core/messages/view-config.ts";
import { paletteName } from "#core/picture/look.ts";
import type { SnapshotFeed } from "../cluster/snapshot-feed.ts";
import type { Page } from "../pages/page.ts";
import type { Desktop, DesktopWindow } from "./desktop.ts";
import { DisplayWindow, type DisplayWindowDependencies } from "./display-window.ts";
import { type Bounds, type Display, formatGeometry, layOut, pictureAspect, withinWall } from "./layout.ts";
import type { StaffOverlays } from "./staff-overlays.ts";

const WINDOWED_WIDTH = 1280;

/** Lists what is wrong with how the windows are being drawn. */
function reportGraphicsProblems(problems: Problems, windows: readonly DisplayWindow[]): void {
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

export interface WindowManagerDependencies extends Services {
  desktop: Desktop;
  overlays: StaffOverlays;
  simulator: { readonly page?: Page; readonly running: boolean };
  /** In a cluster, the views follow this in place of the simulator. */
  feed?: SnapshotFeed;
  submit: SubmitCommand;
  /** Whether to run in one ordinary window, instead of fullscreen. */
  windowed: boolean;
  quit(): void;
}

interface WantedWindow {
  display: Display;
  /** Undefined for a window that does not show the river. */
  placement?: Placement;
}

/** Keeps one window on each display that the show uses. */
export class WindowManager {
  /** The aspect ratio of the whole picture, over all displays. */
  aspect = 16 / 9;
  readonly #windows = new Map<string, DisplayWindow>();

  constructor(private readonly dependencies: WindowManagerDependencies) {}

  get windows(): DisplayWindow[] {
    return [...this.#windows.values()];
  }

  /** Call twice a second. Opens, updates and closes windows, to match the displays that exist now. */
  update(open: boolean): void {
    const keys = new Set(this.#wantedWindows(open).map((wanted, i) => this.#ensureWindow(wanted, i + 1)));
    for (const [key, window] of this.#windows) {
      if (keys.has(key)) continue;
      window.close();
      this.#windows.delete(key);
    }
    reportGraphicsProblems(this.dependencies.problems, this.windows);
  }

  /** Call when a simulator has started. */
  followSimulator(): void {
    for (const { window, showsRiver } of this.windows) if (window && showsRiver) this.#follow(window);
  }

  #follow(window: DesktopWindow): void {
    const { simulator, feed } = this.dependencies;
    const port = feed && window.openPort();
    if (port) feed.addView(port);
    else if (simulator.page) window.followSimulator(simulator.page);
  }

  #wantedWindows(open: boolean): WantedWindow[] {
    const { desktop, settings, problems, overlays, windowed, feed } = this.dependencies;
    const wallPart = feed ? settings.current.cluster.part : WHOLE_PICTURE.part;
    const displays = desktop.displays();
    const { windows, missing } = layOut(settings.current.display, displays);
    const isMissing = open && !windowed && (missing.length > 0 || displays.length === 0);
    const names = missing.join(", ") || "none is connected";
    problems.set("displays", isMissing && `A display is missing: ${names}. Check its power and its cable.`);
    if (windows.length > 0) this.aspect = pictureAspect(withinWall(windows, wallPart)[0]);

    const own = windowed ? displays.slice(0, 1).map((display) => ({ display, placement: WHOLE_PICTURE })) : windows;
    const used = withinWall(own, wallPart);
    const unused = displays.filter((display) => !used.some((window) => window.display === display));
    return [
      ...used.map(({ display, placement }) => ({ display, placement: open ? placement : undefined })),
      ...(overlays.testPatternVisible && !windowed ? unused.map((display) => ({ display })) : []),
    ];
  }

  /** Returns the window's key. The key changes at opening and closing, so each day starts with fresh processes. */
  #ensureWindow({ display, placement }: WantedWindow, number: number): string {
    const { settings, overlays, simulator, windowed } = this.dependencies;
    const key = `${windowed ? "windowed" : formatGeometry(display.bounds)} ${placement ? "river" : "black"}`;
    const existing = this.#windows.get(key);
    const { current } = settings;
    const config: ViewConfig = {
      placement,
      background: placement ? current[paletteName(current)].ground : "#000000",
      scale: current.display.quality === "auto" && existing ? existing.resolution.scale : 1,
      showsCursor: windowed,
      ...overlays.configFor(display, number),
    };
    if (existing) existing.update(config, simulator.running);
    else this.#windows.set(key, this.#openWindow(display, config));
    return key;
  }

  #openWindow(display: Display, config: ViewConfig): DisplayWindow {
    const { dependencies } = this;
    const { desktop, overlays, windowed } = dependencies;
    const size = windowed ? this.#windowedSize(display.bounds) : undefined;
    const windowDependencies: DisplayWindowDependencies = {
      ...dependencies,
      openWindow: (background, listener) => desktop.openWindow({ display, background, size }, listener),
      onConnected: (window) => this.#follow(window),
      onKey: (input) => overlays.exitPrompt.onKey(input),
      onCloseRequested: () => windowed && dependencies.quit(),
    };
    return new DisplayWindow(windowDependencies, display, config);
  }

  #windowedSize(display: Bounds): { width: number; height: number } {
    const setting = this.dependencies.settings.current.show.aspect;
    const aspect = setting === "auto" || this.dependencies.feed ? display.width / display.height : setting;
    const width = Math.round(Math.min(WINDOWED_WIDTH, display.width, 0.85 * display.height * aspect));
    return { width, height: Math.round(width / aspect) };
  }
}
