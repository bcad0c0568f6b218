// Finds the main stem among a river's pieces, which may be in any order, run either way, branch and have gaps.

import Flatbush from "flatbush";
import FlatQueue from "flatqueue";
import type { Point } from "#core/geometry/geometry.ts";
import type { Ruler } from "./measure.ts";

/** Ends closer than this, in metres, are one place. */
export const SAME_PLACE = 1;
/** How many of the nearest ends are tried for a way across a gap. */
const ENDS_TRIED = 8;
/** A piece that runs against the flow counts for this share of its length, if some pieces are known to run backwards. */
const BACKWARD_SHARE = 0.5;

export interface Stem {
  /** Upstream first. */
  line: Point[];
  metres: number;
  /** How many metres of it each piece gave, by the piece's index, upstream first. */
  metresByPiece: Map<number, number>;
}

/** The pieces' points, numbered in one list. Each point leads to its neighbours in its piece, and along its links. */
class Network {
  readonly points: Point[];
  readonly pieceOf: number[];
  /** The first and last point of each piece. */
  readonly ends: number[] = [];
  readonly #links = new Map<number, number[]>();
  /** A union-find of the pieces that are linked. */
  readonly #parents: number[];

  constructor(
    pieces: Point[][],
    private readonly ruler: Ruler,
  ) {
    this.points = pieces.flat();
    this.pieceOf = pieces.flatMap((piece, i) => piece.map(() => i));
    this.#parents = [...pieces.keys()];
    for (const { length } of pieces) {
      const first = (this.ends.at(-1) ?? -1) + 1;
      this.ends.push(first, first + length - 1);
    }
  }

  /** The same number for all the points that are connected. */
  partOf(point: number): number {
    const parents = this.#parents;
    let piece = this.pieceOf[point];
    while (parents[piece] !== piece) piece = parents[piece] = parents[parents[piece]];
    return piece;
  }

  link(a: number, b: number): void {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      if (!this.#links.has(from)) this.#links.set(from, []);
      this.#links.get(from)!.push(to);
    }
    this.#parents[this.partOf(a)] = this.partOf(b);
  }

  linksOf(point: number): number[] {
    return this.#links.get(point) ?? [];
  }

  /** 1 for a step along a piece in its own direction, -1 for one against it, and 0 for a link. */
  direction(from: number, to: number): number {
    return this.pieceOf[from] === this.pieceOf[to] && Math.abs(to - from) === 1 ? to - from : 0;
  }

  isEnd(point: number): boolean {
    return !this.direction(point, point - 1) || !this.direction(point, point + 1);
  }

  metres(a: number, b: number): number {
    return this.ruler.metres(this.points[a], this.points[b]);
  }
}

/** Links each end to the other points at the very same place. Returns one end for each place. */
function linkJunctions(network: Network): number[] {
  const { points, ends } = network;
  const endAt = new Map(ends.map((end) => [points[end].join(), end]));
  // Most points are ruled out by this, which is far quicker than making their keys.
  const xs = new Set(ends.map((end) => points[end][0]));
  for (const [i, point] of points.entries()) {
    const end = xs.has(point[0]) ? endAt.get(point.join()) : undefined;
    if (end !== undefined && end !== i) network.link(end, i);
  }
  return [...endAt.values()];
}

/** Bridges gaps, the smallest first. Parts that are already connected are left alone, so no bridge cuts off a bend. */
function bridgeGaps(network: Network, ends: number[], ruler: Ruler, maxGap: number): void {
  const positions = ends.map((end) => ruler.offset(network.points[0], network.points[end]));
  const index = new Flatbush(ends.length);
  for (const [x, y] of positions) index.add(x, y);
  index.finish();
  const gaps = ends
    .flatMap((from, i) =>
      index
        .neighbors(...positions[i], ENDS_TRIED)
        .map((j) => ({ from, to: ends[j], metres: network.metres(from, ends[j]) })),
    )
    .filter(({ from, to, metres }) => from !== to && metres <= maxGap)
    .sort((a, b) => a.metres - b.metres);
  for (const { from, to, metres } of gaps)
    if (metres <= SAME_PLACE || network.partOf(from) !== network.partOf(to)) network.link(from, to);
}

/** Whether pieces meet somewhere that water could only enter, or only leave. If so, some of them run backwards. */
function hasBackwardPieces(network: Network, junctions: number[]): boolean {
  return junctions.some((end) => {
    const meeting = [end, ...network.linksOf(end)];
    const allLack = (step: number): boolean => meeting.every((point) => !network.direction(point, point + step));
    return meeting.length > 1 && (allLack(1) || allLack(-1));
  });
}

/** Searches a network by Dijkstra's method. Its arrays serve every search, so that many small parts stay quick. */
class PathFinder {
  readonly #previous: Int32Array;
  readonly #scores: Float64Array;
  /** The number of the last search that reached each point. */
  readonly #reachedBy: Int32Array;
  #search = 0;

  constructor(
    private readonly network: Network,
    private readonly backwardShare: number,
    /** What it costs to leave or enter a piece between its ends, which is what a side channel does. */
    private readonly turnCost: number,
  ) {
    const { length } = network.points;
    [this.#previous, this.#scores, this.#reachedBy] = [
      new Int32Array(length),
      new Float64Array(length),
      new Int32Array(length),
    ];
  }

  /** Of the shortest paths from `start`, the one that goes furthest downstream (1) or upstream (-1). It is given end first. */
  furthestPath(start: number, flow: 1 | -1): number[] {
    const { network } = this;
    const search = ++this.#search;
    const queue = new FlatQueue<[from: number, to: number]>();
    queue.push([start, start], 0);
    this.#scores[start] = 0;
    let best = start;
    while (queue.length > 0) {
      const cost = queue.peekValue()!;
      const [from, point] = queue.pop()!;
      if (this.#reachedBy[point] === search) continue;
      this.#reachedBy[point] = search;
      this.#previous[point] = from;
      const share = network.direction(from, point) === -flow ? this.backwardShare : 1;
      this.#scores[point] = this.#scores[from] + share * network.metres(from, point);
      if (this.#scores[point] > this.#scores[best] && network.isEnd(point)) best = point;
      const alongPiece = [point - 1, point + 1].filter((next) => network.direction(point, next));
      for (const next of [...alongPiece, ...network.linksOf(point)]) {
        if (this.#reachedBy[next] === search) continue;
        const isTurn = !network.direction(point, next) && !(network.isEnd(point) && network.isEnd(next));
        queue.push([point, next], cost + network.metres(point, next) + (isTurn ? this.turnCost : 0));
      }
    }
    const path = [best];
    while (path.at(-1) !== start) path.push(this.#previous[path.at(-1)!]);
    return path;
  }
}

function reversed({ line, metres, metresByPiece }: Stem): Stem {
  return { line: line.toReversed(), metres, metresByPiece: new Map([...metresByPiece].reverse()) };
}

/** The line through a path's points. It flows the way that most of its length was drawn. */
function stemAlong(network: Network, path: number[]): Stem {
  const stem: Stem = { line: [network.points[path[0]]], metres: 0, metresByPiece: new Map() };
  let netForward = 0;
  for (let i = 1; i < path.length; i++) {
    const [metres, piece] = [network.metres(path[i - 1], path[i]), network.pieceOf[path[i]]];
    if (metres === 0) continue;
    stem.line.push(network.points[path[i]]);
    stem.metres += metres;
    stem.metresByPiece.set(piece, (stem.metresByPiece.get(piece) ?? 0) + metres);
    netForward += metres * network.direction(path[i - 1], path[i]);
  }
  return netForward < 0 ? reversed(stem) : stem;
}

/** The main stem of each part that the pieces form, longest first. Gaps of up to `maxGap` metres are bridged. */
export function mainStems(pieces: Point[][], ruler: Ruler, maxGap: number): Stem[] {
  const totalMetres = pieces.reduce((sum, piece) => sum + ruler.length(piece), 0);
  if (pieces.length === 1)
    return [{ line: pieces[0], metres: totalMetres, metresByPiece: new Map([[0, totalMetres]]) }];
  const network = new Network(pieces, ruler);
  const junctions = linkJunctions(network);
  bridgeGaps(network, junctions, ruler, maxGap);
  // Where directions can be trusted, the stem never runs down one headwater and up another.
  const backwardShare = hasBackwardPieces(network, junctions) ? BACKWARD_SHARE : 0;
  const finder = new PathFinder(network, backwardShare, totalMetres);
  // A search from a stray end can lose its way, so each starts on its part's longest piece, and goes with the flow.
  const lengths = pieces.map((piece) => ruler.length(piece));
  const firstPoints = [...pieces.keys()]
    .sort((a, b) => lengths[a] - lengths[b])
    .map((piece) => network.ends[2 * piece]);
  const startByPart = new Map(firstPoints.map((end) => [network.partOf(end), end]));
  return Array.from(startByPart.values(), (start) => {
    const [mouth] = finder.furthestPath(start, 1);
    const [source] = finder.furthestPath(mouth, -1);
    return stemAlong(network, finder.furthestPath(source, 1).reverse());
  }).sort((a, b) => b.metres - a.metres);
}
