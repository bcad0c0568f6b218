import { distance, norm, type Point } from "../geometry/geometry.ts";
import { Show } from "../show/show.ts";
import type { Town } from "../landscape/towns.ts";
import { riverWidthMetres } from "../models/units.ts";
import type { Comparison, Outcome } from "./lesson-status.ts";

/** In widths. Land is counted this near the centre, since further off the two rivers differ only by chance. */
export const COUNTED_WITHIN = 9;
/** In widths. A ditch across a bend can be a whole bend away from the town that it is meant to save. */
const TOWN_WITHIN = 20;
/** In widths: the side of the squares that land is counted in. */
const CELL = 0.25;
const TICKS_PER_COUNT = 6;

function nearestTown(towns: readonly Town[], place: Point, within: number): Town | undefined {
  const away = ({ at }: Town): number => distance(at, place);
  return towns.filter((town) => town.state !== "lost" && away(town) < within).toSorted((a, b) => away(a) - away(b))[0];
}

/** Counts what one river does near a place. */
class OutcomeCounter {
  readonly #wetCells = new Set<number>();
  readonly #wetAtStart: number;
  readonly #town: Town | undefined;

  constructor(
    private readonly show: Show,
    private readonly centre: Point,
  ) {
    this.#town = nearestTown(show.structures.towns.all, centre, COUNTED_WITHIN * show.river.width);
    this.count();
    this.#wetAtStart = this.#wetCells.size;
  }

  get outcome(): Outcome {
    const { river, world, settings, recorder } = this.show;
    const widthKm = (recorder.history.realRiver?.widthMetres ?? riverWidthMetres(settings.river)) / 1000;
    const [first, last] = world.visibleRange(river.channel);
    const town = this.#town;
    return {
      landLostKm2: (this.#wetCells.size - this.#wetAtStart) * (CELL * widthKm) ** 2,
      lengthKm: (((last - first) * river.channel.spacing) / river.width) * widthKm,
      town: town && { name: town.name, state: town.state, years: town.years },
    };
  }

  count(): void {
    const { channel, width } = this.show.river;
    const halfWidth = 0.5 / CELL;
    for (let i = 0; i < channel.count; i++) {
      const [x, y] = [channel.x[i] - this.centre[0], channel.y[i] - this.centre[1]].map(
        (value) => value / width / CELL,
      );
      if (norm(x, y) > COUNTED_WITHIN / CELL) continue;
      for (let column = Math.ceil(x - halfWidth); column <= x + halfWidth; column++)
        for (let row = Math.ceil(y - halfWidth); row <= y + halfWidth; row++)
          if (norm(column - x, row - y) <= halfWidth) this.#wetCells.add(1000 * column + row);
    }
  }
}

/**
 * The town near the newest levee or ditch, so that different ways to save it are counted over the same land. With no
 * town near, it is the middle of that earthwork.
 */
export function comparisonCentre({ river, structures: { levees, ditches, towns } }: Show): Point | undefined {
  const [newest] = [...levees.all, ...ditches.all].toSorted((a, b) => a.age - b.age);
  const middle = newest?.points[newest.points.length >> 1];
  return middle && (nearestTown(towns.all, middle, TOWN_WITHIN * river.width)?.at ?? middle);
}

/** A second river that runs on from the same moment as the show's, but with no levees or ditches. */
export class WhatIf {
  readonly unbuilt: Show;
  readonly #startTick: number;
  #years = 0;
  readonly #counters: [built: OutcomeCounter, unbuilt: OutcomeCounter];

  constructor(
    private readonly show: Show,
    readonly centre: Point,
  ) {
    const scene = show.toScene();
    const { river, structures } = scene.checkpoint;
    // A ditch works by opening a chute.
    if (structures!.ditches.length > 0) river.chutes = [];
    Object.assign(structures!, { levees: [], ditches: [] });
    this.unbuilt = new Show(show.settings, show.screenAspect);
    this.unbuilt.tick = show.tick;
    this.unbuilt.loadScene({ ...scene, records: [] });
    Object.assign(this.unbuilt, { rocks: show.rocks, schedulesFloods: false });
    this.#startTick = show.tick;
    this.#counters = [new OutcomeCounter(show, centre), new OutcomeCounter(this.unbuilt, centre)];
  }

  /** In ticks. */
  get age(): number {
    return this.show.tick - this.#startTick;
  }

  get comparison(): Comparison {
    const [built, unbuilt] = this.#counters.map(({ outcome }) => outcome);
    return { years: this.#years, built, unbuilt };
  }

  /** Call after each tick of the show. */
  step(): void {
    this.#years += this.show.yearsInTick;
    this.unbuilt.speed = this.show.speed;
    this.unbuilt.step();
    this.unbuilt.takeReport();
    if (this.age % TICKS_PER_COUNT === 0) for (const counter of this.#counters) counter.count();
  }
}
