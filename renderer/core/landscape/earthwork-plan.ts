import { z } from "zod";
import { pointSchema } from "../basics/state-schemas.ts";
import { EARTHWORK_KINDS, type EarthworkKind } from "../events/events.ts";
import { distance, type Point } from "../geometry/geometry.ts";
import { routeAcross } from "../river/chutes.ts";
import {
  joinedToLevees,
  joinsRiverTwice,
  lineAlongBank,
  lineBefore,
  piecesOnLand,
  ringAround,
  shortCutAlong,
  shortCutAt,
} from "./earthwork-lines.ts";
import type { Landscape } from "./landscape.ts";

/** A stroke of fewer points is a tool that was dropped, not drawn with. */
const MIN_DRAWN_POINTS = 4;
/** In widths. What is dropped this near a town is built for it: a levee round it, and the others toward the river. */
const FOR_TOWN_WITHIN = 4;
/** In widths. Stone is the shortest, since the river must be kept from each of its rocks at every step. */
const MAX_LENGTHS: Record<EarthworkKind, number> = { stone: 28, levee: 100, trees: 100, ditch: 100 };

const lineSchema = z.array(pointSchema);

/** What a stroke would build. A finger sees this before it lets go. */
export const planSchema = z.object({
  kind: z.enum(EARTHWORK_KINDS),
  pieces: z.array(lineSchema),
  /** What was drawn, but is more than there is material for. */
  excess: z.array(lineSchema),
  /** The two places on the river that a ditch makes a short cut between. */
  shortCut: z.tuple([pointSchema, pointSchema]).optional(),
  /** Why it does less than was meant. */
  hint: z.enum(["no-room", "no-short-cut", "no-gain", "used-up"]).optional(),
});
export type Plan = z.output<typeof planSchema>;

function cutAt(lines: Point[][], length: number): Pick<Plan, "pieces" | "excess"> {
  let left = length;
  const halves = lines.map((line) => {
    const count = line.filter((point, i) => (left -= distance(line[i - 1] ?? point, point)) > 0).length;
    return [line.slice(0, count), line.slice(Math.max(0, count - 1))];
  });
  const [pieces, excess] = [0, 1].map((half) => halves.map((both) => both[half]).filter((line) => line.length > 1));
  return { pieces, excess };
}

/** A ditch across a bend takes the whole river. Any other carries only floodwater. */
function planDitch({ river }: Landscape, drawn: Point[] | undefined, liftedAt: Point): Plan {
  const cut = cutAt(drawn ? [drawn] : [], MAX_LENGTHS.ditch * river.width);
  const ends = drawn ? shortCutAlong(river, cut.pieces[0]) : shortCutAt(river, liftedAt);
  if (!ends)
    return { kind: "ditch", ...cut, hint: drawn && joinsRiverTwice(river, drawn) ? "no-gain" : "no-short-cut" };
  return {
    kind: "ditch",
    ...(drawn ? cut : { pieces: [routeAcross(river.channel, ends).path], excess: [] }),
    shortCut: [river.channel.point(ends[0]), river.channel.point(ends[1])],
  };
}

/** For what a finger has drawn, or has dropped where it is. `allowed` is a length, in widths. */
export function planEarthwork(
  landscape: Landscape,
  kind: EarthworkKind,
  stroke: Point[],
  at: Point,
  allowed = Infinity,
): Plan {
  const { river, structures } = landscape;
  const drawn = stroke.length >= MIN_DRAWN_POINTS ? stroke : undefined;
  if (kind === "ditch") return planDitch(landscape, drawn, at);
  const town = structures.towns.nearest(at, FOR_TOWN_WITHIN * river.width);
  const dropped = (): Point[] =>
    town ? (kind === "levee" ? ringAround : lineBefore)(river, town.at) : lineAlongBank(river, at);
  const lines = piecesOnLand(river, drawn ?? dropped());
  const { pieces, excess } = cutAt(lines, Math.min(allowed, MAX_LENGTHS[kind]) * river.width);
  const levees = structures.earthworks.ofKind("levee").flatMap(({ points }) => points);
  return {
    kind,
    pieces: kind === "levee" ? pieces.map((piece) => joinedToLevees(river, piece, levees)) : pieces,
    excess,
    hint: excess.length > 0 ? "used-up" : pieces.length === 0 ? "no-room" : undefined,
  };
}
