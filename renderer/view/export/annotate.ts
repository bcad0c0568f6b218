// The words on a print or a film frame. Each function draws with the picture's top left at the context's origin.
import type { Point } from "#core/geometry/geometry.ts";
import { datedCourses } from "#core/history/dated-courses.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import { townNameAt } from "#core/landscape/shapes.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { markersOf } from "#core/real-river/real-river.ts";
import { breakIntoRows, MAX_ROW_LENGTH } from "#core/story/line-breaks.ts";
import { readableTextColour } from "../colour.ts";
import { fontFamily, TEXT_SIZE } from "../overlays/fonts.ts";
import { underWaterLabel } from "../overlays/map-key-content.ts";
import { mapKeyPanels } from "../overlays/map-key-panels.ts";
import type { Context2D } from "../overlays/panel-builder.ts";
import { isolated, localesFor } from "#core/picture/text-format.ts";
import type { Framing } from "./framing.ts";

/** Prints and films are seen from closer than a wall, so their text is smaller. */
const EXPORT_TEXT_SCALE = 0.5;
const PLACE_NAME_SCALE = 0.9;
/** In ems. */
const MARKER_NAME_OFFSET = 0.9;

export interface Annotated {
  snapshot: Snapshot;
  history: RecentHistory;
  framing: Framing;
  logo?: HTMLImageElement;
}

function textSize({ snapshot, framing }: Annotated): number {
  return TEXT_SIZE * EXPORT_TEXT_SCALE * snapshot.mapKey.textScale * Math.min(...framing.size);
}

/** The outline keeps the text readable over any land. */
function writeOutlined(context: Context2D, { look, mapKey }: Snapshot, text: string, [x, y]: Point, em: number): void {
  Object.assign(context, {
    font: `${em}px ${fontFamily(mapKey.font)}`,
    fillStyle: readableTextColour(look.palette),
    strokeStyle: look.palette.ground,
    lineWidth: 0.22 * em,
    lineJoin: "round",
  });
  context.strokeText(isolated(text), x, y + 0.3 * em);
  context.fillText(isolated(text), x, y + 0.3 * em);
}

function drawPlaceNames(context: Context2D, picture: Annotated): void {
  const { snapshot, history, framing } = picture;
  const { towns } = snapshot.structures;
  const em = PLACE_NAME_SCALE * textSize(picture);
  context.save();
  context.textAlign = "center";
  for (const { name, at } of markersOf(history.realRiver, towns)) {
    const [x, y] = framing.pixelAt(framing.camera.project(at));
    writeOutlined(context, snapshot, "•", [x, y], em);
    writeOutlined(context, snapshot, name, [x, y + MARKER_NAME_OFFSET * em], em);
  }
  for (const town of towns) {
    context.globalAlpha = town.opacity;
    // In a turned picture, the world's right side is at the bottom.
    writeOutlined(
      context,
      snapshot,
      town.waterMetres > 0
        ? `${isolated(town.name)} · ${underWaterLabel(town.waterMetres, snapshot.mapKey)}`
        : town.name,
      framing.pixelAt(townNameAt(town, snapshot.riverWidth, framing.turn ? 3 : 0, framing.camera)),
      em,
    );
  }
  context.restore();
}

/** Draws the names of places, the year count, the scale bar, the legend and the credits. */
export function drawMapKey(context: Context2D, picture: Annotated): void {
  const { snapshot, history, framing, logo } = picture;
  const { width, height, pixelsPerUnit, turn, camera } = framing;
  drawPlaceNames(context, picture);
  const content = {
    snapshot,
    logo,
    realRiver: history.realRiver,
    courses: datedCourses(history, snapshot.shownTick, snapshot.look),
  };
  for (const panel of mapKeyPanels(context, {
    ...content,
    width,
    height,
    pixelsPerUnit,
    turn,
    camera,
    em: textSize(picture),
  })) {
    context.save();
    context.translate(panel.bounds[0], panel.bounds[1]);
    panel.draw(context);
    context.restore();
  }
}

export function formatDate(time: number, language: string, timeZone: string): string {
  const options = { dateStyle: "long", timeStyle: "short", hourCycle: "h23", timeZone: timeZone || undefined } as const;
  return isolated(new Date(time).toLocaleString(localesFor(language), options));
}

/** Draws the date and time of the exhibition at the top right. */
export function drawDate(context: Context2D, picture: Annotated, date: string): void {
  const em = textSize(picture);
  context.save();
  context.textAlign = "right";
  writeOutlined(context, picture.snapshot, date, [picture.framing.width - 1.4 * em, 1.6 * em], em);
  context.restore();
}

/** Draws the caption in its first language, at the size that it has on the wall. */
export function drawCaption(context: Context2D, { snapshot, framing }: Annotated): void {
  const { caption, captionLayout, look, mapKey } = snapshot;
  if (!caption) return;
  const { width, height } = framing;
  const em = TEXT_SIZE * captionLayout.scale * Math.min(width, height);
  const rows = breakIntoRows(caption.texts[0].text, Math.min(MAX_ROW_LENGTH, Math.floor((2 * width) / em)));
  const depth = 1.25 * em * (rows.length - 1);
  const top = { top: 2 * em, centre: 0.38 * height - depth / 2, bottom: height - 1.6 * em - depth }[caption.place];
  context.save();
  Object.assign(context, {
    font: `${em}px ${fontFamily(mapKey.font)}`,
    textAlign: "center",
    globalAlpha: caption.opacity,
    fillStyle: readableTextColour(look.palette),
    shadowColor: look.palette.ground,
  });
  // Shadows of several widths add up to a backdrop with no edge.
  for (const blur of [1, 0.5, 0.5, 0.2, 0.2]) {
    context.shadowBlur = blur * em;
    for (const [i, row] of rows.entries()) context.fillText(isolated(row), width / 2, top + 1.25 * em * i);
  }
  context.restore();
}
