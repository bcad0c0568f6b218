import { z } from "zod";
import type { Settings } from "#config/settings.ts";
import { count, listOf, pointSchema } from "../basics/state-schemas.ts";
import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { Point } from "../geometry/geometry.ts";
import { World } from "../geometry/world.ts";
import { modelName, MODELS, type RiverModel } from "../models/river-constants.ts";
import { bankMovePerStep } from "../models/units.ts";
import { RealRiverRun } from "../real-river/real-river-run.ts";
import { realRiverId } from "../real-river/real-river.ts";
import type { Meander } from "../river/meander.ts";
import type { Rock } from "../river/rocks.ts";
import type { MeanderState } from "../river/state.ts";

/** A straight river is sped up until its first cutoff, so that visitors see one soon, but for no more seconds than this. */
const MAX_BOOST_SECONDS = 40;
/** After the first cutoff, the boost is multiplied by this each tick, which takes it to a third in 4 s. */
const BOOST_DECAY = 0.9955;
const CALM_FACTOR = 0.6;

/** A multiple of the normal rate. The boost is added, not multiplied, since a fast river needs less help. */
export function paceOf({ pace, calm }: Settings["show"], boost = 0): number {
  return (pace > 0 ? pace + boost : 0) * (calm ? CALM_FACTOR : 1);
}

const runStateSchema = z.object({
  seed: z.string(),
  model: z.enum(["floodplain", "classic"]),
  aspect: z.number().positive(),
  width: z.number().positive(),
  /** In ticks. */
  age: count,
  /** Those inside the world. */
  cutoffs: count,
  /** How far an average bank has moved, in widths. */
  bankMove: count,
  boost: count,
  /** Empty for a river that started straight. */
  realRiverId: z.string(),
});
type RunState = z.output<typeof runStateSchema>;

const numbers = z.array(z.number());
const meanderSchema = z.custom<MeanderState>(
  (value) =>
    z
      .object({
        channel: z.object({ x: numbers.min(2), y: numbers, vx: numbers, vy: numbers, mark: numbers, tag: numbers }),
      })
      .refine(({ channel }) => Object.values(channel).every(({ length }) => length === channel.x.length))
      .safeParse(value).success,
);

export const savedRunSchema = runStateSchema.extend({
  river: meanderSchema,
  /** Where the river could not go, and where fingers held it, at its last step. */
  rocks: listOf(z.object({ at: pointSchema, radius: z.number() })),
  heldAt: listOf(pointSchema),
  /** A real river's `age` and `playedAt`. */
  realRiverAge: z.number().optional(),
  realRiverPlayedAt: z.number().optional(),
});
type SavedRun = z.output<typeof savedRunSchema>;

/** One river, from its start until it is replaced: its physics, its pace and its years. */
export class Run {
  readonly river: Meander;
  readonly model: RiverModel;

  /** The world can change shape only here, with a new river. */
  static start(settings: Settings, screenAspect: number, seed: string): Run {
    const { aspect, preset } = settings.show;
    const world = new World(aspect === "auto" ? screenAspect : aspect);
    const id = realRiverId(settings);
    const realRun = id ? new RealRiverRun(settings.river, world) : undefined;
    const { width = 1, points = [] } = realRun?.firstCourse ?? {};
    const state = runStateSchema.parse({
      seed,
      model: modelName(preset),
      aspect: world.aspect,
      width,
      realRiverId: id,
    });
    return new Run(settings, state, world, points, realRun);
  }

  static restore(
    settings: Settings,
    { river, rocks, heldAt, realRiverAge, realRiverPlayedAt, ...state }: SavedRun,
  ): Run {
    const world = new World(state.aspect);
    const isReal = realRiverAge !== undefined && state.realRiverId === realRiverId(settings);
    const run = new Run(
      settings,
      state,
      world,
      [],
      isReal ? new RealRiverRun(settings.river, world, realRiverAge, realRiverPlayedAt) : undefined,
    );
    run.river.restore(river);
    Object.assign(run.river, { rocks, heldAt });
    run.model.tune(run.river, world, settings.river, 1, false);
    return run;
  }

  private constructor(
    settings: Settings,
    readonly state: RunState,
    readonly world: World,
    points: Point[],
    /** Undefined for an invented river. */
    readonly realRun: RealRiverRun | undefined,
  ) {
    this.model = MODELS[state.model];
    this.river = this.model.build(world, state.seed, { width: state.width, points });
    this.model.tune(this.river, world, settings.river, 1, false);
  }

  /** Of the part of the river between the world's two ends. */
  get sinuosity(): number {
    const { channel } = this.river;
    const [first, last] = this.world.visibleRange(channel);
    return Math.max(1, ((last - first) * channel.spacing) / channel.distance(first, last));
  }

  /** A real river is not sped up or nudged, so that visitors have time to recognise it. */
  get awaitingFirstCutoff(): boolean {
    return this.state.cutoffs === 0 && !this.state.realRiverId;
  }

  /** False while a real river plays its history, or holds its last course. */
  get isSimulating(): boolean {
    return !this.realRun || this.realRun.stage === "future";
  }

  /** `speed` multiplies the pace. */
  stepRiver(settings: Settings, speed: number, rocks: Rock[], isFlooding: boolean): void {
    const { river, model, state } = this;
    state.boost = this.awaitingFirstCutoff
      ? model.boostPerSecond * Math.min(state.age / TICKS_PER_SECOND, MAX_BOOST_SECONDS)
      : Math.max(1e-9, state.boost * BOOST_DECAY);
    const pace = paceOf(settings.show, state.boost) * (this.realRun?.paceFactorWith(settings.river) ?? 1) * speed;
    model.tune(river, this.world, settings.river, pace, isFlooding);
    river.chutePace = isFlooding ? 1 : Math.min(1, speed * Math.min(1, 4 * settings.show.pace));
    if (!this.isSimulating) return;
    river.rocks = rocks;
    state.bankMove += bankMovePerStep(river);
    river.step();
  }

  save(): SavedRun {
    const { river, realRun } = this;
    const { rocks, heldAt } = river;
    return {
      ...this.state,
      river: river.save(),
      rocks,
      heldAt: [...heldAt],
      realRiverAge: realRun?.age,
      realRiverPlayedAt: realRun?.playedAt,
    };
  }
}
