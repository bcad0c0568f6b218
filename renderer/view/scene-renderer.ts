import type { LookName } from "#config/look-colours.ts";
import type { Point, Rectangle } from "#core/geometry/geometry.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { paletteUniforms } from "./colour.ts";
import { CrossFade } from "./cross-fade.ts";
import { Graphics } from "./gl/graphics.ts";
import type { Viewport } from "./gl/program.ts";
import { LandCache } from "./land/land-cache.ts";
import type { LayerInput } from "./layers/layer.ts";
import { LAYERS } from "./layers/list.ts";
import { canUseShader, LOOK_STYLES } from "./look-shading.ts";

const CROSS_FADE_MS = 1800;
/** Shorter, so that a visitor who touches a replay gets the live river back at once. */
const LEAVE_REPLAY_MS = 300;

interface SceneInput {
  snapshot: Snapshot;
  history: RecentHistory;
  /** The rectangle of the world to draw. */
  bounds: Rectangle;
  /** The rectangle that the whole picture shows, if this is one display or one tile of it. */
  pictureBounds?: Rectangle;
  fingers?: readonly Point[];
  /** The real river's picture, once it has loaded. */
  baseMap?: HTMLImageElement;
}

const isReplay = ({ tick, shownTick }: Snapshot): boolean => shownTick !== tick;

/** Draws a scene by updating the land cache, and then drawing each of `LAYERS`. */
export class SceneRenderer {
  /** False during a replay or a rebuild of the floodplain, when frames are slower than usual. */
  steady = false;
  /** False while the same snapshot would give another picture, because the land is being rebuilt or faded in. */
  finished = true;
  readonly #graphics: Graphics;
  readonly #land: LandCache;
  readonly #crossFade: CrossFade;
  readonly #layers: ((input: LayerInput) => void)[];
  /** The keys are compared with the next frame's, to find changes that need a cross-fade. */
  #previous: { scene: SceneInput; viewportKey: string; contentKey: string } | undefined;

  constructor(gl: WebGL2RenderingContext) {
    const graphics = new Graphics(gl);
    this.#graphics = graphics;
    this.#land = new LandCache(graphics);
    this.#crossFade = new CrossFade(graphics);
    this.#layers = LAYERS.map((layer) => layer(graphics));
  }

  /** Compiles a look's shaders in the background. Until this returns true, drawing the look would wait for them. */
  prepareLook(look: LookName): boolean {
    return this.#graphics.programs.prepare((fragment) => canUseShader(look, fragment));
  }

  /** Draws one complete picture, however long it takes. */
  drawStill(scene: SceneInput): void {
    this.#land.prepare(scene.snapshot, scene.history, this.#shareUniforms(scene), { finishNow: true });
    this.#land.update(scene.snapshot, { redrawAll: true, baseMap: scene.baseMap });
    this.#drawLayers(scene);
  }

  /** Draws a frame of the running show. A new look, a new river and a replay each begin with a cross-fade. */
  drawFrame(scene: SceneInput, nowMs: number): void {
    const { snapshot, history, baseMap } = scene;
    const viewport = this.#shareUniforms(scene);
    const previous = this.#previous;
    const landReady = this.#land.prepare(snapshot, history, viewport, { finishNow: false });
    const viewportKey = JSON.stringify(viewport);
    const contentKey = JSON.stringify([
      snapshot.look,
      snapshot.riverStartTick,
      isReplay(snapshot),
      landReady,
      history.generation,
      Boolean(baseMap),
    ]);
    const sameCanvas = previous?.viewportKey === viewportKey;
    const sameContent = sameCanvas && previous.scene.history === history && previous.contentKey === contentKey;
    if (!sameCanvas) this.#crossFade.cancel();
    else if (!sameContent) {
      // The canvas is not preserved between frames, so the previous frame is drawn again to be copied.
      this.#drawLayers(previous.scene);
      this.#shareUniforms(scene);
      this.#crossFade.draw(nowMs);
      this.#crossFade.start(nowMs, isReplay(previous.scene.snapshot) ? LEAVE_REPLAY_MS : CROSS_FADE_MS);
    }
    if (previous && previous.scene.snapshot.riverStartTick !== snapshot.riverStartTick)
      this.#land.forgetPreviousPicture();
    this.#land.update(snapshot, { redrawAll: !sameContent, baseMap });
    this.#drawLayers(scene);
    this.#crossFade.draw(nowMs);
    const hasAllLand = landReady || !LOOK_STYLES[snapshot.look.name].drawsLand;
    this.steady = !isReplay(snapshot) && hasAllLand;
    this.finished = hasAllLand && !this.#crossFade.running;
    this.#previous = { scene, viewportKey, contentKey };
  }

  /** Multiplies the colours on the canvas. */
  dim(factor: number): void {
    this.#graphics.multiply({ multiplyColour: factor });
  }

  /** Call before anything of a scene is drawn. */
  #shareUniforms({ bounds, snapshot: { look } }: SceneInput): Viewport {
    const { gl, programs } = this.#graphics;
    const viewport = { u_viewBounds: bounds, u_pixelSize: (bounds[2] - bounds[0]) / gl.drawingBufferWidth };
    programs.shared = { ...viewport, ...paletteUniforms(look), u_onPaper: Number(LOOK_STYLES[look.name].onPaper) };
    return viewport;
  }

  #drawLayers(scene: SceneInput): void {
    const { snapshot, fingers = [] } = scene;
    const input: LayerInput = {
      snapshot,
      fingers,
      history: scene.history,
      viewport: this.#shareUniforms(scene),
      style: LOOK_STYLES[snapshot.look.name],
      land: this.#land,
      pictureBounds: scene.pictureBounds ?? scene.bounds,
    };
    this.#graphics.bindCanvas();
    for (const draw of this.#layers) draw(input);
  }
}
