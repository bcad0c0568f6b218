import { ticks } from "../river/clock.ts";
import { smoothstep } from "../river/geometry.ts";

const RISING = ticks(3);
const CREST = ticks(7);
export const FLOOD_LENGTH = ticks(15);

/** How high a flood stands, from 0 to 1, so many ticks after it began. Rivers rise fast and fall slowly. */
export function floodAt(age: number): number {
  return smoothstep(0, RISING, age) * smoothstep(FLOOD_LENGTH, CREST, age);
}
