// What the `river` command and the console say of a file.

import { UserError } from "#config/user-error.ts";
import type { ListedRiver, RiverReport } from "#core/messages/console-api.ts";
import { fitToWorld } from "#core/real-river/fit.ts";
import { toWorld } from "#core/real-river/placement.ts";
import { contains } from "#core/geometry/geometry.ts";
import { World } from "#core/geometry/world.ts";
import { NoChoiceError, type River } from "./choose-river.ts";
import { cutReach, UnusableLineError } from "./course.ts";
import { usingFile } from "./map-file.ts";
import { formatMetres, type Ruler } from "./measure.ts";
import { drawPreview, type Wall, wallMetres } from "./preview.ts";
import { findReach, type Reach, readRiverFile } from "./reach.ts";
import { mapReach, withFans } from "./read-river.ts";
import type { MappedCourse, RiverRequest } from "./request.ts";
import { chooseWidth } from "./river-width.ts";
import { traceRiver } from "./trace-river.ts";

const PLACES_IN_NOTE = 5;
const HEADINGS = ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

/** Which way the river flows on the map. On the wall it runs along the longer side. */
function headingOf({ placement, bounds: [, , right, bottom] }: Wall): string {
  const eighths = Math.round((4 * placement.angle) / Math.PI) - (bottom > right ? 2 : 0);
  return HEADINGS.at(eighths % 8)!;
}

function listRivers(rivers: River[], ruler: Ruler, { width_m }: RiverRequest): ListedRiver[] {
  const measured = rivers.map(({ name, pieces }) => {
    const traced = traceRiver(pieces, ruler, { width: width_m });
    const metres = ruler.length(traced.line);
    try {
      const width = chooseWidth(traced.line, ruler, width_m, traced.width);
      cutReach(traced.line, ruler, width.metres, 0.5);
      return { name, metres, remark: `${formatMetres(width.metres)} wide, ${width.source}` };
    } catch (error) {
      if (!(error instanceof UnusableLineError)) throw error;
      return { name, metres, remark: error.fault };
    }
  });
  return measured
    .sort((a, b) => b.metres - a.metres)
    .map(({ metres, ...rest }) => ({ ...rest, length: formatMetres(metres) }));
}

function describe({ traced, width, ruler }: Reach, { map }: MappedCourse, wall: Wall): string[] {
  const names = (wanted: boolean): string => {
    const all = map.places
      .filter(({ at }) => contains(wall.bounds, ...toWorld(wall.placement, at)) === wanted)
      .map(({ name }) => name);
    return (
      all.slice(0, PLACES_IN_NOTE).join(", ") +
      (all.length > PLACES_IN_NOTE ? ` and ${all.length - PLACES_IN_NOTE} more` : "")
    );
  };
  return [
    `${map.name || "The river"} is ${formatMetres(ruler.length(traced.line))} long. The picture is ${formatMetres(wallMetres(wall, width.metres))} from end to end.`,
    `Its width is ${formatMetres(width.metres)}, ${width.source}.`,
    ...width.notes,
    `The reach flows ${headingOf(wall)}. If that is wrong, reverse it.`,
    ...traced.notes,
    map.year && `The course is that of ${map.year}.`,
    map.earlier.length > 0 && `Earlier courses: ${map.earlier.map(({ year }) => year).join(", ")}.`,
    map.fit
      ? `Its banks have moved about ${formatMetres(map.fit.rate * map.widthMetres)} a year, and its future is fitted to that.`
      : "With no earlier course, how fast it moves is a guess.",
    map.waters && `Lakes beside it: ${map.waters.lakes.length}. Pieces of other streams: ${map.waters.streams.length}.`,
    names(true) && `Places in the picture: ${names(true)}.`,
    names(false) && `Places outside the picture: ${names(false)}.`,
    map.credit && `Credit: ${map.credit}`,
  ].filter((note) => typeof note === "string" && note !== "") as string[];
}

/** Lists a file's rivers, and describes and draws the reach that a wall of this shape would show. */
export async function reportOnRiver(request: RiverRequest, aspect: number): Promise<RiverReport> {
  const report: RiverReport = { rivers: [], notes: [], problems: [] };
  try {
    await usingFile(request.centerline, async () => {
      const file = await readRiverFile(request);
      report.rivers = listRivers(file.rivers, file.ruler, request);
      const reach = await findReach(file, request).catch((error: unknown) => {
        if (!(error instanceof NoChoiceError)) throw error;
      });
      if (!reach) return;
      const { river: mapped, errors } = await mapReach(request, file, reach);
      const river = withFans(mapped, request);
      const world = new World(aspect);
      const wall = { ...fitToWorld(river.course, world), bounds: world.bounds };
      report.svg = drawPreview(river, wall, reach);
      report.notes = describe(reach, river, wall);
      report.problems = errors.map(({ message }) => message);
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report.problems = [error.message];
  }
  return report;
}
