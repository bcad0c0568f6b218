import type { LookName } from "#config/look-colours.ts";
import { distance, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import { cameraOf, type Snapshot } from "#core/picture/snapshot.ts";
import { farRiversIn } from "#core/picture/far-river.ts";
import { paletteUniforms } from "./colour.ts";
import { CrossFade } from "./cross-fade.ts";
import { Graphics } from "./gl/graphics.ts";
import { LandCache, type LandScene } from "./land/land-cache.ts";
import type { LayerInput } from "./layers/layer.ts";
import { GROUND_LAYERS, TOP_LAYERS } from "./layers/list.ts";
import { canUseShader, LOOK_STYLES } from "./look-shading.ts";
import { withReliefMargin } from "./land/plan-windows.ts";
import { lightUniforms } from "./daylight.ts";
import { Viewport } from "./gl/viewport.ts";
import { Relief } from "./relief.ts";
import { throwIfContextLost } from "./gl/context.ts";

/** Shorter, so that a visitor who touches a replay gets the live river back at once. */
const LEAVE_REPLAY_MS = 300;
const CUT_FADE_MS = 1800;
/** For the detail that a move leaves out in software. The camera is nearly still at both its ends. */
const DETAIL_FADE_MS = 300;
/** A camera that jumps by this share of the picture has cut. A fader's steps are smaller. */
const CUT_SHARE = 0.12;
/** In hours. The land's lighting catches up with a smaller change within a second. */
const SUN_JUMP = 0.3;

interface SceneInput {
  snapshot: Snapshot;
  history: RecentHistory;
  /** The rectangle of the picture to draw. */
  bounds: Rectangle;
  /** The rectangle of the whole picture, if this is one display or one tile of it. */
  pictureBounds?: Rectangle;
  /** What the camera's widths are counted across, if not the world's own shape. */
  frame?: Rectangle;
  fingers?: readonly Point[];
  /** The real river's picture, once it has loaded. */
  baseMap?: HTMLImageElement;
}

type Scene = LandScene & Pick<SceneInput, "fingers">;

const isReplay = ({ tick, shownTick }: Snapshot): boolean => shownTick !== tick;

function isCut({ view: before }: Scene, { view, snapshot }: Scene): boolean {
  if (before.key === view.key || snapshot.cameraMove.length > 0) return false;
  const [left, top, right, bottom] = view.camera.frame;
  // The lower half of the picture is always land.
  const points: Point[] = [
    [0, 0],
    [left, bottom],
    [right, bottom],
  ];
  const jump = Math.max(...points.map((point) => distance(point, view.camera.project(before.camera.unproject(point)))));
  return jump > (snapshot.look.calm ? 1e-6 : CUT_SHARE * Math.max(right - left, bottom - top));
}

/** Whether the land must be shaded again at once, since no tick will come to do it. */
function changedInPause({ snapshot: before }: Scene, { snapshot }: Scene): boolean {
  const shaded = ({ look, structures }: Snapshot): string => JSON.stringify([look.sun, look.palette, structures.towns]);
  return before.tick === snapshot.tick && shaded(before) !== shaded(snapshot);
}

/** Draws a scene: it updates the land's cache, draws `GROUND_LAYERS`, raises them, and draws `TOP_LAYERS`. */
export class SceneRenderer {
  /** False during a replay or a first build of the land, when frames are slower than usual. */
  steady = false;
  /** False while the same snapshot would give another picture, because the land is being built or faded in. */
  finished = true;
  readonly #graphics: Graphics;
  readonly #land: LandCache;
  readonly #relief: Relief;
  readonly #crossFade: CrossFade;
  readonly #groundLayers: ((input: LayerInput) => void)[];
  readonly #topLayers: ((input: LayerInput) => void)[];
  /** The keys are compared with the next frame's, to find changes that need a cross-fade. */
  #previous: { scene: Scene; canvasKey: string; contentKey: string } | undefined;

  constructor(
    gl: WebGL2RenderingContext,
    private readonly onSlowWork = (): void => {},
  ) {
    const graphics = new Graphics(gl);
    graphics.programs.onCompiling = onSlowWork;
    this.#graphics = graphics;
    this.#land = new LandCache(graphics);
    this.#relief = new Relief(graphics);
    this.#crossFade = new CrossFade(graphics);
    this.#groundLayers = GROUND_LAYERS.map((layer) => layer(graphics));
    this.#topLayers = TOP_LAYERS.map((layer) => layer(graphics));
  }

  /** For a film, whose frames may take as long as they need. */
  takeTime(): void {
    this.#graphics.isSlow = false;
  }

  /** Compiles a look's shaders in the background. Until this returns true, drawing the look would wait for them. */
  prepareLook(look: LookName): boolean {
    return this.#graphics.programs.prepare((fragment) => canUseShader(look, fragment));
  }

  /** Draws one complete picture, however long it takes. */
  drawStill(input: SceneInput): void {
    const scene = this.#sceneOf(input);
    try {
      this.#shareUniforms(scene);
      if (LOOK_STYLES[scene.snapshot.look.name].drawsLand) this.#land.drawStill(scene);
      else this.#land.clear();
      this.#drawLayers(scene, true);
    } finally {
      // A lost context can make compiling fail with some other error.
      throwIfContextLost(this.#graphics.gl);
    }
  }

  /** Draws a frame of the running show. A new look, a new river, a replay and a cut each begin with a cross-fade. */
  drawFrame(input: SceneInput, nowMs: number): void {
    const scene = this.#sceneOf(input);
    const { snapshot, history, baseMap, view } = scene;
    const { look, riverStartTick } = snapshot;
    const land = this.#land;
    const previous = this.#previous;
    const before = previous?.scene;
    const canvasKey = String([view.bounds, view.size]);
    const contentKey = JSON.stringify([
      [look.name, look.fields, look.isSavanna, look.hardGround, look.showsSpeed, look.calm],
      riverStartTick,
      isReplay(snapshot),
      history.generation,
      Boolean(baseMap),
    ]);
    const sameContent =
      before?.history === history &&
      previous?.contentKey === contentKey &&
      Math.abs(look.sun - before.snapshot.look.sun) < SUN_JUMP;
    const cuts = before !== undefined && isCut(before, scene);
    if (previous?.canvasKey !== canvasKey) this.#crossFade.cancel();
    else if (!sameContent || cuts)
      this.#fadeFrom(previous.scene, nowMs, cuts && sameContent ? CUT_FADE_MS : 1000 * look.fadeSeconds);
    else if (this.#isHurried(before) !== this.#isHurried(scene)) this.#fadeFrom(before, nowMs, DETAIL_FADE_MS);

    const { drawsLand } = LOOK_STYLES[look.name];
    const isOtherRiver = !land.isReadyFor(history) && riverStartTick !== before?.snapshot.riverStartTick;
    if (!drawsLand || isOtherRiver) land.clear();
    this.#shareUniforms(scene);
    const reshades = !sameContent || changedInPause(before, scene);
    if (reshades) this.onSlowWork();
    if (drawsLand) land.update(scene, nowMs, { cuts, reshades });
    this.#drawLayers(scene);
    this.#crossFade.draw(nowMs);
    const hasLand = land.isReadyFor(history) || !drawsLand;
    this.steady = !isReplay(snapshot) && hasLand;
    this.finished = hasLand && land.isSettled && !this.#crossFade.running;
    this.#previous = { scene, canvasKey, contentKey };
  }

  /** Multiplies the colours on the canvas. */
  dim(factor: number): void {
    this.#graphics.multiply({ multiplyColour: factor });
  }

  #isHurried({ snapshot: { cameraMove } }: Scene): boolean {
    return cameraMove.age < cameraMove.length && this.#graphics.isSlow;
  }

  #sceneOf({ bounds, pictureBounds = bounds, frame, ...input }: SceneInput): Scene {
    const { drawingBufferWidth, drawingBufferHeight } = this.#graphics.gl;
    const view = new Viewport(cameraOf(input.snapshot, 0, frame), bounds, [drawingBufferWidth, drawingBufferHeight]);
    return { ...input, view, picture: pictureBounds };
  }

  /** The canvas is not preserved between frames, so a scene is drawn again to be copied. */
  #fadeFrom(scene: Scene, nowMs: number, duration: number): void {
    this.#drawLayers(scene);
    this.#crossFade.draw(nowMs);
    this.#crossFade.start(scene.view, nowMs, isReplay(scene.snapshot) ? LEAVE_REPLAY_MS : duration);
  }

  /** Call before anything of a scene is drawn. */
  #shareUniforms({ view, snapshot: { look, tick } }: Scene): void {
    const style = LOOK_STYLES[look.name];
    const light = lightUniforms(look, style, tick);
    this.#graphics.share({
      ...paletteUniforms(look),
      ...light,
      u_eye: view.camera.eye,
      u_onPaper: Number(style.onPaper),
    });
  }

  #drawLayers(scene: Scene, isStill = false): void {
    const { snapshot, view, fingers = [] } = scene;
    const style = LOOK_STYLES[snapshot.look.name];
    const viewport = withReliefMargin(view);
    const target = this.#relief.targetFor(viewport);
    const farRivers = style.drawsLand ? farRiversIn(viewport.worldBounds, snapshot) : [];
    const isHurried = this.#isHurried(scene);
    const input: LayerInput = {
      ...scene,
      isHurried,
      fingers,
      viewport,
      target,
      style,
      land: this.#land.shown,
      farRivers,
    };
    this.#shareUniforms(scene);
    this.#graphics.bind(viewport, target);
    for (const draw of this.#groundLayers) draw(input);
    this.#relief.draw(input, isStill);
    for (const draw of this.#topLayers) draw(input);
  }
}
