import { z } from "zod";
import { count, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { clamp, type Point, pointBetween, smoothstep } from "../geometry/geometry.ts";
import { type Side, sidesInUse, turned } from "../geometry/sides.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { isInOpening } from "./manner.ts";

/** With the fade, the hand is fully visible 10 s after the last touch. */
const UNTOUCHED_FOR = ticks(9);
const FADE = ticks(1);
/** The hand rests on the river, pulls away from it, and glides back. It moves to another place every few times. */
const GESTURE = ticks(5);
const GESTURES_IN_A_PLACE = 3;
/** Except on a table, it comes for this long, this often. */
const BRIEF_FOR = 2 * GESTURE;
const BRIEF_EVERY = ticks(60);
/** In world units. */
const PULL_LENGTH = 6;
const EDGE_MARGIN = 6;

/** A hand that shows how to pull the river, without words. */
export interface InvitationShape {
  from: Point;
  at: Point;
  side: Side;
  /** From 0 to 1: how firmly it is touching. */
  pressed: number;
  opacity: number;
}

export const invitationSchema = z.object({ from: pointSchema.optional(), at: pointSchema.optional(), age: count });

export class Invitation {
  state = invitationSchema.parse({});

  constructor(private readonly show: ShowContext & { hasToldOpening: boolean }) {}

  get shape(): InvitationShape | undefined {
    const { from, at } = this.state;
    // A close view may have no river to pull.
    if (from && !this.show.camera.shows(from)) return undefined;
    return from && at && { from, at, side: this.#side, pressed: this.#pressed, opacity: this.#opacity };
  }

  step(): void {
    const { show, state } = this;
    const { touchable, setup } = show.settings.show;
    const isBusy = show.overrides.isQuiet || isInOpening(show);
    if (!touchable || show.tick - show.lastTouch.held < UNTOUCHED_FOR) return void (this.state = { age: 0 });
    // A hand that has begun its gesture finishes it.
    if (isBusy && (setup === "table" || state.age % BRIEF_EVERY === 0)) return void (state.from = state.at = undefined);
    state.age++;
    if (this.#opacity === 0) return void (state.from = state.at = undefined);
    const { river, picture, world } = show.landscape;
    const { camera } = show;
    const [, , halfWidth, halfHeight] = picture;
    const placeAt = ([x, y]: Point): Point =>
      camera.unproject([
        clamp(x, EDGE_MARGIN - halfWidth, halfWidth - EDGE_MARGIN),
        clamp(y, EDGE_MARGIN - halfHeight, halfHeight - EDGE_MARGIN),
      ]);
    // Multiples of the golden ratio scatter the places evenly.
    const scatter = ((this.#place * 0.618) % 1) - 0.5;
    const [aimX, aimY] = turned([0.9 * scatter, 0.4], this.#side);
    const isNewPlace = !state.from || state.age % (GESTURES_IN_A_PLACE * GESTURE) === 0;
    const index = river.channel.closestTo(
      ...(isNewPlace ? placeAt([aimX * halfWidth, aimY * halfHeight]) : state.from!),
    );
    const onRiver = river.channel.point(index);
    state.from = isNewPlace ? onRiver : pointBetween(state.from!, onRiver, 0.1);

    // It pulls across the valley, toward the nearer edge.
    const across = world.portrait ? 0 : 1;
    const pulled: Point = [...state.from];
    pulled[across] += PULL_LENGTH * (Math.sign(pulled[across]) || 1) * smoothstep(0.3, 0.7, this.#phase);
    const target = placeAt(camera.project(this.#phase < 0.85 ? pulled : state.from));
    state.at = pointBetween(state.at ?? target, target, 0.07);
  }

  get #opacity(): number {
    const { age } = this.state;
    const brief = age % BRIEF_EVERY;
    return smoothstep(0, FADE, this.show.settings.show.setup === "table" ? age : Math.min(brief, BRIEF_FOR - brief));
  }

  get #place(): number {
    return Math.floor(this.state.age / (GESTURES_IN_A_PLACE * GESTURE));
  }

  get #side(): Side {
    const sides = sidesInUse(this.show.settings.story);
    return sides[this.#place % sides.length];
  }

  get #phase(): number {
    return (this.state.age % GESTURE) / GESTURE;
  }

  get #pressed(): number {
    return smoothstep(0.2, 0.3, this.#phase) * smoothstep(0.85, 0.78, this.#phase);
  }
}
