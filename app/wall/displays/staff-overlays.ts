import { type Clock, MINUTE_MS } from "#app/system/time/clock.ts";
import type { Position } from "#core/geometry/world.ts";
import type { TestPatternName, ViewConfig } from "#core/messages/view-config.ts";
import type { ExitPrompt } from "./exit-prompt.ts";
import { type Display, formatGeometry } from "./layout.ts";

const TEST_PATTERN_MS = MINUTE_MS;
/** Someone who is setting up projectors may be on a ladder between changes. */
const SET_UP_MS = 10 * MINUTE_MS;

/** What staff can put over the river: the test pattern, a calibration target and the exit prompt. */
export class StaffOverlays {
  calibrationTarget: Position | undefined;
  #testPattern: TestPatternName = "grid";
  #testPatternUntil = 0;

  constructor(
    private readonly clock: Clock,
    readonly exitPrompt: ExitPrompt,
  ) {}

  get testPatternVisible(): boolean {
    return this.clock.elapsed() < this.#testPatternUntil;
  }

  /** Shows the test pattern on every display for a minute, or hides it if it is showing. */
  toggleTestPattern(): void {
    this.showTestPattern(this.testPatternVisible ? undefined : "grid", TEST_PATTERN_MS);
  }

  /** Shows a pattern for a while. With no name, hides it. */
  showTestPattern(name: TestPatternName | undefined, ms = SET_UP_MS): void {
    this.#testPattern = name ?? "grid";
    this.#testPatternUntil = name ? this.clock.elapsed() + ms : 0;
  }

  /** `number` counts the displays from 1. */
  configFor({ id, label, bounds }: Display, number: number): Partial<ViewConfig> {
    return {
      testPattern: this.testPatternVisible
        ? { name: this.#testPattern, number, id, label, geometry: formatGeometry(bounds) }
        : undefined,
      calibrationTarget: this.calibrationTarget,
      notice: this.exitPrompt.text,
    };
  }
}
