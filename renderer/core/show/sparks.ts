import { z } from "zod";
import { Random } from "../basics/random.ts";
import { listOf, randomStateSchema } from "../basics/state-schemas.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { Point } from "../geometry/geometry.ts";
import type { ShowContext } from "../visitors/show-context.ts";

const SPARKS_PER_BURST = 40;
/** Speeds are in multiples of the river's `unit` per second, and y runs down. */
const SLOWEST = 0.15;
const FASTEST = 0.55;
const UPWARD_BIAS = 0.08;
const GRAVITY = 0.3;
const DRAG = 0.99;

export const sparksSchema = z.object({
  /** Velocities are per second, and ages are in ticks. */
  all: listOf(z.record(z.enum(["x", "y", "vx", "vy", "age", "life"]), z.number())),
  /** Undefined until a river's first cutoff. */
  random: randomStateSchema.optional(),
});

/** The burst at each cutoff. */
export class Sparks {
  state = sparksSchema.parse({});

  constructor(private readonly show: ShowContext) {}

  burst([x, y]: Point): void {
    const { state } = this;
    const { river, run } = this.show.landscape;
    const random = state.random ? Random.restore(state.random) : new Random(run.state.seed, "particles");
    for (let i = 0; i < SPARKS_PER_BURST; i++) {
      const angle = random.between(0, 2 * Math.PI);
      const speed = random.between(SLOWEST, FASTEST);
      const vx = river.unit * speed * Math.cos(angle);
      const vy = river.unit * (speed * Math.sin(angle) - UPWARD_BIAS);
      state.all.push({ x, y, vx, vy, age: 0, life: ticks(random.between(1, 2)) });
    }
    state.random = random.save();
  }

  step(): void {
    const { state } = this;
    for (const spark of state.all) {
      spark.vx *= DRAG;
      spark.vy = (spark.vy + (GRAVITY * this.show.river.unit) / TICKS_PER_SECOND) * DRAG;
      spark.x += spark.vx / TICKS_PER_SECOND;
      spark.y += spark.vy / TICKS_PER_SECOND;
      spark.age++;
    }
    state.all = state.all.filter(({ age, life }) => age < life);
  }

  clear(): void {
    this.state = { all: [] };
  }
}
