import type { Contact, Placement, Position, Snapshot } from "../protocol.ts";
import { clamp, type Rectangle } from "../river/geometry.ts";
import { datedCourses } from "../show/courses.ts";
import type { Past } from "../show/past.ts";
import { framing, placeAt, positionOf } from "../show/world.ts";
import { Captions, legible } from "./captions.ts";
import { openContext, rendererName } from "./gl.ts";
import { watchKeys } from "./keys.ts";
import { Languages } from "./languages.ts";
import { Legend } from "./legend.ts";
import { Painter } from "./painter.ts";
import { watchPointers } from "./pointers.ts";

const SHORT_OF_WHITE = 253 / 255;

export interface ViewListener {
  contact(contact: Contact): void;
  language(code: string): void;
}

export const part = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** One screen's window on the river: it draws the latest snapshot, and reports the fingers on it. */
export class View {
  /** How many frames have been drawn. */
  frames = 0;
  placement: Placement = { part: [0, 0, 1, 1], rotate: 0, words: true };
  /** The fraction of the screen's resolution to draw at. */
  scale = 1;
  readonly renderer: string;
  readonly #stage = part("stage");
  readonly #canvas: HTMLCanvasElement;
  readonly #captions = new Captions(part("captions"), part("caption"));
  readonly #legend = new Legend(part("legend"));
  readonly #languages: Languages;
  readonly #fingers: () => Position[];
  #painter: Painter | undefined;
  #subject: { snapshot: Snapshot; past: Past } | undefined;
  #stale = false;

  /** Gives nothing where the page cannot have WebGL2. */
  static open(listener: ViewListener): View | undefined {
    const gl = openContext(part<HTMLCanvasElement>("river"));
    return gl ? new View(gl, listener) : undefined;
  }

  private constructor(
    private readonly gl: WebGL2RenderingContext,
    listener: ViewListener,
  ) {
    const canvas = (this.#canvas = gl.canvas as HTMLCanvasElement);
    this.renderer = rendererName(gl);
    this.#painter = new Painter(gl);
    this.#languages = new Languages(part("languages"), (code) => listener.language(code));
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#painter = undefined;
    });
    canvas.addEventListener("webglcontextrestored", () => (this.#painter = new Painter(gl)));
    const report = (contact: Contact): void => {
      if (!this.#subject) return;
      this.#stale = true;
      const { world } = this.#subject.snapshot;
      const { x, y } = positionOf(world, placeAt(this.#frame(world), contact.x, contact.y));
      listener.contact({ ...contact, x: clamp(x, 0, 1), y: clamp(y, 0, 1) });
    };
    const [pointers, keys] = [watchPointers(canvas, report), watchKeys(report)];
    this.#fingers = (): Position[] => [...pointers.values(), keys() ?? []].flat();
  }

  /**
   * When a context or its process dies with a frame on its way, Chromium shows pure white in that frame's place.
   * The page's filter makes pure white transparent, and the picture is kept just short of it.
   */
  guardAgainstFlashes(): void {
    this.#canvas.classList.add("guarded");
  }

  /** Whether its frame rate is the usual one, with no rebuild or replay under way. */
  get settled(): boolean {
    return this.#painter?.settled ?? false;
  }

  show(snapshot: Snapshot, past: Past): void {
    this.#subject = { snapshot, past };
    this.#stale = true;
  }

  /** Call once a display frame. It draws only when something has changed. */
  draw(now: number): void {
    if (this.#stale) this.#redraw(now);
    // Chromium shows a lost canvas as white, with any words drawn over it, and may do so before it tells of the loss.
    if (this.gl.isContextLost()) this.#stage.style.opacity = "0";
  }

  #redraw(now: number): void {
    if (!this.#subject || !this.#painter || this.gl.isContextLost()) return;
    const { snapshot, past } = this.#subject;
    this.#stale = false;
    this.#fitCanvas();
    const frame = this.#frame(snapshot.world);
    const fingers = this.#fingers().map(({ x, y }) => placeAt(frame, x, y));
    this.#painter.paint({ snapshot, past, frame, fingers }, now);
    if (this.#canvas.classList.contains("guarded")) this.#painter.dim(SHORT_OF_WHITE);
    this.#stage.style.opacity = "";
    this.#letter(snapshot, past, frame);
    if (this.frames++ === 0) performance.mark("first frame");
  }

  #letter(snapshot: Snapshot, past: Past, frame: Rectangle): void {
    const { look, telling, moment } = snapshot;
    const { words } = this.placement;
    document.body.style.setProperty("--ground", look.palette.ground);
    document.body.style.setProperty("--text", legible(look.palette));
    const courses = words ? datedCourses(past, moment, look) : [];
    const footing = this.#legend.show(courses, look, telling.language, this.#canvas);
    const buttons = this.#languages.show(words ? telling : { ...telling, choices: [] });
    this.#captions.show(words ? snapshot : { ...snapshot, caption: undefined }, frame, [buttons, footing]);
  }

  #frame(world: Rectangle): Rectangle {
    const {
      aspect = this.#canvas.clientWidth / this.#canvas.clientHeight,
      part: [left, top, right, bottom],
    } = this.placement;
    const wall = framing(world, aspect);
    return [...placeAt(wall, left, top), ...placeAt(wall, right, bottom)];
  }

  #fitCanvas(): void {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    const sides = this.placement.rotate % 180 === 0 ? [box.width, box.height] : [box.height, box.width];
    const [width, height] = sides.map((length) => Math.max(1, Math.round(length * devicePixelRatio * this.scale)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }
}

export function everyFrame(draw: (now: number) => void): void {
  requestAnimationFrame((now) => {
    // Asked for first, so that one bad frame cannot end the show.
    everyFrame(draw);
    draw(now);
  });
}
