import { SLIDER_TILT, withZoom, zoomOf } from "#core/geometry/camera-sliders.ts";
import { fractionsOf, pointAt, type Position } from "#core/geometry/world.ts";
import { hasLand } from "#core/models/river-constants.ts";
import type { Command } from "#core/commands/commands.ts";
import { Show } from "#core/show/show.ts";
import { elementById } from "../view/dom.ts";

/** A slider's steps are short moves, so that the picture glides. */
const SLIDER_SECONDS = 0.8;
/** Of the zoom's whole range, for each pixel that a wheel scrolls. */
const ZOOM_PER_PIXEL = 0.0008;

/** The web page's zoom and tilt. The zoom closes on the river, or with a wheel on what is under the pointer. */
export class CameraSliders {
  readonly #zoom = document.querySelector<HTMLInputElement>("input[name=zoom]")!;
  readonly #tilt = document.querySelector<HTMLInputElement>("input[name=tilt]")!;

  constructor(
    private readonly getShow: () => Show,
    private readonly submit: (command: Command) => void,
    private readonly isTurned: () => boolean,
  ) {
    this.#tilt.max = String(SLIDER_TILT);
    this.#zoom.addEventListener("input", () => this.#goTo(this.#zoom.valueAsNumber / 100, this.#nearestWater()));
    this.#tilt.addEventListener("input", () => this.#goTo(this.#zoom.valueAsNumber / 100));
    // A page that is embedded in another must still let that one scroll.
    if (self === top)
      elementById("river").addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
  }

  /** Call when the look or the show has changed. A view that is turned cannot tilt, or its sky would be at the side. */
  update(): void {
    const { cameraControl, settings } = this.getShow();
    const { pose, wholeWidths } = cameraControl.status;
    this.#zoom.valueAsNumber = 100 * zoomOf(pose, wholeWidths);
    this.#tilt.valueAsNumber = pose.tilt;
    this.#zoom.disabled = !hasLand(settings);
    this.#tilt.disabled = this.#zoom.disabled || settings.show.preset === "survey" || this.isTurned();
    if (this.isTurned() && pose.tilt > 0) this.submit({ type: "camera", pose: { ...pose, tilt: 0 }, seconds: 0 });
  }

  #nearestWater(): Position {
    const { river, cameraControl } = this.getShow();
    const { pose, world } = cameraControl.status;
    return fractionsOf(world, river.channel.point(river.channel.closestTo(...pointAt(world, pose.x, pose.y))));
  }

  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { camera, cameraControl } = this.getShow();
    const { pose, world, wholeWidths } = cameraControl.status;
    const zoom = zoomOf(pose, wholeWidths) - ZOOM_PER_PIXEL * event.deltaY;
    const { clientWidth, clientHeight } = event.target as HTMLElement;
    const under = fractionsOf(
      world,
      camera.placeAt({ x: event.offsetX / clientWidth, y: event.offsetY / clientHeight }),
    );
    const kept = withZoom(pose, zoom, wholeWidths).widths / pose.widths;
    this.#goTo(zoom, { x: under.x + kept * (pose.x - under.x), y: under.y + kept * (pose.y - under.y) });
    this.update();
  }

  #goTo(zoom: number, toward?: Position): void {
    const { pose, wholeWidths } = this.getShow().cameraControl.status;
    const next = { ...withZoom(pose, zoom, wholeWidths, toward), tilt: this.#tilt.valueAsNumber };
    this.submit({ type: "camera", pose: next, seconds: SLIDER_SECONDS });
  }
}
