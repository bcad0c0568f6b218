// The sun, the moon and the sky at an hour, for include/light.glsl. Colours are linear, and exposed as a camera would.

import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import { clamp, smoothstep } from "#core/geometry/geometry.ts";
import type { Look } from "#core/picture/look.ts";
import { rgb } from "./colour.ts";
import type { Uniforms } from "./gl/program.ts";

const RADIANS = Math.PI / 180;
/** With these the sun rises at 5, stands 58° high at noon, and sets at 19. */
const LATITUDE = 46 * RADIANS;
const DECLINATION = 14 * RADIANS;
/** At noon it is this far left of the top of the world, since relief reads best when lit from the upper left. */
const NOON_BEARING = -24 * RADIANS;
/** In degrees. Below this the sun gives no light, and a full moon stands opposite it. */
const MOONRISE = -9;
/** In world units: the tallest thing that casts a shadow, and the longest shadow that is drawn. */
const TALLEST = 0.2;
export const LONGEST_SHADOW = 0.9;
/** Clouds drift round a wide circle, so that no number grows. It takes them this many seconds. */
const CLOUD_CIRCUIT = 7200;
const CLOUD_CIRCLE_RADIUS = 220;

const PARTS = ["u_sunlight", "u_skylight", "u_zenith", "u_horizon", "u_glow"] as const;
/** By the sun's height in degrees, each of `PARTS` in turn. */
// prettier-ignore
const SKIES: [number, number[]][] = [
  [-17, [0.30, 0.42, 0.66,   0.055, 0.085, 0.19,  0.004, 0.009, 0.028,  0.020, 0.036, 0.072,  0.06, 0.085, 0.13]],
  [-9,  [0, 0, 0,            0.11, 0.15, 0.32,    0.012, 0.024, 0.075,  0.045, 0.06, 0.125,   0, 0, 0]],
  [-3,  [0, 0, 0,            0.30, 0.31, 0.50,    0.045, 0.08, 0.20,    0.16, 0.15, 0.22,     0.60, 0.21, 0.04]],
  [1,   [2.9, 1.10, 0.36,    0.40, 0.41, 0.55,    0.07, 0.13, 0.28,     0.28, 0.25, 0.29,     1.05, 0.44, 0.07]],
  [8,   [3.5, 2.20, 0.95,    0.40, 0.46, 0.60,    0.10, 0.20, 0.39,     0.37, 0.38, 0.41,     1.05, 0.62, 0.17]],
  [20,  [1.95, 1.58, 1.08,   0.31, 0.38, 0.52,    0.11, 0.25, 0.52,     0.43, 0.51, 0.59,     0.58, 0.46, 0.25]],
  [58,  [0.98, 0.92, 0.79,   0.25, 0.31, 0.42,    0.11, 0.26, 0.58,     0.42, 0.54, 0.68,     0.20, 0.18, 0.14]],
];

type Direction = [x: number, y: number, up: number];

function sunAt(hour: number): Direction {
  const turn = (hour - 12) * 15 * RADIANS;
  const west = Math.cos(DECLINATION) * Math.sin(turn);
  const across = Math.cos(DECLINATION) * Math.cos(turn);
  const noonward = Math.sin(LATITUDE) * across - Math.cos(LATITUDE) * Math.sin(DECLINATION);
  const [sin, cos] = [Math.sin(NOON_BEARING), Math.cos(NOON_BEARING)];
  const up = Math.cos(LATITUDE) * across + Math.sin(LATITUDE) * Math.sin(DECLINATION);
  return [noonward * sin - west * cos, -noonward * cos - west * sin, up];
}

const degreesHigh = ([, , up]: Direction): number => Math.asin(up) / RADIANS;

/** Toward the sun, or at night the moon. */
export function lightDirection(hour: number): Direction {
  const sun = sunAt(hour);
  return degreesHigh(sun) < MOONRISE ? [-sun[0], -sun[1], -sun[2]] : sun;
}

/** In world units. */
export function shadowReach(hour: number): number {
  const [x, y, up] = lightDirection(hour);
  return Math.min((TALLEST * Math.hypot(x, y)) / Math.max(up, 0.01), LONGEST_SHADOW);
}

/** From 0 by day to 1 at night. */
export function lamplight(hour: number): number {
  return smoothstep(2, -7, degreesHigh(sunAt(hour)));
}

function skyAt(hour: number): Uniforms {
  const height = degreesHigh(sunAt(hour));
  const upper = clamp(SKIES.findLastIndex(([from]) => from <= height) + 1, 1, SKIES.length - 1);
  const [[low, below], [high, above]] = [SKIES[upper - 1], SKIES[upper]];
  const share = clamp((height - low) / (high - low), 0, 1);
  const values = below.map((value, i) => value + share * (above[i] - value));
  return Object.fromEntries(PARTS.map((name, i) => [name, values.slice(3 * i, 3 * i + 3)]));
}

/** A map keeps its own colours at every hour, and its distance fades into them. */
function mapLight({ palette }: Look, [, , up]: Direction): Uniforms {
  const [ground, land] = [rgb(palette.ground), rgb(palette.land)];
  const tint = (share: number): number[] => ground.map((value, i) => (value + share * (land[i] - value)) ** 2);
  const sky = 1 - 0.6 * up;
  return {
    u_sunlight: [0.6, 0.6, 0.6],
    u_skylight: [sky, sky, sky],
    u_zenith: tint(-0.04),
    u_horizon: tint(0.12),
    u_glow: [0, 0, 0],
  };
}

/** `hasSky` says whether the look is lit by day and night. */
export function lightUniforms(
  look: Look,
  { hasSky, followsSun }: { hasSky: boolean; followsSun: boolean },
  tick: number,
): Uniforms {
  const hour = followsSun ? look.sun : 12;
  const direction = lightDirection(hour);
  const drift = 2 * Math.PI * ((tick / TICKS_PER_SECOND / CLOUD_CIRCUIT) % 1);
  return {
    ...(hasSky ? skyAt(hour) : mapLight(look, direction)),
    u_sun: direction,
    u_shadowReach: shadowReach(hour),
    u_hasSky: Number(hasSky),
    u_night: lamplight(hour),
    u_cloudDrift: [CLOUD_CIRCLE_RADIUS * Math.sin(drift), CLOUD_CIRCLE_RADIUS * Math.cos(drift)],
  };
}
