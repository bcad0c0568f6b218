import type { JSX } from "preact";
import type { Projection } from "#config/screen-schema.ts";
import { blendFactor, liftBlack } from "./blend.ts";

const LEVELS = 256;

interface Band {
  from: number;
  to: number;
  /** How many projectors light it, along this axis. */
  projectors: number;
}

function bandsAlong(before: number, after: number): Band[] {
  const bands = [
    { from: 0, to: before, projectors: 2 },
    { from: before, to: 1 - after, projectors: 1 },
    { from: 1 - after, to: 1, projectors: 2 },
  ];
  return bands.filter(({ from, to }) => to > from);
}

/** No projector can show true black, so an overlap is paler. This lifts the rest of the picture to match the palest. */
function BlackLift({ blend: [left, top, right, bottom], black_level, gamma }: Projection): JSX.Element {
  const regions = bandsAlong(left, right).flatMap((x) =>
    bandsAlong(top, bottom).map((y) => ({ x, y, projectors: x.projectors * y.projectors })),
  );
  const most = Math.max(...regions.map(({ projectors }) => projectors));
  const lifted = regions.filter(({ projectors }) => projectors < most);
  const table = (projectors: number): string =>
    Array.from({ length: LEVELS }, (_, level) => {
      const signal = liftBlack(level / (LEVELS - 1), most / projectors - 1, black_level, gamma);
      // Chromium rounds a table's values down.
      return (signal + 0.5 / (LEVELS - 1)).toFixed(4);
    }).join(" ");
  return (
    <>
      {lifted.map(({ x, y, projectors }, i) => {
        const transfer = { type: "table", tableValues: table(projectors) };
        const inset = [y.from, 1 - x.to, 1 - y.to, x.from].map((fraction) => `${100 * fraction}%`).join(" ");
        return (
          <div key={i} style={{ inset, backdropFilter: `url(#black-lift-${i})` }}>
            <svg width="0" height="0">
              <filter id={`black-lift-${i}`} color-interpolation-filters="sRGB">
                <feComponentTransfer>
                  <feFuncR {...transfer} />
                  <feFuncG {...transfer} />
                  <feFuncB {...transfer} />
                </feComponentTransfer>
              </filter>
            </svg>
          </div>
        );
      })}
    </>
  );
}

/** Paints black, with the opacity that leaves the right share of the picture at each pixel. */
function paintRamps(canvas: HTMLCanvasElement | null, { blend: [left, top, right, bottom], gamma }: Projection): void {
  if (!canvas) return;
  // Along an axis with no overlap, one pixel is enough.
  const pixels = (length: number, overlap: number): number =>
    overlap > 0 ? Math.max(1, Math.round(length * devicePixelRatio)) : 1;
  const width = pixels(canvas.clientWidth, left + right);
  const height = pixels(canvas.clientHeight, top + bottom);
  const across = Float64Array.from({ length: width }, (_, x) => blendFactor((x + 0.5) / width, left, right, gamma));
  const image = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    const down = blendFactor((y + 0.5) / height, top, bottom, gamma);
    for (let x = 0; x < width; x++) image.data[4 * (y * width + x) + 3] = 255 * (1 - across[x] * down);
  }
  Object.assign(canvas, { width, height }).getContext("2d")!.putImageData(image, 0, 0);
}

/** Goes over the whole view, so that text and the test pattern are blended just as the river is. */
export function BlendOverlay({ projection }: { projection: Projection }): JSX.Element | null {
  if (!projection.blend.some((width) => width > 0)) return null;
  return (
    <>
      <canvas ref={(canvas) => paintRamps(canvas, projection)} />
      {projection.black_level > 0 && <BlackLift {...projection} />}
    </>
  );
}
