export type { Point } from "../geometry/geometry.ts";
export type { Cutoff } from "./cutoffs.ts";
export type { Oxbow } from "./lakes.ts";
export { type Impulse, Meander } from "./meander.ts";
export type { LineOptions, MeanderOptions } from "./options.ts";
export type { Rock } from "./rocks.ts";
export type { MeanderState } from "./state.ts";
