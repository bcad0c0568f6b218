import { type JSX, render } from "preact";
import { encode } from "uqr";
import { visitorColours } from "#core/picture/look.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { clamp, expand, type Point, pointBetween, type Rectangle } from "#core/geometry/geometry.ts";
import type { LabelShape } from "#core/story/labels.ts";
import { turned } from "#core/geometry/sides.ts";
import { Icon } from "./icons.tsx";
import { townBounds } from "./town-markers.tsx";
import { boxAround, centredOn, lineBetween, overlapArea, type ScreenSpace } from "./screen-space.ts";

/** The lengths that a label's leader line may have, in the picture's units, and the number of directions that are tried. */
const LEADER_LINE_LENGTHS = [2.5, 6, 11, 17];
const DIRECTIONS = 12;
/** In the picture's units, from the edge of the screen and from anything else. */
const GAP = 0.6;
/** The side of a QR code's square, as a fraction of the picture's shorter side. */
const MODULE_SIZE = 0.0035;

interface PlacedLabel {
  element: HTMLElement;
  side: number;
  /** Its size as it is turned, and its middle's offset from what it names, in pixels. */
  size: Point;
  offset: Point;
}

interface LabelStyle {
  moduleSize: number;
  opensLinks: boolean;
}

function QrCode({ link, moduleSize }: { link: string; moduleSize: number }): JSX.Element {
  const { data, size } = encode(link, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} width={size * moduleSize} height={size * moduleSize}>
      <path d={squares.join("")} />
    </svg>
  );
}

function Label({ texts, result, postcard, moduleSize, opensLinks }: LabelShape & LabelStyle): JSX.Element {
  const figure = postcard && (
    <figure>
      <QrCode link={postcard.link} moduleSize={moduleSize} />
      <figcaption dir="auto">{postcard.text}</figcaption>
    </figure>
  );
  return (
    <>
      <div class="leader-line" />
      <div class="box">
        {result === "won" && <Icon name="star" />}
        {texts.map(({ language, text }) => (
          <p lang={language} dir="auto">
            {text.split("\n").map((row) => (
              <span>{row} </span>
            ))}
          </p>
        ))}
        {postcard && opensLinks ? (
          <a href={postcard.link} target="_blank" tabIndex={-1}>
            {figure}
          </a>
        ) : (
          figure
        )}
      </div>
    </>
  );
}

/** Each label takes the clearest place beside what it names, and then moves with it. */
export class LabelOverlay {
  readonly #placed = new Map<number, PlacedLabel>();
  /** What the labels cover now, in CSS pixels. */
  bounds: Rectangle[] = [];
  /** Whether a postcard's code can be tapped, as it must be on the phone that shows it. */
  opensLinks = false;

  constructor(private readonly container: HTMLElement) {
    // A font that loads late changes the size of the text.
    document.fonts.addEventListener("loadingdone", () => this.#removeAllBut([]));
    addEventListener("resize", () => this.#removeAllBut([]));
  }

  /** `obstacles` are other text and buttons, in CSS pixels. */
  update(snapshot: Snapshot, screen: ScreenSpace, obstacles: Rectangle[]): void {
    // With several displays, a label is on the one that shows its feature.
    const labels = snapshot.labels.filter(({ at }) => screen.shows(at));
    this.#removeAllBut(labels);
    this.bounds = [];
    for (const label of labels) {
      const placed = this.#placed.get(label.id) ?? this.#add(label, snapshot, screen, [...obstacles, ...this.bounds]);
      const anchor = screen.point(label.at);
      const box = boxOnScreen(anchor, placed, screen);
      const middle = pointBetween([box[0], box[1]], [box[2], box[3]], 0.5);
      const [line, text] = placed.element.children as unknown as HTMLElement[];

      const edge: Point = [clamp(anchor[0], box[0], box[2]), clamp(anchor[1], box[1], box[3])];
      Object.assign(line.style, lineBetween(anchor, edge));
      text.style.transform = centredOn([Math.round(middle[0]), Math.round(middle[1])], label.side);
      for (const part of [line, text]) part.style.opacity = label.opacity.toFixed(2);
      this.bounds.push(box);
    }
  }

  #removeAllBut(labels: readonly LabelShape[]): void {
    for (const [id, { element, side }] of this.#placed) {
      if (labels.some((label) => label.id === id && label.side === side)) continue;
      element.remove();
      this.#placed.delete(id);
    }
  }

  #add(label: LabelShape, snapshot: Snapshot, screen: ScreenSpace, obstacles: Rectangle[]): PlacedLabel {
    const className = label.result ? "label verdict" : "label";
    const element = this.container.appendChild(Object.assign(document.createElement("div"), { className }));
    if (label.colour !== undefined) element.style.setProperty("--accent", visitorColours(snapshot.look)[label.colour]);
    const moduleSize = Math.max(2, Math.round(MODULE_SIZE * Math.min(...screen.size)));
    render(<Label {...label} moduleSize={moduleSize} opensLinks={this.opensLinks} />, element);
    const { offsetWidth, offsetHeight } = element.lastElementChild as HTMLElement;
    const size: Point = label.side % 2 === 0 ? [offsetWidth, offsetHeight] : [offsetHeight, offsetWidth];
    const offset = clearestOffset(label, size, snapshot, screen, [...obstacles, ...townBounds(snapshot, screen)]);
    const placed = { element, side: label.side, size, offset };
    this.#placed.set(label.id, placed);
    return placed;
  }
}

function boxOnScreen(
  anchor: Point,
  { size, offset }: Pick<PlacedLabel, "size" | "offset">,
  screen: ScreenSpace,
): Rectangle {
  const gap = GAP * screen.pixelsPerUnit;
  const [x, y] = [0, 1].map((axis) =>
    clamp(anchor[axis] + offset[axis], gap + size[axis] / 2, screen.size[axis] - gap - size[axis] / 2),
  );
  return boxAround([x, y], size);
}

function clearestOffset(
  label: LabelShape,
  size: Point,
  snapshot: Snapshot,
  screen: ScreenSpace,
  obstacles: Rectangle[],
): Point {
  const { pixelsPerUnit } = screen;
  const anchor = screen.point(label.at);
  const water = [snapshot.river, ...snapshot.ghosts.map(({ ribbon }) => ribbon), ...snapshot.unbuiltRivers];
  const toReader = turned([0, 1], label.side);
  const places = [label.at, ...snapshot.structures.towns.map(({ at }) => at)].map((at, i) =>
    screen.square(screen.point(at), i > 0 || label.colour !== undefined ? 9 : 3),
  );
  const candidates = LEADER_LINE_LENGTHS.flatMap((length) =>
    Array.from({ length: DIRECTIONS }, (_, k) => {
      const [x, y] = [Math.cos((2 * Math.PI * k) / DIRECTIONS), Math.sin((2 * Math.PI * k) / DIRECTIONS)];
      const reach = length * pixelsPerUnit + Math.min(size[0] / 2 / Math.abs(x), size[1] / 2 / Math.abs(y));
      const offset: Point = [reach * x, reach * y];
      const box = expand(boxOnScreen(anchor, { size, offset }, screen), GAP * pixelsPerUnit);
      const covered = (areas: Rectangle[]): number =>
        areas.reduce((sum, area) => sum + overlapArea(box, area), 0) / pixelsPerUnit ** 2;
      const waterCovered = water.reduce((sum, ribbon) => sum + screen.pointsWithin(ribbon, box), 0);
      // A visitor's own label is easier to read, and to tell from others, on their side of its subject.
      const isBeyond = label.colour !== undefined && x * toReader[0] + y * toReader[1] < -0.1;
      // Covering other text is worst, then covering the feature, a town or water, and then standing far off.
      return {
        offset,
        cost:
          30 * covered(obstacles) +
          20 * covered(places.slice(0, 1)) +
          covered(places) +
          waterCovered +
          (label.result ? 9 : 3) * length +
          (isBeyond ? 25 : 0),
      };
    }),
  );
  return candidates.reduce((best, candidate) => (candidate.cost < best.cost ? candidate : best)).offset;
}
