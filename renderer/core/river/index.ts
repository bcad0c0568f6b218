export type { Cutoff } from "./cutoffs.ts";
export type { Point } from "../geometry/geometry.ts";
export type { Ghost } from "./ghosts.ts";
export { type Impulse, Meander, type MeanderState } from "./meander.ts";
export type { LineOptions, MeanderOptions } from "./options.ts";
export type { Oxbow } from "./oxbows.ts";
export type { Particle } from "../show/sparks.ts";
export type { Rock } from "./rocks.ts";
