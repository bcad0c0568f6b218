import { type Caption, CAPTIONS } from "../../config/captions.ts";
import type { Snapshot } from "../protocol.ts";
import { ticks } from "../river/clock.ts";
import { smoothstep } from "../river/geometry.ts";

const FADE = ticks(1);
const BREATH = ticks(0.6);

/** How long a caption is on screen: time to read it at full strength, between two fades. */
export function duration({ text }: Caption): number {
  return ticks(Math.max(5, 2 + 0.5 * text.split(" ").length)) + 2 * FADE;
}

export interface StoryState {
  /** The caption to tell next. */
  next: number;
  /** The caption on screen, and for how many ticks it has been. */
  showing?: { index: number; age: number };
}

/** Tells the captions in order, one at a time, each when the river has earned it. */
export class Story {
  state: StoryState = { next: 0 };

  /** A caption on screen still finishes. */
  restart(): void {
    this.state.next = 0;
  }

  save(): StoryState {
    return structuredClone(this.state);
  }

  /** Advances one tick. Returns a caption that has just begun. */
  step(sinuosity: number, cutoffs: number): Caption | undefined {
    const { state } = this;
    if (state.showing && ++state.showing.age < duration(CAPTIONS[state.showing.index]) + BREATH) return undefined;
    state.showing = undefined;
    const caption = CAPTIONS.at(state.next);
    if (!caption || sinuosity < (caption.after.sinuosity ?? 0) || cutoffs < (caption.after.cutoffs ?? 0))
      return undefined;
    state.showing = { index: state.next++, age: 0 };
    return caption;
  }

  get caption(): Snapshot["caption"] {
    if (!this.state.showing) return undefined;
    const { index, age } = this.state.showing;
    const { text, place } = CAPTIONS[index];
    return { text, place, opacity: smoothstep(0, FADE, Math.min(age, duration(CAPTIONS[index]) - age)) };
  }
}
