import { CELL, type Line } from "#core/ground/grid.ts";
import type { Ground } from "#core/ground/ground.ts";
import { METRES_PER_UNIT, type Scale, scaleOf } from "#core/ground/heights.ts";
import { groundOf } from "#core/ground/keyframe.ts";
import { GroundFiller } from "#core/history/ground-from-lines.ts";
import { dequantise } from "#core/history/lines.ts";
import type { ArchiveReader } from "../archive/reader.ts";

export const NEEDS_GROUND = "An .asc file is the height of the ground, and the classic look has none.";

/** The height of the ground in view as an Esri ASCII grid, in metres. Its origin is the middle of the picture, and y runs up. */
export function* asciiGrid(ground: Ground, river: Line, scale: Scale): Generator<string> {
  const { grid, valley } = ground;
  const heights = valley.slope.map((slope, cell) => slope + ground.heightOf(cell));
  ground.cutChannel(heights, river);
  const [, , right, bottom] = grid.world.bounds;
  const [columns, rows] = [right, bottom].map((half) => 2 * Math.ceil(half / CELL - 1e-6));
  const cellsize = CELL * METRES_PER_UNIT * scale.length;
  const header = {
    ncols: columns,
    nrows: rows,
    xllcorner: (-columns * cellsize) / 2,
    yllcorner: (-rows * cellsize) / 2,
    cellsize,
    NODATA_value: -9999,
  };
  for (const [name, value] of Object.entries(header)) yield `${name} ${Number(value.toFixed(4))}\n`;
  for (let row = 0; row < rows; row++) {
    const first = (row + (grid.rows - rows) / 2) * grid.columns + (grid.columns - columns) / 2;
    yield `${Array.from(heights.subarray(first, first + columns), (height) => (scale.height * height).toFixed(2)).join(" ")}\n`;
  }
}

/** The same for one moment of an archive. `widthMetres` is that of an invented river. */
export function archivedGrid(archive: ArchiveReader, tick: number, widthMetres: number): Generator<string> {
  const history = archive.historyAt(tick, { withRelics: false, filler: new GroundFiller() });
  const { points, width } = history.scarAt(tick)!;
  const scale = scaleOf(history.realRiver?.widthMetres ?? widthMetres, width);
  return asciiGrid(groundOf(history.groundAt(tick)!), dequantise(points), scale);
}
