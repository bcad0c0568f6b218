import recordShader from "#shaders/floodplain/channel-record.glsl";
import markColourShader from "#shaders/floodplain/mark-colour.glsl";
import { FloatPool } from "#core/basics/float-pool.ts";
import { ticks, TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import { type ChannelRecord, hasMarks, ribbonOfRecord } from "#core/history/lines.ts";
import { FLOODPLAIN_MEMORY, type RecentHistory } from "#core/history/recent-history.ts";
import { cropRibbon, HALF_WIDTH_OFFSET, RIBBON_STRIDE } from "#core/models/ribbon.ts";
import type { Graphics } from "../gl/graphics.ts";
import type { Uniforms } from "../gl/program.ts";
import { RenderTarget } from "../gl/render-target.ts";
import type { DrawRibbon } from "../gl/ribbon-renderer.ts";
import { Viewport } from "../gl/viewport.ts";

/** A texel's recency halves in this time. So 16 bits hold any age up to ten minutes, to a tenth of a second. */
const HALF_LIFE = ticks(150);

/** In half widths. A mark's colour reaches past the mark, whose edge a look may make ragged. */
const MARK_COLOUR_EXTENT = 1.5;

/** Fewer than this overlap too little for a depth pre-pass to save time. */
const MIN_RECORDS_FOR_PREPASS = 100;
const SOFT_EDGE_PIXELS = 3;

export interface RecordShaders {
  drawRecord: DrawRibbon;
  drawMarkColour: DrawRibbon;
}

/** Only one item in this many hides the others. Neighbours overlap so much that more would gain nothing. */
const ITEMS_PER_OCCLUDER = 12;

/**
 * Draws items in order, but spares the pixels that a later item will cover. The bound target needs a depth buffer.
 * `drawOpaquePart` must stay within the pixels that `draw` replaces entirely.
 */
export function drawWithDepthPrepass<Item>(
  gl: WebGL2RenderingContext,
  items: readonly Item[],
  drawOpaquePart: (item: Item) => void,
  draw: (item: Item) => void,
): void {
  const setDepth = (index: number): void => {
    const depth = 1 - index / items.length;
    gl.depthRange(depth, depth);
  };
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  gl.colorMask(false, false, false, false);
  for (let i = items.length - 1; i > 0; i -= ITEMS_PER_OCCLUDER) {
    setDepth(i);
    drawOpaquePart(items[i]);
  }
  gl.colorMask(true, true, true, true);
  gl.depthMask(false);
  for (const [i, item] of items.entries()) {
    setDepth(i);
    draw(item);
  }
  gl.depthMask(true);
  gl.disable(gl.DEPTH_TEST);
}

export function compileRecordShaders({ ribbons }: Graphics): RecordShaders {
  return { drawRecord: ribbons.compile(recordShader), drawMarkColour: ribbons.compile(markColourShader) };
}

/** The height of the scroll bar that a record leaves. Only scars on whole seconds leave one, and few are high. */
function ridgeHeight(kind: ChannelRecord["kind"], tick: number): number {
  if (kind === "lake") return 0.8;
  if (tick % TICKS_PER_SECOND !== 0) return 0;
  // Multiples of the golden ratio give an even, repeatable scatter.
  const scatter = (Math.abs(tick / TICKS_PER_SECOND) * 0.381_966) % 1;
  return scatter < 0.45 ? 0.08 : scatter ** 2;
}

/** A texture of when the river last left each spot. It is only a cache, and can always be redrawn from the history. */
export class FloodplainTexture {
  readonly #target: RenderTarget;
  readonly #markColours: RenderTarget;
  readonly #pool = new FloatPool();
  #drawnUntil = -Infinity;
  /** Recency is stored relative to the current half-life period, which this counts. */
  #period = 0;

  constructor(
    private readonly graphics: Graphics,
    private readonly shaders: RecordShaders,
    private readonly viewport: Viewport,
    private readonly history: RecentHistory,
  ) {
    this.#target = new RenderTarget(graphics.gl, viewport.size, {
      internalFormat: graphics.gl.RGBA16F,
      hasDepth: true,
    });
    this.#markColours = new RenderTarget(graphics.gl, viewport.size, {
      internalFormat: graphics.gl.R8,
      filter: graphics.gl.NEAREST,
    });
  }

  /** Draws the records up to a tick, but no more than about `maxRecords`. Returns whether all have been drawn. */
  advance(tick: number, maxRecords = Infinity): boolean {
    const due = this.history.linesBetween(Math.max(this.#drawnUntil, tick - FLOODPLAIN_MEMORY), tick);
    if (due.length === 0) return true;
    this.graphics.bind(this.viewport, this.#target);
    this.#drawnUntil = due[Math.min(maxRecords, due.length) - 1].tick;
    const batch = due.filter((record) => record.tick <= this.#drawnUntil);
    const draw = (record: ChannelRecord): void => this.#draw(record);
    // In a tilted view, a soft edge has no one width.
    if (batch.length < MIN_RECORDS_FOR_PREPASS || this.viewport.isTilted) batch.forEach(draw);
    else drawWithDepthPrepass(this.graphics.gl, batch, (record) => this.#drawOpaquePart(record), draw);
    return batch.length === due.length;
  }

  /** The land ages by land ticks, so that it waits for a flood. */
  uniforms(shownTick: number): Uniforms {
    const tick = this.history.landTickAt(shownTick);
    return {
      u_floodplain: this.#target.texture,
      u_markColours: this.#markColours.texture,
      u_recency: 2 ** (1 + this.#period - tick / HALF_LIFE),
      u_halfLife: HALF_LIFE / TICKS_PER_SECOND,
      u_memory: (tick - this.history.landTickAt(shownTick - FLOODPLAIN_MEMORY)) / TICKS_PER_SECOND,
      u_cycle: FLOODPLAIN_MEMORY / TICKS_PER_SECOND,
      u_now: (tick % FLOODPLAIN_MEMORY) / TICKS_PER_SECOND,
    };
  }

  dispose(): void {
    this.#target.dispose();
    this.#markColours.dispose();
  }

  #draw(record: ChannelRecord): void {
    const tick = this.history.landTickAt(record.tick);
    this.#enterPeriod(Math.floor(tick / HALF_LIFE));
    const ribbon = this.#ribbonInView(record);
    if (hasMarks(record)) {
      this.graphics.bind(this.viewport, this.#markColours);
      this.shaders.drawMarkColour({ ribbon, extent: MARK_COLOUR_EXTENT, blend: "replace" });
      this.graphics.bind(this.viewport, this.#target);
    }
    this.shaders.drawRecord({
      ribbon,
      fine: this.viewport.isTilted && record.kind === "scar",
      blend: { writeAlpha: 2 ** (tick / HALF_LIFE - this.#period - 1) },
      uniforms: { u_ridge: ridgeHeight(record.kind, tick), u_lake: Number(record.kind === "lake") },
    });
  }

  #drawOpaquePart(record: ChannelRecord): void {
    const ribbon = this.#ribbonInView(record);
    const pixel = this.viewport.finestPixel;
    // A ribbon is drawn a pixel wider than it says, so a half width of minus one pixel draws nothing.
    for (let at = HALF_WIDTH_OFFSET; at < ribbon.length; at += RIBBON_STRIDE)
      ribbon[at] = Math.max(ribbon[at] - SOFT_EDGE_PIXELS * pixel, -pixel);
    this.shaders.drawRecord({ ribbon, blend: "replace", uniforms: { u_ridge: 0, u_lake: 0 } });
  }

  /** A print's tile shows little of each scar. A lake stays whole, since its depth depends on where its ends are. */
  #ribbonInView(record: ChannelRecord): Float32Array {
    this.#pool.reset();
    const whole = ribbonOfRecord(record, this.#pool);
    const inView = cropRibbon(whole, this.viewport.worldBounds);
    return record.kind === "lake" && inView.length > 0 ? whole : inView;
  }

  /** Halving a float is exact, so the texture loses no precision however long the show runs. */
  #enterPeriod(period: number): void {
    if (period === this.#period) return;
    this.graphics.multiply({ multiplyAlpha: 2 ** (this.#period - period) });
    this.#period = period;
  }
}
