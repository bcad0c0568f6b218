import { datedCourses } from "#core/history/dated-courses.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import type { Contact } from "#core/input/contact.ts";
import { WHOLE_PICTURE } from "#core/messages/view-config.ts";
import { cameraOf, type Snapshot } from "#core/picture/snapshot.ts";
import { clamp, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { fractionsOf, pointAt, type Position, visibleBounds } from "#core/geometry/world.ts";
import { turned } from "#core/geometry/sides.ts";
import { readableTextColour } from "./colour.ts";
import { elementById } from "./dom.ts";
import { openContext, rendererName } from "./gl/context.ts";
import { watchKeyboard } from "./input/keyboard-cursor.ts";
import { watchPointers } from "./input/pointers.ts";
import { LookChanger } from "./look-changer.ts";
import { Captions } from "./overlays/captions.ts";
import { LanguageButtons } from "./overlays/language-buttons.ts";
import { MapKeyOverlay } from "./overlays/map-key-overlay.ts";
import { SceneRenderer } from "./scene-renderer.ts";
import { fontFamily, TEXT_SIZE } from "./overlays/fonts.ts";
import { ScreenSpace } from "./overlays/screen-space.ts";
import { renderMarkers } from "./overlays/markers.tsx";
import { LabelOverlay } from "./overlays/labels.tsx";
import { BaseMapLoader } from "./land/base-map.ts";
import type { PanelContent } from "./overlays/map-key-panels.ts";

/** See `guardAgainstFlashes`. */
const JUST_UNDER_WHITE = 253 / 255;

interface ViewListener {
  onContact(contact: Contact): void;
  onLanguageChosen(code: string): void;
  /** Called before work that can make frames slow: compiling shaders, or shading all the land at once. */
  onSlowWork?(): void;
  /** True on the web page. A wall must never leave the show. */
  opensLinks?: boolean;
}

/** It lies under the captions, so that the inviting hand or a label's line never covers a word. */
function addOverlay(id: string): HTMLElement {
  const overlay = Object.assign(document.createElement("div"), { id, ariaHidden: "true" });
  elementById("captions").before(overlay);
  return overlay;
}

/** One page's picture of the river. It draws the latest snapshot with its text, and reports touches. */
export class View {
  framesDrawn = 0;
  placement = WHOLE_PICTURE;
  /** The fraction of the screen's resolution to draw at. */
  scale = 1;
  /** Elements of the page that captions and labels must not cover. */
  keepClearOf: HTMLElement[] = [];
  /** Whether the page has turned it a quarter clockwise. The map's key and the arrow keys then stay upright. */
  isTurned = false;
  readonly rendererName: string;
  readonly #root = elementById("view");
  readonly #canvas: HTMLCanvasElement;
  readonly #captions = new Captions(elementById("captions"), elementById("caption"));
  readonly #mapKey = new MapKeyOverlay(elementById("map-key"));
  readonly #markers = addOverlay("markers");
  readonly #labels = new LabelOverlay(addOverlay("labels"));
  readonly #dimmer = this.#root.appendChild(Object.assign(document.createElement("div"), { id: "dimmer" }));
  readonly #baseMap = new BaseMapLoader();
  readonly #languageButtons: LanguageButtons;
  readonly #pointers: ReadonlyMap<number, Position>;
  readonly #keyboardCursor: () => Position | undefined;
  /** Undefined while the WebGL context is lost. */
  #renderer: SceneRenderer | undefined;
  #lookChanger!: LookChanger;
  #latest: { snapshot: Snapshot; history: RecentHistory } | undefined;
  #needsRedraw = false;

  /** Returns undefined if the browser has no WebGL2. */
  static open(listener: ViewListener): View | undefined {
    const gl = openContext(elementById<HTMLCanvasElement>("river"));
    return gl ? new View(gl, listener) : undefined;
  }

  private constructor(
    private readonly gl: WebGL2RenderingContext,
    listener: ViewListener,
  ) {
    const canvas = gl.canvas as HTMLCanvasElement;
    this.#canvas = canvas;
    this.rendererName = rendererName(gl);
    const startRenderer = (): void => {
      this.#renderer = new SceneRenderer(gl, () => listener.onSlowWork?.());
      this.#needsRedraw = true;
      this.#lookChanger = new LookChanger(this.#renderer, () => listener.onSlowWork?.());
    };
    startRenderer();
    this.#languageButtons = new LanguageButtons(elementById("languages"), (code) => listener.onLanguageChosen(code));
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#renderer = undefined;
    });
    canvas.addEventListener("webglcontextrestored", startRenderer);
    const onContact = (contact: Contact): void => {
      if (!this.#latest) return;
      this.#needsRedraw = true;
      const { world } = this.#latest.snapshot;
      const { x, y } = fractionsOf(world, pointAt(this.#boundsIn(world), contact.x, contact.y));
      listener.onContact({ ...contact, x: clamp(x, 0, 1), y: clamp(y, 0, 1) });
    };
    this.#pointers = watchPointers(canvas, onContact);
    this.#keyboardCursor = watchKeyboard(onContact, () => (this.isTurned ? 3 : 0));
    this.#labels.opensLinks = listener.opensLinks ?? false;
  }

  /**
   * If the WebGL context dies while a frame is on its way to the screen, Chromium shows that frame as pure white.
   * This turns on a CSS filter that makes pure white transparent, and keeps the picture just darker than white.
   */
  guardAgainstFlashes(): void {
    this.#canvas.classList.add("guarded");
  }

  /** See `SceneRenderer.steady`. */
  get steady(): boolean {
    return this.#renderer?.steady ?? false;
  }

  get contextLost(): boolean {
    return this.gl.isContextLost();
  }

  setSnapshot(snapshot: Snapshot, history: RecentHistory): void {
    this.#latest = { snapshot, history };
    void this.#baseMap.load(history.realRiver);
    this.#needsRedraw = true;
  }

  /** Call on every animation frame. It draws only if something has changed. */
  draw(now: number): void {
    if (this.#needsRedraw) this.#redraw(now);
    // Chromium shows a lost canvas as white, sometimes before the "webglcontextlost" event.
    if (this.contextLost) this.#root.style.opacity = "0";
  }

  #redraw(now: number): void {
    if (!this.#latest || !this.#renderer || this.contextLost) return;
    const { history } = this.#latest;
    const snapshot = this.#lookChanger.drawable(this.#latest.snapshot, now);
    this.#needsRedraw = snapshot !== this.#latest.snapshot;
    if (!snapshot) return;
    this.#resizeCanvas();
    const bounds = this.#boundsIn(snapshot.world);
    const fingers = Array.from(this.#pointers.values(), ({ x, y }) =>
      cameraOf(snapshot).unproject(pointAt(bounds, x, y)),
    );
    this.#renderer.drawFrame(
      {
        snapshot,
        history,
        bounds,
        pictureBounds: this.#pictureBoundsIn(snapshot.world),
        fingers,
        baseMap: this.#baseMap.image,
      },
      now,
    );
    // A follower with no leader gets one snapshot, and no more.
    this.#needsRedraw ||= !this.#renderer.finished;
    if (this.#canvas.classList.contains("guarded")) this.#renderer.dim(JUST_UNDER_WHITE);
    this.#root.style.opacity = "";
    this.#updateOverlays(snapshot, history, bounds);
    if (this.framesDrawn++ === 0) performance.mark("first frame");
  }

  #updateOverlays(snapshot: Snapshot, history: RecentHistory, bounds: Rectangle): void {
    const { look, captionLayout, shownTick } = snapshot;
    const { showsText } = this.placement;
    const { realRiver } = history;
    document.body.style.setProperty("--ground", look.palette.ground);
    document.body.style.setProperty("--text", readableTextColour(look.palette));
    const courses = datedCourses(history, shownTick, look);
    const size: Point = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    const screen = new ScreenSpace(cameraOf(snapshot), bounds, size);
    const { style, dataset } = this.#root;
    Object.assign(this.#dimmer.style, {
      opacity: 1 - snapshot.brightness,
      display: snapshot.brightness < 1 ? "" : "none",
    });
    dataset.look = look.name;
    dataset.font = snapshot.mapKey.font.toLowerCase();
    style.fontFamily = fontFamily(snapshot.mapKey.font);
    style.setProperty("--caption-size", `${TEXT_SIZE * Math.min(...size) * captionLayout.scale}px`);
    const cursor = this.#keyboardCursor();
    const obstacles = [
      ...this.keepClearOf.map((element): Rectangle => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return this.#fromPage([left, top, right, bottom]);
      }),
      ...renderMarkers(this.#markers, {
        snapshot,
        screen,
        realRiver,
        cursor: cursor && pointAt(bounds, cursor.x, cursor.y),
      }),
      ...this.#updateMapKey(showsText ? { snapshot, courses, realRiver } : undefined, screen),
      ...this.#languageButtons.update(showsText ? captionLayout : { ...captionLayout, choices: [] }),
    ];
    this.#captions.update(
      showsText ? snapshot : { ...snapshot, caption: undefined },
      screen,
      obstacles,
      this.#labels.bounds,
    );
    this.#labels.update(snapshot, screen, [...obstacles, ...this.#captions.bounds]);
  }

  #updateMapKey(content: PanelContent | undefined, screen: ScreenSpace): Rectangle[] {
    if (!this.isTurned || !content) return this.#mapKey.update(content, screen);
    const { camera, bounds, size } = screen;
    const upright = new ScreenSpace(camera, [bounds[1], bounds[0], bounds[3], bounds[2]], [size[1], size[0]]);
    const trays = content.snapshot.trays.map((one) => ({ ...one, side: (one.side + 1) % 4, at: turned(one.at, 1) }));
    const covered = this.#mapKey.update({ ...content, snapshot: { ...content.snapshot, trays } }, upright);
    return covered.map((area) => this.#fromPage(area));
  }

  /** Converts a rectangle of the page to this view's own pixels. */
  #fromPage([left, top, right, bottom]: Rectangle): Rectangle {
    return this.isTurned ? [top, innerWidth - right, bottom, innerWidth - left] : [left, top, right, bottom];
  }

  /** The rectangle of the picture that all the displays show together. */
  #pictureBoundsIn(world: Rectangle): Rectangle {
    return visibleBounds(world, this.placement.aspect ?? this.#canvas.clientWidth / this.#canvas.clientHeight);
  }

  /** The rectangle of the picture that this view shows. */
  #boundsIn(world: Rectangle): Rectangle {
    const { part } = this.placement;
    const wholePicture = this.#pictureBoundsIn(world);
    return [...pointAt(wholePicture, part[0], part[1]), ...pointAt(wholePicture, part[2], part[3])];
  }

  #resizeCanvas(): void {
    const canvas = this.#canvas;
    // This is its size before any rotation or corner pinning.
    const style = getComputedStyle(canvas);
    const sides = [style.width, style.height].map(parseFloat);
    const [width, height] = sides.map((length) => Math.max(1, Math.round(length * devicePixelRatio * this.scale)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }
}
