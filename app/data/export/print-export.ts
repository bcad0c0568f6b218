import { crc32 } from "node:zlib";
import { UserError } from "#config/user-error.ts";
import { GroundFiller } from "#core/history/ground-from-lines.ts";
import type { PrintOptions } from "#core/messages/export-renderer.ts";
import type { MapKey } from "#core/picture/map-key.ts";
import { MM_PER_INCH, paperFor, type PaperOptions, type PaperSize } from "./paper.ts";
import type { Period } from "./period.ts";
import { type PictureJob, pictureSize, withRenderer } from "./pictures.ts";

/** The most that Chromium holds in one canvas. */
const MAX_PIXELS = 16_384 ** 2;
const DEFAULT_WIDTH = 12_000;
const DEFAULT_DPI = 300;
/** As fractions of the paper's shorter side. */
const DEFAULT_MARGIN = 0.05;
const MAX_MARGIN = 0.3;
const TITLE_HEIGHT = 0.07;
const POINTS_PER_INCH = 72;
/** A PNG's signature and header come first, and its resolution may follow them. */
const PNG_HEADER_BYTES = 33;

export interface SheetOptions extends PaperOptions {
  dpi?: number;
  /** In millimetres. */
  margin?: number;
  title?: string;
}

/** Adds a pHYs chunk, so that the picture opens and prints at its true size. */
function withResolution(png: Uint8Array, dpi: number): Uint8Array {
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9);
  chunk.write("pHYs", 4);
  for (const offset of [8, 12]) chunk.writeUInt32BE(Math.round((1000 * dpi) / MM_PER_INCH), offset);
  // The unit is the metre.
  chunk[16] = 1;
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return Buffer.concat([png.subarray(0, PNG_HEADER_BYTES), chunk, png.subarray(PNG_HEADER_BYTES)]);
}

async function asPdf(jpeg: Uint8Array, paper: PaperSize, title: string): Promise<Uint8Array> {
  const { PDFDocument } = await import("@cantoo/pdf-lib");
  const [width, height] = paper.map((side) => (side * POINTS_PER_INCH) / MM_PER_INCH);
  const document = await PDFDocument.create();
  document.setTitle(title);
  document.setCreator("The Bend");
  // The library reads the whole buffer, so it is given a copy that starts with the picture.
  document.addPage([width, height]).drawImage(await document.embedJpg(new Uint8Array(jpeg)), { width, height });
  return document.save();
}

function layOutSheet(
  paper: PaperSize,
  dpi: number,
  title: string,
  margin?: number,
): Pick<PrintOptions, "width" | "height" | "sheet"> {
  const shortSide = Math.min(...paper);
  const pixels = (millimetres: number): number => Math.round((millimetres * dpi) / MM_PER_INCH);
  const [width, height] = paper.map(pixels);
  if (width * height > MAX_PIXELS)
    throw new UserError(
      `--dpi can be at most ${Math.floor(dpi * Math.sqrt(MAX_PIXELS / width / height))} on paper of this size.`,
    );
  if (margin! > MAX_MARGIN * shortSide)
    throw new UserError(`--margin can be at most ${Math.floor(MAX_MARGIN * shortSide)} mm on paper of this size.`);
  const titleHeight = title ? pixels(TITLE_HEIGHT * shortSide) : 0;
  return { width, height, sheet: { title, titleHeight, margin: pixels(margin ?? DEFAULT_MARGIN * shortSide) } };
}

/** A PDF, or a PNG with any of the sheet's options, is laid out on paper. Any other PNG is the picture alone. */
export async function exportPrint(
  job: PictureJob & { sheetMapKey: MapKey },
  { last }: Period,
  format: "png" | "pdf",
  options: SheetOptions,
): Promise<Uint8Array> {
  const history = job.archive.historyAt(last.tick, { filler: new GroundFiller() });
  const { aspect: worldAspect } = history.scarAt(last.tick)!;
  const render = (layout: Pick<PrintOptions, "width" | "height" | "sheet" | "mapKey">): Promise<Uint8Array> =>
    withRenderer(job, (renderer) =>
      renderer.renderPrint(history, last.tick, {
        ...job.style,
        ...layout,
        type: format === "pdf" ? "image/jpeg" : "image/png",
      }),
    );
  const isOnPaper =
    format === "pdf" ||
    (["paper", "portrait", "dpi", "margin", "title"] as const).some((key) => options[key] !== undefined);
  if (!isOnPaper) {
    const aspect = job.aspect ?? worldAspect;
    const width = job.width ?? Math.min(DEFAULT_WIDTH, Math.floor(Math.sqrt(MAX_PIXELS * aspect)));
    return render({ mapKey: job.style.mapKey, ...pictureSize(width, aspect, MAX_PIXELS) });
  }
  if (job.width !== undefined)
    throw new UserError("A print on paper takes its size from --paper and --dpi, not from --width.");
  const { dpi = DEFAULT_DPI, title = history.realRiver?.name || "The Bend", margin } = options;
  const paper = paperFor(options, job.aspect ?? worldAspect);
  const picture = await render({ mapKey: job.sheetMapKey, ...layOutSheet(paper, dpi, title, margin) });
  return format === "pdf" ? asPdf(picture, paper, title) : withResolution(picture, dpi);
}
