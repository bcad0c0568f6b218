import type { Settings } from "#config/settings.ts";
import type { SimulatorCommand } from "../commands/commands.ts";
import type { NarrowestNeck, Report } from "../events/report.ts";
import type { Position } from "../geometry/world.ts";
import type { HistoryRecord, HistoryState } from "../history/records.ts";
import type { Contact } from "../input/contact.ts";
import type { SavedScene, SceneChange } from "../lesson/scene.ts";
import type { Snapshot } from "../picture/snapshot.ts";
import type { Batch } from "../show/batches.ts";
import type { ResumeState } from "../show/checkpoint.ts";
import type { SoundFrame } from "../sound/sound-frame.ts";
import type { OutputState, ToSoundPage } from "./sound-messages.ts";
import type { ViewConfig } from "./view-config.ts";

/** From the main process to a page. A `port` message comes with a MessagePort that links the simulator to a view. */
export type ToPage =
  | {
      type: "start";
      settings: Settings;
      aspect: number;
      rocks: Position[];
      scenes: [string, SavedScene][];
      from?: ResumeState;
    }
  | { type: "command"; command: SimulatorCommand }
  | { type: "configure"; config: ViewConfig }
  | { type: "rpc"; call: unknown }
  | { type: "port" }
  | ToSoundPage;

/** From a page to the main process. */
export type FromPage =
  | { type: "report"; report: Report; neck: NarrowestNeck }
  | { type: "soundFrame"; frame: SoundFrame }
  | { type: "output"; output: OutputState }
  | { type: "batch"; batch: Batch }
  | { type: "sceneChange"; change: SceneChange }
  | { type: "contact"; contact: Contact }
  /** `steady` is false during a replay or a rebuild of the floodplain, when frames are slower than usual. */
  | { type: "frameRate"; fps: number; steady: boolean; renderer: string }
  /** A view is compiling shaders, or is about to shade all its land at once. */
  | { type: "expectSlowFrames" }
  | { type: "language"; code: string }
  | { type: "rpc"; call: unknown }
  | { type: "error"; reason: string };

/** What the main process can call on the simulator. */
export interface SimulatorApi {
  /** Sends a batch now. */
  flush(): void;
}

/** From the simulator to a view. The first has the whole history, and later ones only the new records. */
export interface SnapshotMessage {
  snapshot: Snapshot;
  history: HistoryState | HistoryRecord[];
}

/** Takes the name that WebGL reports for its renderer. */
export function isSoftwareRenderer(name: string): boolean {
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}
