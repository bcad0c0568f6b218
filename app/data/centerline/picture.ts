import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { RiverMap } from "#config/river-map.ts";
import { UserError } from "#config/user-error.ts";
import { boundsOf, contains, type Point } from "#core/geometry/geometry.ts";
import { checkedImageSize, type ImageSize, MAX_SIDE } from "#app/system/files/image-size.ts";
import { decodeText, readBytes } from "#app/system/files/read-file.ts";
import { positionIn, requireDegrees, sidecarReader } from "./map-file.ts";
import { toDegrees, withDataset } from "./formats/gdal.ts";
import type { Reach } from "./reach.ts";
import { type RiverRequest, WORLD_FILE_ENDINGS } from "./request.ts";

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
    throw new UserError(
      "it has no world file (.pgw, .jgw, .tfw or .wld) beside it. Add one, or set river.picture_corners",
    );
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

/** For each of EXIF's orientations, which of the stored corners are seen at the top left, top right and bottom left. */
const SEEN_CORNERS = ["012", "103", "321", "230", "021", "203", "312", "130"];

/** A world file places a JPEG's pixels as they are stored, and a browser shows them turned as its camera says. */
async function asShown(bytes: Buffer, [a, b, c]: Point[]): Promise<Point[]> {
  if (!bytes.subarray(0, 2 ** 17).includes("Exif\0\0")) return [a, b, c];
  const { metadata } = await withDataset("JPEG", { ".jpg": bytes }, (dataset) => dataset.raster());
  const stored: Point[] = [a, b, c, [b[0] + c[0] - a[0], b[1] + c[1] - a[1]]];
  return Array.from(
    SEEN_CORNERS[Number(metadata[""]?.EXIF_Orientation) - 1] ?? SEEN_CORNERS[0],
    (i) => stored[Number(i)],
  );
}

/** Writes a TIFF as a PNG, which a browser can show. A GeoTIFF has its own corners. */
function convertTiff(bytes: Buffer, folder: string): Promise<{ file: string; corners?: Point[] }> {
  return withDataset("GTiff", { ".tif": bytes }, async (dataset) => {
    const { size, bands, geoTransform, coordinateSystem } = await dataset.raster();
    if (Math.max(...size) > MAX_SIDE)
      throw new UserError(`it is ${size.join(" by ")} pixels, and the limit is ${MAX_SIDE} a side`);
    const file = join(folder, `${hash("sha256", bytes).slice(0, 16)}.png`);
    if (!existsSync(file)) {
      const isColour = bands.length >= 3;
      const chosen = bands.flatMap(({ colorInterpretation: role }, i) =>
        i < (isColour ? 3 : 1) || role === "Alpha" ? ["-b", String(i + 1)] : [],
      );
      const scaled = bands[0].type === "Byte" ? [] : ["-ot", "Byte", "-scale"];
      mkdirSync(folder, { recursive: true });
      await writeFileAtomic(
        file,
        await dataset.convert("gdal_translate", ["-f", "PNG", "-co", "ZLEVEL=1", ...chosen, ...scaled]),
      );
    }
    if (!geoTransform || !coordinateSystem?.wkt) return { file };
    const [x, acrossX, downX, y, acrossY, downY] = geoTransform;
    const corners: Point[] = [
      [x, y],
      [x + size[0] * acrossX, y + size[0] * acrossY],
      [x + size[1] * downX, y + size[1] * downY],
    ];
    return { file, corners: corners.map(await toDegrees(coordinateSystem.wkt)) };
  });
}

export async function placePicture(request: RiverRequest, reach: Reach): Promise<RiverMap["picture"]> {
  const { picture: source, picture_corners: typedCorners, convertedFolder } = request;
  const original = readBytes(source, MAX_BYTES);
  const isTiff = /^(II|MM)/.test(original.toString("latin1", 0, 2));
  const { file, corners: own } = isTiff ? await convertTiff(original, convertedFolder) : { file: source };
  const bytes = isTiff ? readFileSync(file) : original;
  const size = checkedImageSize(bytes, "it");
  if (!size) throw new UserError("it is not a PNG, a JPEG or a TIFF. Save it as one");
  if (own && typedCorners.length === 0) requireDegrees(reach.coordinates);
  const onMap =
    typedCorners.length > 0
      ? cornersFromSettings(typedCorners, reach)
      : (own ?? (await cornersFromWorldFile(source, size, reach)));
  const corners = onMap.map((corner) => reach.toCourse(corner));
  const [[x0, y0], [x1, y1], [x2, y2]] = corners;
  if (!((x1 - x0) * (y2 - y0) > (y1 - y0) * (x2 - x0)))
    throw new UserError(
      "its corners would mirror or flatten it. Give the top left first, and each latitude before its longitude",
    );
  const bounds = boundsOf([...corners, [x1 + x2 - x0, y1 + y2 - y0]]);
  if (!reach.course.some(([x, y]) => contains(bounds, x, y)))
    throw new UserError("the river's reach does not cross it. Check its corners or its world file, and river.center");
  const shown = typedCorners.length > 0 || isTiff ? corners : await asShown(bytes, corners);
  return { file, corners: shown, modified: statSync(source).mtimeMs };
}
