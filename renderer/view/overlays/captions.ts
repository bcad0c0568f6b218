import type { CaptionLayout, Snapshot } from "#core/picture/snapshot.ts";
import { clamp, expand, type Rectangle } from "#core/geometry/geometry.ts";
import { breakIntoRows, MAX_ROW_LENGTH } from "#core/story/line-breaks.ts";
import type { Caption } from "#core/story/story.ts";
import { pointAt } from "#core/geometry/world.ts";
import { MAP_FRAME_WIDTH } from "../layers/map-frame.ts";
import { LOOK_STYLES } from "../look-shading.ts";
import { TEXT_SIZE } from "./fonts.ts";
import { type Side, sideInUse } from "#core/geometry/sides.ts";
import { townBounds } from "./town-markers.tsx";
import { overlapArea, ScreenSpace } from "./screen-space.ts";

/** Where along its edge a caption may be, in order of preference. */
const POSITIONS = [0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86, 0, 1];
/** A title sits a little above the middle, where the straight river runs. */
const TITLE_HEIGHT = 0.38;
/** In a tall picture the straight river runs down the middle, so a title stands beside it, in this share of the width. */
const ASIDE_ROOM = 0.38;

function standsAside({ caption, captionLayout, world }: Snapshot): boolean {
  return caption?.place === "centre" && world[3] > world[2] && !isTable(captionLayout.sides);
}
const TITLE_SCALE = 1.29;
/** In ems. */
const MEAN_LETTER_WIDTH = 0.4;
/** The gap between a caption and the picture's edge or anything else, as a fraction of the picture's shorter side. */
const GAP = 0.014;

/** With captions on several sides, each takes at most this share of its side, so that it fits beside a tray, or the river's end. */
const SHARED_SIDE_ROOM = { long: 0.37, short: 0.29 };
/** And it reaches at most this share of the way across. */
const SHARED_SIDE_DEPTH = 0.17;
/** In ems: how far a caption's backdrop reaches past its box. */
const BACKDROP_REACH = 0.6;

const isTable = (sides: Side[]): boolean => sides.some((side) => side !== 0);

function paragraph(tag: string, lang: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { lang, dir: "auto", textContent });
}

/** Captions are DOM elements, not part of the canvas, so they are sharp at any size. */
export class Captions {
  /** What the captions cover now, in CSS pixels. */
  bounds: Rectangle[] = [];
  #renderedKey = "";
  #boxes: Rectangle[] = [];
  /** How many obstacles the boxes could not keep clear of when they were placed. */
  #unavoided = 0;

  constructor(
    private readonly container: HTMLElement,
    /** Read out by screen readers. */
    private readonly liveRegion: HTMLElement,
  ) {
    // A font that loads late changes the size of the text.
    document.fonts.addEventListener("loadingdone", () => (this.#renderedKey = ""));
  }

  /** `obstacles` are other text and buttons, in CSS pixels. `labels` move, so only a new caption avoids them. */
  update(snapshot: Snapshot, screen: ScreenSpace, obstacles: Rectangle[], labels: Rectangle[]): void {
    const { container, liveRegion } = this;
    const { caption, captionLayout } = snapshot;
    container.style.setProperty("--opacity", (caption?.opacity ?? 0).toFixed(2));
    // A caption stays put when an obstacle only changes its width, as the year count does, until the two meet.
    const overlaps = (): number =>
      obstacles.filter((obstacle) => this.#boxes.some((box) => overlapArea(box, obstacle) > 0)).length;
    const obstacleTops = obstacles.map(([, top]) => top);
    const key = JSON.stringify([
      caption?.texts,
      caption?.place,
      caption?.side,
      captionLayout,
      screen.bounds,
      screen.size,
      obstacleTops,
      snapshot.mapKey.font,
    ]);
    if (key === this.#renderedKey && overlaps() <= this.#unavoided) return;
    this.#renderedKey = key;
    container.replaceChildren();
    [this.bounds, this.#boxes] = [[], []];
    const texts = caption?.texts ?? [];
    if (liveRegion.textContent !== texts.map(({ text }) => text).join(" "))
      liveRegion.replaceChildren(
        ...texts.map(({ language, text }, i) => paragraph("span", language, i > 0 ? ` ${text}` : text)),
      );
    if (!caption) return;
    for (const quarterTurns of caption.side === undefined
      ? captionLayout.sides
      : [sideInUse(captionLayout.sides, caption.side)]) {
      const box = this.#createBox(caption, captionLayout, quarterTurns, standsAside(snapshot));
      const placed = this.#chooseBounds(box, quarterTurns, snapshot, screen, [...obstacles, ...labels, ...this.bounds]);
      // A turned box is blurred unless its edges fall on whole pixels.
      const [x, y] = pointAt(placed, 0.5, 0.5).map(Math.round);
      const [width, height] = [box.offsetWidth, box.offsetHeight].map((length) => `${length + (length % 2)}px`);
      Object.assign(box.style, { width, height, left: `${x}px`, top: `${y}px`, rotate: `${90 * quarterTurns}deg` });
      this.bounds.push(expand(placed, BACKDROP_REACH * parseFloat(box.style.fontSize)));
      this.#boxes.push(placed);
    }
    this.#unavoided = overlaps();
  }

  #createBox(
    { texts, place }: Caption,
    { sides, scale }: CaptionLayout,
    quarterTurns: number,
    isAside: boolean,
  ): HTMLElement {
    const table = isTable(sides);
    const { clientWidth, clientHeight } = this.container;
    const box = this.container.appendChild(Object.assign(document.createElement("div"), { className: "caption-box" }));
    const em =
      TEXT_SIZE * Math.min(clientWidth, clientHeight) * scale * (place === "centre" && !table ? TITLE_SCALE : 1);
    const [along, across] = quarterTurns % 2 === 0 ? [clientWidth, clientHeight] : [clientHeight, clientWidth];
    const room = along * (table ? SHARED_SIDE_ROOM[along > across ? "long" : "short"] : isAside ? ASIDE_ROOM : 0.94);
    // On a table, a second language goes under the first.
    box.classList.toggle("stacked", table || isAside);
    const columns = table || isAside ? 1 : texts.length;
    const maxDepth = (table ? SHARED_SIDE_DEPTH : 0.45) * across;
    // Smaller text has longer rows, so it is broken into rows again at each size until it fits.
    for (let size = em; size > em / 4; size *= 0.92) {
      const fitting = isAside ? 0 : Math.floor((room / size / columns - 1.5) / MEAN_LETTER_WIDTH);
      const maxRowLength = clamp(fitting, 12, MAX_ROW_LENGTH);
      box.style.fontSize = `${size}px`;
      box.replaceChildren(
        ...texts.map(({ language, text }) => paragraph("p", language, breakIntoRows(text, maxRowLength).join("\n"))),
      );
      if (box.offsetWidth <= room && box.offsetHeight <= maxDepth) break;
    }
    return box;
  }

  /** Finds the clear place along a caption's edge that covers the least of the river and its towns. */
  #chooseBounds(
    box: HTMLElement,
    quarterTurns: number,
    snapshot: Snapshot,
    screen: ScreenSpace,
    taken: Rectangle[],
  ): Rectangle {
    const { caption, captionLayout, river, look } = snapshot;
    const size = [this.container.clientWidth, this.container.clientHeight];
    const alongAxis = quarterTurns % 2;
    const acrossAxis = 1 - alongAxis;
    const gap = GAP * Math.min(...size);
    const margin = gap + (LOOK_STYLES[look.name].onPaper ? MAP_FRAME_WIDTH * Math.min(...size) : 0);
    const endMargin = isTable(captionLayout.sides) ? margin : 2 * margin;
    const halfLength = box.offsetWidth / 2;
    const halfDepth = box.offsetHeight / 2;
    const tablePlace = quarterTurns === 0 || quarterTurns === 3 ? "bottom" : "top";
    const place = isTable(captionLayout.sides) ? tablePlace : caption!.place;
    const edgeDepth = {
      top: margin + halfDepth,
      centre: TITLE_HEIGHT * size[acrossAxis],
      bottom: size[acrossAxis] - margin - halfDepth,
    }[place];

    const boxAt = (along: number, across: number): Rectangle =>
      alongAxis === 0
        ? [along - halfLength, across - halfDepth, along + halfLength, across + halfDepth]
        : [across - halfDepth, along - halfLength, across + halfDepth, along + halfLength];
    const towns = townBounds(snapshot, screen);
    const candidates = (place === "centre" ? [standsAside(snapshot) ? 0.245 : 0.5] : POSITIONS).map((position) => {
      const along = clamp(position * size[alongAxis], halfLength + endMargin, size[alongAxis] - halfLength - endMargin);
      const isBlocked = (across: number): boolean =>
        taken.some((other) => overlapArea(expand(boxAt(along, across), gap), other) > 0);
      // A caption that is blocked moves in from its edge, which counts against it.
      const step = place === "bottom" ? -gap : gap;
      let steps = 0;
      while (isBlocked(edgeDepth + steps * step) && steps * gap < size[acrossAxis] / 2) steps++;
      const placed = boxAt(along, edgeDepth + steps * step);
      const townsCovered = towns.reduce((sum, town) => sum + overlapArea(placed, town), 0) / screen.pixelsPerUnit ** 2;
      return { placed, cost: screen.pointsWithin(river, expand(placed, 0.6 * halfDepth)) + 3 * (steps + townsCovered) };
    });
    return candidates.reduce((best, candidate) => (candidate.cost < best.cost ? candidate : best)).placed;
  }
}
