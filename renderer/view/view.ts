import type { Contact, Position, Snapshot } from "../protocol.ts";
import { clamp, type Rectangle } from "../river/geometry.ts";
import { datedCourses } from "../show/courses.ts";
import type { Past } from "../show/past.ts";
import { framing, placeAt, positionOf } from "../show/world.ts";
import { showCaption } from "./captions.ts";
import { openContext, rendererName } from "./gl.ts";
import { watchKeys } from "./keys.ts";
import { Legend } from "./legend.ts";
import { Painter } from "./painter.ts";
import { watchPointers } from "./pointers.ts";

/** One screen's window on the river: it draws the latest snapshot, and reports the fingers on it. */
export class View {
  /** How many frames have been drawn. */
  frames = 0;
  readonly renderer: string;
  readonly #canvas: HTMLCanvasElement;
  readonly #caption = document.getElementById("caption")!;
  readonly #legend = new Legend(document.querySelector<HTMLCanvasElement>("#legend")!);
  readonly #fingers: () => Position[];
  #painter: Painter | undefined;
  #subject: { snapshot: Snapshot; past: Past } | undefined;
  #stale = false;

  /** Gives nothing where the page cannot have WebGL2. */
  static open(onContact: (contact: Contact) => void): View | undefined {
    const gl = openContext(document.querySelector("canvas")!);
    return gl ? new View(gl, onContact) : undefined;
  }

  private constructor(gl: WebGL2RenderingContext, onContact: (contact: Contact) => void) {
    const canvas = (this.#canvas = gl.canvas as HTMLCanvasElement);
    this.renderer = rendererName(gl);
    this.#painter = new Painter(gl);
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
      onContact({ ...contact, x: clamp(x, 0, 1), y: clamp(y, 0, 1) });
    };
    const [pointers, keys] = [watchPointers(canvas, report), watchKeys(report)];
    this.#fingers = (): Position[] => [...pointers.values(), keys() ?? []].flat();
  }

  show(snapshot: Snapshot, past: Past): void {
    this.#subject = { snapshot, past };
    this.#stale = true;
  }

  /** Call once a display frame. It draws only when something has changed. */
  draw(now: number): void {
    if (!this.#stale || !this.#subject || !this.#painter) return;
    const { snapshot, past } = this.#subject;
    this.#stale = false;
    this.#fitCanvas();
    const frame = this.#frame(snapshot.world);
    const fingers = this.#fingers().map(({ x, y }) => placeAt(frame, x, y));
    this.#painter.paint({ snapshot, past, frame, fingers }, now);
    this.#legend.show(datedCourses(past, snapshot.moment, snapshot.look), snapshot.look);
    showCaption(this.#caption, snapshot);
    if (this.frames++ === 0) performance.mark("first frame");
  }

  #frame(world: Rectangle): Rectangle {
    return framing(world, this.#canvas.width / this.#canvas.height);
  }

  #fitCanvas(): void {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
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
