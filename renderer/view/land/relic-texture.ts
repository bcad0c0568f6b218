import fragment from "#shaders/floodplain/relic.glsl";
import { ticks } from "#core/basics/ticks.ts";
import { type ChannelRecord, ribbonOfRecord } from "#core/history/lines.ts";
import type { Graphics } from "../gl/graphics.ts";
import { RenderTarget } from "../gl/render-target.ts";
import type { DrawRibbon } from "../gl/ribbon-renderer.ts";
import { Viewport } from "../gl/viewport.ts";

/** The extent of a relic's scroll bars, in half widths. */
const EXTENT = 8;
/** Ages are shown on a logarithmic scale between these two. */
const YOUNGEST = ticks(600);
const OLDEST = ticks(365 * 86_400);

export const compileRelicShader = ({ ribbons }: Graphics): DrawRibbon => ribbons.compile(fragment);

/** The ancient channels of the whole exhibition, as a texture. It is drawn again every ten minutes, when they change. */
export class RelicTexture {
  readonly #target: RenderTarget;
  #relics: readonly ChannelRecord[] | undefined;
  #drawn = 0;

  constructor(
    private readonly graphics: Graphics,
    private readonly drawRelic: DrawRibbon,
    private readonly viewport: Viewport,
  ) {
    this.#target = new RenderTarget(graphics.gl, viewport.size);
  }

  get texture(): WebGLTexture {
    return this.#target.texture;
  }

  /** Draws no more than `most` of them. `farLakes` are drawn as the newest. Returns whether all have been drawn. */
  update(relics: readonly ChannelRecord[], farLakes: readonly Float32Array[], most = Infinity): boolean {
    const { graphics, viewport } = this;
    const count = relics.length + farLakes.length;
    if (relics === this.#relics && this.#drawn >= count) return true;
    graphics.bind(viewport, this.#target);
    if (relics !== this.#relics) {
      [this.#relics, this.#drawn] = [relics, 0];
      graphics.gl.clear(graphics.gl.COLOR_BUFFER_BIT);
    }
    for (const end = Math.min(count, this.#drawn + most); this.#drawn < end; this.#drawn++) {
      const relic = relics.at(this.#drawn);
      const age = relic ? Math.log(1 + (relics.at(-1)!.tick - relic.tick) / YOUNGEST) / Math.log(OLDEST / YOUNGEST) : 0;
      const far = this.#drawn - relics.length;
      this.drawRelic({
        ribbon: relic ? ribbonOfRecord(relic) : farLakes[far],
        extent: EXTENT,
        uniforms: { u_age: Math.min(age, 1), u_identity: ((relic?.tick ?? 37 * far) % 997) / 997 },
      });
    }
    return this.#drawn >= count;
  }

  dispose(): void {
    this.#target.dispose();
  }
}
