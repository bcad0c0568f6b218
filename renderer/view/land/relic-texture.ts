import fragment from "#shaders/floodplain/relic.glsl";
import { ticks } from "#core/basics/ticks.ts";
import { type ChannelRecord, ribbonOfRecord } from "#core/history/lines.ts";
import type { Graphics } from "../gl/graphics.ts";
import { RenderTarget } from "../gl/render-target.ts";
import type { DrawRibbon } from "../gl/ribbon-renderer.ts";

/** The extent of a relic's scroll bars, in half widths. */
const EXTENT = 8;
/** Ages are shown on a logarithmic scale between these two. */
const YOUNGEST = ticks(600);
const OLDEST = ticks(365 * 86_400);

export const compileRelicShader = ({ ribbons }: Graphics): DrawRibbon => ribbons.compile(fragment);

/** The ancient channels of the whole exhibition, as a texture. It is drawn again every ten minutes, when they change. */
export class RelicTexture {
  readonly #target: RenderTarget;
  #drawn: readonly ChannelRecord[] | undefined;

  constructor(
    private readonly graphics: Graphics,
    private readonly drawRelic: DrawRibbon,
  ) {
    this.#target = new RenderTarget(graphics.gl);
  }

  get texture(): WebGLTexture {
    return this.#target.texture;
  }

  update(relics: readonly ChannelRecord[]): void {
    if (relics === this.#drawn) return;
    this.#drawn = relics;
    const { gl } = this.graphics;
    this.#target.bind();
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (const relic of relics) {
      const age = Math.log(1 + (relics.at(-1)!.tick - relic.tick) / YOUNGEST) / Math.log(OLDEST / YOUNGEST);
      this.drawRelic({
        ribbon: ribbonOfRecord(relic),
        extent: EXTENT,
        uniforms: { u_age: Math.min(age, 1), u_identity: (relic.tick % 997) / 997 },
      });
    }
  }

  dispose(): void {
    this.#target.dispose();
  }
}
