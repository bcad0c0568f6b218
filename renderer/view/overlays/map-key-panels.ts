import type { DatedCourse } from "../../core/history/dated-courses.ts";
import type { Look } from "../../core/picture/look.ts";
import type { Snapshot } from "../../core/picture/snapshot.ts";
import type { Point, Rectangle } from "../../core/river/geometry.ts";
import { readableTextColour } from "../colour.ts";
import { MAP_FRAME_WIDTH } from "../layers/map-frame.ts";
import { LOOK_STYLES } from "../look-styles.ts";
import { fontFamily, isolated } from "./fonts.ts";
import { type LegendEntry, legendGroups, scaleBar, yearLabel } from "./map-key-content.ts";

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A box of text over the picture. The wall gives each its own small canvas, and exports draw them straight on. */
export interface Panel {
  /** In pixels. */
  bounds: Rectangle;
  /** Draws from the context's origin. */
  draw(context: Context2D): void;
}

export interface PanelInput {
  snapshot: Pick<Snapshot, "look" | "mapKey" | "years" | "riverWidth" | "trays">;
  courses: readonly DatedCourse[];
  /** In pixels. */
  width: number;
  height: number;
  pixelsPerUnit: number;
  /** The size of the text, in pixels. */
  em: number;
}

/** Something in a row of a panel. `draw` starts at its left end, at the middle of the row. */
interface Item {
  width: number;
  draw(context: Context2D): void;
}

// In ems.
const ROW_HEIGHT = 1.22;
const PADDING = 0.42;
const ITEM_GAP = 0.75;
const SWATCH = 0.62;
const SWATCH_GAP = 0.25;

class PanelBuilder {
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
    measurer.font = this.#font;
  }

  /** `widthOf` is measured in place of the text, so that a changing number does not move its neighbours. */
  text(label: string, widthOf = label): Item {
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
    const height = Math.ceil(rows.length * ROW_HEIGHT * em);
    const [left, top] = place(width, height).map(Math.round);
    return {
      bounds: [left, top, left + width, top + height],
      draw: (context) => {
        Object.assign(context, { font: this.#font, strokeStyle: this.#ink, lineWidth: 0.03 * em, direction: "ltr" });
        this.#drawBackdrop(context, width, height);
        for (const [number, row] of rows.entries()) {
          context.save();
          context.translate((width - widthOf(row)) / 2 + PADDING * em, (number + 0.5) * ROW_HEIGHT * em);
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

/** The year count and the scale bar go at the top left, and the legend at the bottom. */
export function mapKeyPanels(
  measurer: Context2D,
  { snapshot, courses, width, height, pixelsPerUnit, em }: PanelInput,
): Panel[] {
  const { look, mapKey, years, riverWidth, trays } = snapshot;
  const tray = trays.find(({ side }) => side === 0);
  const builder = new PanelBuilder(measurer, look, em, mapKey.font);
  const margin = (LOOK_STYLES[look.name].onPaper ? 1.5 : 0.8) * MAP_FRAME_WIDTH * Math.min(width, height);
  const maxWidth = width - 2 * margin;
  const year = yearLabel(years, mapKey);
  const bar = scaleBar(riverWidth, mapKey);
  const corner = [
    ...(mapKey.years ? [builder.text(year, year.replaceAll(/\d/g, "0"))] : []),
    ...(mapKey.scaleBar ? [builder.scaleBar(bar.length * pixelsPerUnit, bar.label)] : []),
  ];
  const legend = legendGroups(look, courses, mapKey).map((group) => group.map((entry) => builder.swatch(entry)));
  // The world's origin is the middle of the picture.
  const aboveTray = tray ? height / 2 + (tray.at[1] - 0.6 * tray.size) * pixelsPerUnit : Infinity;
  const bottom = Math.min(height - margin, aboveTray);
  const panels: Panel[] = [];
  if (corner.length > 0) panels.push(builder.panel([corner], maxWidth, () => [margin, margin]));
  if (legend.length > 0)
    panels.push(builder.panel(legend, maxWidth, (ownWidth, ownHeight) => [(width - ownWidth) / 2, bottom - ownHeight]));
  return panels;
}
