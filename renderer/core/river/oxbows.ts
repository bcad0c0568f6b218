import { boundsOf, type Point } from "../geometry/geometry.ts";

export interface Oxbow {
  readonly points: Point[];
  /** Steps since the cutoff. */
  readonly age: number;
}

/**
 * The library's `oxbows`: outlines that shrink toward their centres. Each loop is kept as it was cut, and scaled only
 * when it is read. The show does not use these: its lakes follow lake-life.ts.
 */
export interface StoredOxbow {
  loop: Point[];
  extent: number;
  scale: number;
  age: number;
}

export function newOxbow(loop: Point[]): StoredOxbow {
  const [left, top, right, bottom] = boundsOf(loop);
  return { loop, extent: Math.max(right - left, bottom - top), scale: 1, age: 0 };
}

/** Shrinks every lake, and drops those now smaller than the channel is wide. */
export function ageOxbows(oxbows: StoredOxbow[], shrink: number, width: number): void {
  let kept = 0;
  for (const oxbow of oxbows) {
    oxbow.age++;
    oxbow.scale *= 1 - shrink;
    if (oxbow.extent * oxbow.scale >= width) oxbows[kept++] = oxbow;
  }
  oxbows.length = kept;
}

export function asOxbow({ loop, scale, age }: StoredOxbow): Oxbow {
  const centreX = loop.reduce((sum, [x]) => sum + x, 0) / loop.length;
  const centreY = loop.reduce((sum, [, y]) => sum + y, 0) / loop.length;
  return { points: loop.map(([x, y]) => [centreX + (x - centreX) * scale, centreY + (y - centreY) * scale]), age };
}
