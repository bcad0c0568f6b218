import { statSync } from "node:fs";
import type { RiverMap } from "#config/river-map.ts";
import { UserError } from "#config/user-error.ts";
import { boundsOf, contains, type Point } from "#core/geometry/geometry.ts";
import { checkedImageSize, type ImageSize } from "#app/system/files/image-size.ts";
import { decodeText, readBytes } from "#app/system/files/read-file.ts";
import { positionIn, requireDegrees, sidecarReader } from "./map-file.ts";
import { toDegrees } from "./formats/gdal.ts";
import type { Reach } from "./reach.ts";
import { WORLD_FILE_ENDINGS } from "./request.ts";

const MAX_BYTES = 50 * 2 ** 20;
/** A world file has a pixel's step across, its step down, and the position of the top left pixel's centre. */
async function cornersFromWorldFile(
  file: string,
  { width, height }: ImageSize,
  { coordinates }: Reach,
): Promise<Point[]> {
  const readSidecar = sidecarReader(file);
  const worldFile = WORLD_FILE_ENDINGS.map(readSidecar).find(Boolean);
  if (!worldFile)
    throw new UserError("it has no world file (.pgw, .jgw or .wld) beside it. Add one, or set river.picture_corners");
  const numbers = decodeText(worldFile, { strict: false }).trim().replaceAll(",", ".").split(/\s+/).map(Number);
  if (numbers.length !== 6 || !numbers.every(Number.isFinite))
    throw new UserError("its world file should have six numbers, one on each line");
  const prj = readSidecar(".prj");
  if (prj) requireDegrees(coordinates);
  const convert = prj ? await toDegrees(prj.toString()) : coordinates.fromOwn;
  const [acrossX, acrossY, downX, downY, x, y] = numbers;
  const at = (column: number, row: number): Point => [
    x + column * acrossX + row * downX,
    y + column * acrossY + row * downY,
  ];
  try {
    return [at(-0.5, -0.5), at(width - 0.5, -0.5), at(-0.5, height - 0.5)].map((corner) => convert(corner));
  } catch (error) {
    throw prj ? error : new UserError("its world file is not in the river's coordinates. Put its .prj beside it");
  }
}

/** Two corners are the top left and bottom right of a picture with north at the top. Three are given as they are. */
function cornersFromSettings(typed: number[][], { coordinates }: Reach): Point[] {
  const corners = typed.map((corner) => positionIn(coordinates, "river.picture_corners", corner));
  const [[left, top], [right, bottom]] = corners;
  return corners.length === 3 ? corners : [corners[0], [right, top], [left, bottom]];
}

export async function placePicture(file: string, typedCorners: number[][], reach: Reach): Promise<RiverMap["picture"]> {
  const size = checkedImageSize(readBytes(file, MAX_BYTES), "it");
  if (!size) throw new UserError("it is not a PNG or a JPEG. Save it as one");
  const onMap =
    typedCorners.length > 0 ? cornersFromSettings(typedCorners, reach) : await cornersFromWorldFile(file, size, reach);
  const corners = onMap.map((corner) => reach.toCourse(corner));
  const [[x0, y0], [x1, y1], [x2, y2]] = corners;
  if (!((x1 - x0) * (y2 - y0) > (y1 - y0) * (x2 - x0)))
    throw new UserError(
      "its corners would mirror or flatten it. Give the top left first, and each latitude before its longitude",
    );
  const bounds = boundsOf([...corners, [x1 + x2 - x0, y1 + y2 - y0]]);
  if (!reach.course.some(([x, y]) => contains(bounds, x, y)))
    throw new UserError("the river's reach does not cross it. Check its corners or its world file, and river.center");
  return { file, corners, modified: statSync(file).mtimeMs };
}
