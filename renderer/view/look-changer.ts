import type { LookName } from "#config/look-colours.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";

/** Far longer than any driver takes. After this, the driver is taken to have hung. */
const MAX_COMPILING_MS = 300_000;

/** Keeps the river in its previous look until the shaders of a new one have compiled. */
export class LookChanger {
  #shown: Snapshot | undefined;
  #changingSince: number | undefined;

  constructor(
    private readonly renderer: { prepareLook(look: LookName): boolean },
    private readonly onChanging: () => void,
  ) {}

  /** The snapshot as it can be drawn now. Undefined while the first look is compiling. */
  drawable(snapshot: Snapshot, nowMs: number): Snapshot | undefined {
    const shown = this.#shown;
    if (snapshot.look.name !== shown?.look.name) {
      const isReady = this.renderer.prepareLook(snapshot.look.name);
      this.#changingSince ??= nowMs;
      if (!isReady && nowMs - this.#changingSince > MAX_COMPILING_MS) throw new Error("Its shaders never compiled.");
      this.onChanging();
      if (!isReady) return shown && { ...snapshot, look: shown.look, mapKey: shown.mapKey };
    }
    this.#changingSince = undefined;
    this.#shown = snapshot;
    return snapshot;
  }
}
