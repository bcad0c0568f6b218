import type { Rectangle } from "#core/geometry/geometry.ts";
import { fanOpacity, stageAt } from "#core/real-river/real-river.ts";
import { loadImage } from "../dom.ts";
import { TEXT_SIZE } from "./fonts.ts";
import { floodLabels, yearLabel } from "./map-key-content.ts";
import { mapKeyPanels, type PanelContent, viewNotes } from "./map-key-panels.ts";
import type { Panel } from "./panel-builder.ts";
import { ScreenSpace } from "./screen-space.ts";

/** The year count, the scale bar and the legend on a view. They are drawn again only when what they say changes. */
export class MapKeyOverlay {
  #renderedKey = "";
  #bounds: Rectangle[] = [];
  #logo: { address: string; image?: HTMLImageElement } = { address: "" };
  readonly #measurer = new OffscreenCanvas(1, 1).getContext("2d")!;

  constructor(private readonly container: HTMLElement) {
    document.fonts.addEventListener("loadingdone", () => (this.#renderedKey = ""));
  }

  /** Returns the rectangles that are covered, in CSS pixels. */
  update(content: PanelContent | undefined, { camera, bounds, size }: ScreenSpace): Rectangle[] {
    const { snapshot, courses = [], realRiver } = content ?? {};
    const year = snapshot?.mapKey.years && yearLabel(snapshot.years, snapshot.mapKey, realRiver);
    const logo = this.#logoAt(snapshot?.mapKey.logo ?? "");
    const dates = courses.map(({ scar }) => scar.tick);
    const run = snapshot &&
      realRiver && [
        realRiver.credit,
        realRiver.placement,
        stageAt(realRiver, snapshot.years),
        fanOpacity(realRiver, snapshot.years) > 0,
      ];
    const key = JSON.stringify([
      { ...snapshot?.look, sun: 0 },
      snapshot?.mapKey,
      snapshot?.riverWidth,
      snapshot?.trays[0],
      year,
      snapshot && floodLabels(snapshot.flood, snapshot.mapKey),
      Boolean(snapshot?.flood),
      dates,
      run,
      Boolean(logo),
      (snapshot?.mapKey.scaleBar || realRiver) && viewNotes(camera),
      bounds,
      size,
    ]);
    if (key === this.#renderedKey) return this.#bounds;
    this.#renderedKey = key;

    const [width, height] = size.map((length) => length * devicePixelRatio);
    const em = TEXT_SIZE * Math.min(width, height) * (snapshot?.mapKey.textScale ?? 1);
    const pixelsPerUnit = width / (bounds[2] - bounds[0]);
    const panels = content
      ? mapKeyPanels(this.#measurer, { ...content, camera, logo, width, height, pixelsPerUnit, em })
      : [];
    this.#bounds = panels.map((panel) => panel.bounds.map((edge) => edge / devicePixelRatio) as Rectangle);
    this.container.replaceChildren(...panels.map((panel, i) => toCanvas(panel, this.#bounds[i])));
    return this.#bounds;
  }

  /** Undefined until it has loaded. */
  #logoAt(address: string): HTMLImageElement | undefined {
    if (address !== this.#logo.address) {
      const logo: { address: string; image?: HTMLImageElement } = (this.#logo = { address });
      void loadImage(address).then((image) => (logo.image = image));
    }
    return this.#logo.image;
  }
}

function toCanvas(panel: Panel, [left, top, right]: Rectangle): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = panel.bounds[2] - panel.bounds[0];
  canvas.height = panel.bounds[3] - panel.bounds[1];
  Object.assign(canvas.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px` });
  // A canvas in main memory is cheaper to make than one on the GPU.
  panel.draw(canvas.getContext("2d", { willReadFrequently: true })!);
  return canvas;
}
