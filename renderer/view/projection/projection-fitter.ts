import { h, render } from "preact";
import type { Projection } from "#config/screen-schema.ts";
import { homographyMatrix, UNIT_SQUARE } from "#core/geometry/homography.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { BlendOverlay } from "./blend-overlay.tsx";
import "./projection.css";

/** A CSS transform that moves a box's corners to these fractions of itself. Its origin must be the box's middle. */
function cornerPin(corners: readonly Point[], width: number, height: number): string {
  const [a, b, g, c, d, k, x, y] = homographyMatrix(corners.map(([u, v]) => [u * width, v * height]));
  const matrix = [a, b, 0, g, c, d, 0, k, 0, 0, 1, 0, x, y, 0, 1].map((value, i) =>
    i < 4 ? value / width : i < 8 ? value / height : value,
  );
  return `translate(-50%, -50%) matrix3d(${matrix.join()}) translate(50%, 50%)`;
}

/**
 * Fits a view to its projector, with corner pinning and blend ramps. The pinning is a CSS transform, so the browser
 * maps each touch back through it.
 */
export class ProjectionFitter {
  readonly #overlay = Object.assign(document.createElement("div"), { id: "blend", ariaHidden: "true" });
  #projection: Projection | undefined;

  constructor(private readonly view: HTMLElement) {
    view.append(this.#overlay);
    new ResizeObserver(() => this.update(this.#projection)).observe(view);
  }

  update(projection: Projection | undefined): void {
    const { view } = this;
    this.#projection = projection;
    const corners = projection?.corners ?? UNIT_SQUARE;
    const isPinned = String(corners) !== String(UNIT_SQUARE);
    view.style.transform = isPinned ? cornerPin(corners, view.clientWidth, view.clientHeight) : "";
    document.body.classList.toggle("pinned", isPinned);
    render(projection && h(BlendOverlay, { projection }), this.#overlay);
  }
}
