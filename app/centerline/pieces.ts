import { Refusal } from "../../config/change.ts";
import type { Point } from "../../renderer/river/geometry.ts";

export const MOST_PIECES = 2000;
/** In widths: ends this near are one place, and ends this near can still be joined. */
const SAME = 0.01;
const JOINABLE = 2;

/** One line from pieces in any order. It flows the way that most of their points do. `apart` is in widths. */
export function joined(pieces: Point[][], apart: (a: Point, b: Point) => number): Point[] {
  if (pieces.length > MOST_PIECES)
    throw new Refusal(`it is in ${pieces.length} pieces, over the limit of ${MOST_PIECES}`);
  const left = new Set(pieces.slice(1));
  const chain = [pieces[0]];
  let withFlow = pieces[0].length;
  const branches = (at: Point): Refusal =>
    new Refusal(`it branches at ${at.join(", ")}. Keep the main channel, and take out side channels and tributaries`);

  for (const downstream of [true, false]) {
    for (;;) {
      const end = downstream ? chain.at(-1)!.at(-1)! : chain[0][0];
      const offers = [...left]
        .flatMap((piece) => [0, -1].map((side) => ({ piece, side, gap: apart(end, piece.at(side)!) })))
        .filter(({ gap }) => gap <= JOINABLE);
      if (offers.length === 0) break;
      if (new Set(offers.filter(({ gap }) => gap <= SAME).map(({ piece }) => piece)).size > 1) throw branches(end);
      const { piece, side } = offers.reduce((a, b) => (b.gap < a.gap ? b : a));
      const forward = (side === 0) === downstream;
      withFlow += forward ? piece.length : -piece.length;
      chain[downstream ? "push" : "unshift"](forward ? piece : piece.toReversed());
      left.delete(piece);
    }
  }
  const line = chain.flat();
  const [stray] = left;
  if (!stray) return withFlow >= 0 ? line : line.toReversed();
  const meeting = (ends: Point[], other: Point[]): Point | undefined =>
    ends.find((end) => other.some((point) => apart(end, point) <= JOINABLE));
  const junction = meeting([stray[0], stray.at(-1)!], line) ?? meeting([line[0], line.at(-1)!], [...left].flat());
  throw junction
    ? branches(junction)
    : new Refusal(`it has a gap: the piece that starts at ${stray[0].join(", ")} meets none of the rest`);
}
