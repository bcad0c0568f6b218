import { UserError } from "../../config/user-error.ts";
import type { Point } from "../../renderer/core/river/geometry.ts";

export const MAX_PIECES = 2000;
/** In widths. Ends closer than the first are one place, and ends closer than the second can be joined. */
const SAME_PLACE = 0.01;
const MAX_GAP = 2;

/**
 * Joins pieces in any order into one line, which flows the way that most of their points do. `distanceBetween` is in
 * widths.
 */
export function joinPieces(pieces: Point[][], distanceBetween: (a: Point, b: Point) => number): Point[] {
  if (pieces.length > MAX_PIECES)
    throw new UserError(`it is in ${pieces.length} pieces, over the limit of ${MAX_PIECES}`);
  const remaining = new Set(pieces.slice(1));
  const chain = [pieces[0]];
  let netForwardPoints = pieces[0].length;
  const branchError = (at: Point): UserError =>
    new UserError(`it branches at ${at.join(", ")}. Keep the main channel, and take out side channels and tributaries`);

  for (const downstream of [true, false]) {
    for (;;) {
      const end = downstream ? chain.at(-1)!.at(-1)! : chain[0][0];
      const candidates = [...remaining]
        .flatMap((piece) => [0, -1].map((side) => ({ piece, side, gap: distanceBetween(end, piece.at(side)!) })))
        .filter(({ gap }) => gap <= MAX_GAP);
      if (candidates.length === 0) break;
      if (new Set(candidates.filter(({ gap }) => gap <= SAME_PLACE).map(({ piece }) => piece)).size > 1)
        throw branchError(end);
      const { piece, side } = candidates.reduce((a, b) => (b.gap < a.gap ? b : a));
      const forward = (side === 0) === downstream;
      netForwardPoints += forward ? piece.length : -piece.length;
      chain[downstream ? "push" : "unshift"](forward ? piece : piece.toReversed());
      remaining.delete(piece);
    }
  }
  const line = chain.flat();
  const [stray] = remaining;
  if (!stray) return netForwardPoints >= 0 ? line : line.toReversed();
  const meeting = (ends: Point[], other: Point[]): Point | undefined =>
    ends.find((end) => other.some((point) => distanceBetween(end, point) <= MAX_GAP));
  const junction = meeting([stray[0], stray.at(-1)!], line) ?? meeting([line[0], line.at(-1)!], [...remaining].flat());
  throw junction
    ? branchError(junction)
    : new UserError(`it has a gap: the piece that starts at ${stray[0].join(", ")} meets none of the rest`);
}
