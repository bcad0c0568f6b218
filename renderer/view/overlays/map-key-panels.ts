import type { DatedCourse } from "#core/history/dated-courses.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import { contains, expand } from "#core/geometry/geometry.ts";
import { pointAt } from "#core/geometry/world.ts";
import { Camera } from "#core/geometry/camera.ts";
import { MAP_FRAME_WIDTH } from "../layers/map-frame.ts";
import { LOOK_STYLES } from "../look-shading.ts";
import { fanKey, floodLabels, legendGroups, realRiverNote, scaleBar, yearLabel } from "./map-key-content.ts";
import { type Context2D, type Item, type Panel, PanelBuilder } from "./panel-builder.ts";
import { overlapArea } from "./screen-space.ts";

export interface PanelContent {
  snapshot: Pick<Snapshot, "look" | "mapKey" | "years" | "flood" | "riverWidth" | "trays">;
  courses: readonly DatedCourse[];
  realRiver?: RealRiver;
}

interface PanelInput extends PanelContent {
  /** In pixels. */
  width: number;
  height: number;
  /** For each of the picture's units. */
  pixelsPerUnit: number;
  camera: Camera;
  logo?: HTMLImageElement;
  /** How far the picture has been turned clockwise, in radians. */
  turn?: number;
  /** The size of the text, in pixels. */
  em: number;
}

// In ems.
const NOTE_SIZE = 0.62;
const TABLE_LEGEND_SIZE = 0.8;
const CREDIT_SIZE = 0.4;
const VENUE_SIZE = 0.55;
const PANEL_GAP = 0.25;

/** In degrees. At a greater tilt, the top and the bottom of the picture differ too much for one scale bar. */
const MAX_SCALED_TILT = 10;

/** What the panels say of the camera. It is rounded, so that a move does not redraw them in every frame. `heading` is in radians. */
export function viewNotes(camera: Camera): {
  zoom: number;
  heading: number;
  hasOneScale: boolean;
  seesBeyond: boolean;
} {
  const { pose, frame, world } = camera;
  const hasOneScale = pose.tilt <= MAX_SCALED_TILT;
  const corners = [0, 1].flatMap((x) => [0, 1].map((y) => camera.unproject(pointAt(frame, x, y))));
  return {
    zoom: hasOneScale ? Number(camera.zoom.toPrecision(3)) : 1,
    heading: (Math.round(pose.heading) * Math.PI) / 180,
    hasOneScale,
    seesBeyond: corners.some((corner) => !contains(expand(world, 1), ...corner)),
  };
}

/** The year count, the scale bar and a real river's name go at the top left, and the legend and the credits at the bottom. */
export function mapKeyPanels(
  measurer: Context2D,
  { snapshot, courses, realRiver, logo, turn = 0, width, height, pixelsPerUnit, camera, em }: PanelInput,
): Panel[] {
  const { look, mapKey, years, riverWidth, trays } = snapshot;
  const tray = trays.find(({ side }) => side === 0);
  const builder = new PanelBuilder(measurer, look, em, mapKey.font);
  const margin = (LOOK_STYLES[look.name].onPaper ? 1.5 : 0.8) * MAP_FRAME_WIDTH * Math.min(width, height);
  const maxWidth = width - 2 * margin;
  const clock =
    floodLabels(snapshot.flood, mapKey) ?? (mapKey.years ? [yearLabel(years, mapKey, realRiver)].filter(Boolean) : []);
  const { zoom, heading, hasOneScale, seesBeyond } = viewNotes(camera);
  const bar = scaleBar(riverWidth * zoom, realRiver?.widthMetres ?? mapKey.riverWidthMetres, mapKey.language);
  const farTray = trays.filter(({ side }) => side === 2);
  // Beside that tray, a flood's two labels leave no room for the scale bar.
  const hasBar = mapKey.scaleBar && hasOneScale && !(snapshot.flood && farTray.length > 0);
  // The corner is smaller there too, and may take two rows.
  const cornerBuilder = farTray.length > 0 ? new PanelBuilder(measurer, look, NOTE_SIZE * em, mapKey.font) : builder;
  const corner = [
    ...clock.map((text) => cornerBuilder.text(text, text.replaceAll(/\d/g, "0"))),
    ...(hasBar ? [cornerBuilder.scaleBar(bar.length * pixelsPerUnit, bar.label)] : []),
    ...(mapKey.scaleBar && realRiver
      ? [cornerBuilder.northArrow(realRiver.placement.angle + turn - heading, mapKey.words.north)]
      : []),
  ];
  const legendBuilder = tray ? new PanelBuilder(measurer, look, TABLE_LEGEND_SIZE * em, mapKey.font) : builder;
  const legend = legendGroups(look, courses, mapKey, realRiver).map((group) =>
    group.map((entry) => legendBuilder.swatch(entry)),
  );
  // The picture's origin is its middle.
  const aboveTray = tray ? height / 2 + (tray.at[1] - 0.6 * tray.size) * pixelsPerUnit : Infinity;

  const panels: Panel[] = [];
  const room = width / 2 + Math.min(...farTray.map(({ at, size }) => at[0] - size / 2)) * pixelsPerUnit - margin;
  if (corner.length > 0) panels.push(cornerBuilder.panel([corner], Math.min(maxWidth, room), () => [margin, margin]));
  if (realRiver) {
    const small = new PanelBuilder(measurer, look, NOTE_SIZE * em, mapKey.font);
    const note = [
      ...realRiverNote(realRiver, snapshot),
      ...(seesBeyond ? [{ label: mapKey.words["real-beyond"] }] : []),
    ].map((entry) => small.swatch(entry));
    const top = panels.length > 0 ? panels[0].bounds[3] + PANEL_GAP * em : margin;
    const odds = fanKey(realRiver, snapshot).map((entry) => small.swatch(entry));
    panels.push(
      small.panel(
        [note, odds].filter(({ length }) => length > 0),
        maxWidth,
        () => [margin, top],
      ),
    );
  }
  // The credits are stacked at the bottom right.
  let creditsBottom = height - margin;
  const addCredit = (size: number, items: (small: PanelBuilder) => Item[]): void => {
    const small = new PanelBuilder(measurer, look, size * em, mapKey.font);
    const panel = small.panel([items(small)], maxWidth, (ownWidth, ownHeight) => [
      width - margin - ownWidth,
      creditsBottom - ownHeight,
    ]);
    creditsBottom = panel.bounds[1] - PANEL_GAP * em;
    panels.push(panel);
  };
  if (realRiver?.credit) addCredit(CREDIT_SIZE, (small) => [small.text(realRiver.credit)]);
  if (logo || mapKey.credit)
    addCredit(VENUE_SIZE, (small) => [
      ...(mapKey.credit ? [small.text(mapKey.credit)] : []),
      ...(logo ? [small.image(logo)] : []),
    ]);
  if (legend.length === 0) return panels;
  const legendAt = (bottom: number): Panel =>
    legendBuilder.panel(legend, maxWidth, (ownWidth, ownHeight) => [(width - ownWidth) / 2, bottom - ownHeight]);
  const lowest = legendAt(Math.min(height - margin, aboveTray));
  const meetsCredits = panels.some(({ bounds }) => overlapArea(bounds, lowest.bounds) > 0);
  panels.push(meetsCredits ? legendAt(Math.min(creditsBottom, aboveTray)) : lowest);
  return panels;
}
