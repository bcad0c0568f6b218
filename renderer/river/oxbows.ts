import { boundsOf, type Point } from "./geometry.ts";

export interface Oxbow {
  readonly points: Point[];
  /** Steps since the cutoff. */
  readonly age: number;
}

/** The loop is kept as it was cut, and scaled only when someone asks for it. */
export interface Lake {
  loop: Point[];
  extent: number;
  scale: number;
  age: number;
}

export function newLake(loop: Point[]): Lake {
  const [left, top, right, bottom] = boundsOf(loop);
  return { loop, extent: Math.max(right - left, bottom - top), scale: 1, age: 0 };
}

/** Shrinks every lake, and drops those now smaller than the channel is wide. */
export function ageLakes(lakes: Lake[], shrink: number, width: number): void {
  let kept = 0;
  for (const lake of lakes) {
    lake.age++;
    lake.scale *= 1 - shrink;
    if (lake.extent * lake.scale >= width) lakes[kept++] = lake;
  }
  lakes.length = kept;
}

export function asOxbow({ loop, scale, age }: Lake): Oxbow {
  const centreX = loop.reduce((sum, [x]) => sum + x, 0) / loop.length;
  const centreY = loop.reduce((sum, [, y]) => sum + y, 0) / loop.length;
  return { points: loop.map(([x, y]) => [centreX + (x - centreX) * scale, centreY + (y - centreY) * scale]), age };
}
