import { datedCourses } from "../../core/history/dated-courses.ts";
import type { RecentHistory } from "../../core/history/recent-history.ts";
import type { PictureOptions } from "../../core/messages/export-renderer.ts";
import type { MapKey } from "../../core/picture/map-key.ts";
import type { Snapshot } from "../../core/picture/snapshot.ts";
import { fractionsOf, visibleBounds } from "../../core/world/world.ts";
import { readableTextColour } from "../colour.ts";
import { fontFamily, isolated, localesFor, TEXT_SIZE } from "../overlays/fonts.ts";
import { type Context2D, mapKeyPanels } from "../overlays/map-key-panels.ts";
import { TOWN_NAME_OFFSET } from "../../core/structures/shapes.ts";

/** Prints and films are seen from closer than a wall, so their text is smaller. */
const EXPORT_TEXT_SCALE = 0.5;
const TOWN_NAME_SCALE = 0.9;

function textSize({ canvas }: Context2D, mapKey: MapKey): number {
  return TEXT_SIZE * EXPORT_TEXT_SCALE * mapKey.textScale * Math.min(canvas.width, canvas.height);
}

function drawTownNames(context: Context2D, { structures, world, riverWidth, look, mapKey }: Snapshot): void {
  const { width, height } = context.canvas;
  const em = TOWN_NAME_SCALE * textSize(context, mapKey);
  context.save();
  Object.assign(context, {
    font: `${em}px ${fontFamily(mapKey.font)}`,
    fillStyle: readableTextColour(look.palette),
    strokeStyle: look.palette.ground,
    lineWidth: 0.22 * em,
    lineJoin: "round",
    textAlign: "center",
  });
  for (const { name, at, opacity } of structures.towns) {
    const { x, y } = fractionsOf(visibleBounds(world, width / height), [at[0], at[1] + TOWN_NAME_OFFSET * riverWidth]);
    context.globalAlpha = opacity;
    context.strokeText(isolated(name), x * width, y * height + 0.3 * em);
    context.fillText(isolated(name), x * width, y * height + 0.3 * em);
  }
  context.restore();
}

/** Draws the towns' names, the year count, the scale bar and the legend on a print or a film frame. */
export function drawMapKey(context: Context2D, snapshot: Snapshot, history: RecentHistory): void {
  const { width, height } = context.canvas;
  drawTownNames(context, snapshot);
  const [left, , right] = visibleBounds(snapshot.world, width / height);
  const courses = datedCourses(history, snapshot.shownTick, snapshot.look);
  const em = textSize(context, snapshot.mapKey);
  for (const panel of mapKeyPanels(context, {
    snapshot,
    courses,
    width,
    height,
    pixelsPerUnit: width / (right - left),
    em,
  })) {
    context.save();
    context.translate(panel.bounds[0], panel.bounds[1]);
    panel.draw(context);
    context.restore();
  }
}

export function formatFilmDate(time: number, language: string, timeZone: string): string {
  const options = { dateStyle: "long", timeStyle: "short", hourCycle: "h23", timeZone: timeZone || undefined } as const;
  return isolated(new Date(time).toLocaleString(localesFor(language), options));
}

/** Draws the date and time of the exhibition at the top right of a film frame. */
export function drawFilmDate(context: Context2D, time: number, { look, mapKey, timeZone }: PictureOptions): void {
  const em = textSize(context, mapKey);
  context.save();
  Object.assign(context, {
    font: `${em}px ${fontFamily(mapKey.font)}`,
    fillStyle: readableTextColour(look.palette),
    textAlign: "right",
  });
  context.fillText(formatFilmDate(time, mapKey.language, timeZone), context.canvas.width - 2 * em, 2.4 * em);
  context.restore();
}
