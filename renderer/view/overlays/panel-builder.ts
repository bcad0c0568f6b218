import type { Look } from "#core/picture/look.ts";
import type { Point, Rectangle } from "#core/geometry/geometry.ts";
import { fontFamily } from "./fonts.ts";
import type { LegendEntry } from "./map-key-content.ts";
import { LOOK_STYLES } from "../look-shading.ts";
import { readableTextColour } from "../colour.ts";
import { isolated } from "#core/picture/text-format.ts";

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A box of text over the picture. The wall gives each its own small canvas, and exports draw them straight on. */
export interface Panel {
  /** In pixels. */
  bounds: Rectangle;
  /** Draws from the context's origin. */
  draw(context: Context2D): void;
}

/** Something in a row of a panel. `draw` starts at its left end, at the middle of the row. */
export interface Item {
  width: number;
  /** Only for an item that is taller than a row of text. */
  height?: number;
  draw(context: Context2D): void;
}

// In ems.
const ROW_HEIGHT = 1.22;
const PADDING = 0.42;
const ITEM_GAP = 0.75;
const SWATCH = 0.62;
const SWATCH_GAP = 0.25;
const ARROW = 0.9;
const LOGO_HEIGHT = 2.6;
const MAX_LOGO_WIDTH = 11;

export class PanelBuilder {
  readonly #font: string;
  readonly #ink: string;

  constructor(
    private readonly measurer: Context2D,
    private readonly look: Look,
    private readonly em: number,
    font: string,
  ) {
    this.#font = `${em}px ${fontFamily(font)}`;
    this.#ink = readableTextColour(look.palette);
  }

  /** `widthOf` is measured in place of the text, so that a changing number does not move its neighbours. */
  text(label: string, widthOf = label): Item {
    this.measurer.font = this.#font;
    return {
      width: this.measurer.measureText(widthOf).width,
      draw: (context) => {
        context.fillStyle = this.#ink;
        context.fillText(isolated(label), 0, 0.29 * this.em);
      },
    };
  }

  swatch({ label, colour, pattern }: LegendEntry): Item {
    if (!colour) return this.text(label);
    const size = SWATCH * this.em;
    if (pattern === "outline")
      return this.#followedBy(2 * size, this.text(label), (context) => {
        for (const side of [-1, 1]) context.strokeRect(0, 0.3 * side * size, 2 * size, 0);
      });
    return this.#followedBy(size, this.text(label), (context) => {
      context.fillStyle = pattern ? this.look.palette.ground : colour;
      context.fillRect(0, -size / 2, size, size);
      context.fillStyle = colour;
      for (let i = 0; pattern === "stripes" && i < 4; i++)
        context.fillRect(0, size * (i / 4 - 0.46), size, 0.18 * size);
      for (let i = 0; pattern === "dots" && i < 9; i++)
        context.fillRect(
          size * (0.17 + 0.28 * (i % 3)),
          size * (0.28 * Math.floor(i / 3) - 0.33),
          0.1 * size,
          0.1 * size,
        );
      context.strokeRect(0, -size / 2, size, size);
    });
  }

  scaleBar(length: number, label: string): Item {
    const thickness = 0.16 * this.em;
    return this.#followedBy(length, this.text(label), (context) => {
      context.fillStyle = this.#ink;
      context.fillRect(0, -thickness / 2, length / 2, thickness);
      context.strokeRect(0, -thickness / 2, length, thickness);
    });
  }

  image(image: HTMLImageElement): Item {
    const scale = this.em * Math.min(LOGO_HEIGHT / image.height, MAX_LOGO_WIDTH / image.width);
    const [width, height] = [scale * image.width, scale * image.height];
    return {
      width,
      height: height + 2 * PADDING * this.em,
      draw: (context) => context.drawImage(image, 0, -height / 2, width, height),
    };
  }

  /** `angle` is clockwise from straight up. */
  northArrow(angle: number, label: string): Item {
    const half = (ARROW * this.em) / 2;
    return this.#followedBy(2 * half, this.text(label), (context) => {
      context.save();
      context.translate(half, 0);
      context.rotate(angle);
      context.beginPath();
      for (const [x, y] of [
        [0, -1],
        [0.45, 0.85],
        [0, 0.45],
        [-0.45, 0.85],
      ])
        context.lineTo(x * half, y * half);
      context.fillStyle = this.#ink;
      context.fill();
      context.restore();
    });
  }

  /** Lays groups of items out in centred rows. `place` gives the panel's top left corner from its size. */
  panel(groups: Item[][], maxWidth: number, place: (width: number, height: number) => Point): Panel {
    const { em } = this;
    const widthOf = (row: Item[]): number =>
      row.reduce((sum, item) => sum + item.width + ITEM_GAP * em, (2 * PADDING - ITEM_GAP) * em);
    const rows = groups.flatMap((group) => {
      // Rows are filled to an even length, so that the last is not left with one item.
      const evenWidth = widthOf(group) / Math.ceil(widthOf(group) / maxWidth);
      const filled: Item[][] = [[]];
      for (const item of group) {
        const row = filled.at(-1)!;
        if (row.length > 0 && (widthOf(row) >= evenWidth || widthOf([...row, item]) > maxWidth)) filled.push([item]);
        else row.push(item);
      }
      return filled;
    });
    const width = Math.ceil(Math.max(...rows.map(widthOf)));
    const rowHeight = Math.max(ROW_HEIGHT * em, ...rows.flat().map((item) => item.height ?? 0));
    const height = Math.ceil(rows.length * rowHeight);
    const [left, top] = place(width, height).map(Math.round);
    return {
      bounds: [left, top, left + width, top + height],
      draw: (context) => {
        Object.assign(context, {
          font: this.#font,
          strokeStyle: this.#ink,
          lineWidth: 0.03 * em,
          direction: "ltr",
          imageSmoothingQuality: "high",
        });
        this.#drawBackdrop(context, width, height);
        for (const [number, row] of rows.entries()) {
          context.save();
          context.translate((width - widthOf(row)) / 2 + PADDING * em, (number + 0.5) * rowHeight);
          for (const item of row) {
            item.draw(context);
            context.translate(item.width + ITEM_GAP * em, 0);
          }
          context.restore();
        }
      },
    };
  }

  #followedBy(symbolWidth: number, label: Item, drawSymbol: Item["draw"]): Item {
    const offset = symbolWidth + SWATCH_GAP * this.em;
    return {
      width: offset + label.width,
      draw(context) {
        drawSymbol(context);
        context.translate(offset, 0);
        label.draw(context);
        context.translate(-offset, 0);
      },
    };
  }

  #drawBackdrop(context: Context2D, width: number, height: number): void {
    const { onPaper } = LOOK_STYLES[this.look.name];
    const inset = context.lineWidth;
    context.beginPath();
    context.roundRect(inset, inset, width - 2 * inset, height - 2 * inset, onPaper ? 0 : 0.2 * this.em);
    context.fillStyle = this.look.palette.ground + (onPaper ? "" : "d0");
    context.fill();
    if (onPaper) context.stroke();
  }
}
