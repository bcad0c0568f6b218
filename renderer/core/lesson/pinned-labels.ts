import { z } from "zod";
import { FEATURE_NAMES, type FeatureName } from "#config/story.ts";
import { count, listOf } from "../basics/state-schemas.ts";
import { FEATURE_FINDERS, follow } from "../story/features.ts";
import { labelSchema, type LabelShape, labelShape } from "../story/labels.ts";
import type { ShowContext } from "../visitors/show-context.ts";

/** Steps between searches for something to name. */
const SEARCH_INTERVAL = 30;

export const pinnedLabelsSchema = z.object({
  /** One that has found nothing to name has no `label`. */
  all: listOf(z.object({ name: z.enum(FEATURE_NAMES), label: labelSchema.optional() })),
  steps: count,
  cutoffs: count,
  /** These count down, so that they never match the ids of the show's own labels. */
  lastId: z.number().default(-1),
});

/** Labels that a presenter has switched on. When what one names has gone, it moves to another of the same kind. */
export class PinnedLabels {
  constructor(
    private readonly show: ShowContext,
    readonly state = pinnedLabelsSchema.parse({}),
  ) {}

  get shapes(): LabelShape[] {
    return this.state.all.flatMap(({ label }) => (label ? { ...label.shape, opacity: 1 } : []));
  }

  /** For each label that is on, whether it has found something to name. */
  get found(): Record<string, boolean> {
    return Object.fromEntries(this.state.all.map(({ name, label }) => [name, label !== undefined]));
  }

  set(name: FeatureName, on: boolean): void {
    const { state } = this;
    const pinned = state.all.find((other) => other.name === name);
    if (!on) state.all = state.all.filter((other) => other !== pinned);
    else if (pinned) pinned.label ??= this.#find(name);
    else state.all.push({ name, label: this.#find(name) });
  }

  /** Call when the river has been replaced. */
  findAgain(): void {
    for (const pinned of this.state.all) pinned.label = this.#find(pinned.name);
  }

  step(): void {
    const { show, state } = this;
    const searches = ++state.steps % SEARCH_INTERVAL === 0;
    // The label moves to a new lake, since that is the one that people are watching.
    const lake = show.cutoffs !== state.cutoffs && state.all.find(({ name }) => name === "oxbow-lake");
    if (lake) lake.label = this.#find(lake.name);
    state.cutoffs = show.cutoffs;
    for (const pinned of state.all) {
      const at = pinned.label && follow(pinned.label.feature, show.river);
      if (pinned.label && at) pinned.label.shape.at = at;
      else pinned.label = searches ? this.#find(pinned.name) : undefined;
    }
  }

  #find(name: FeatureName): z.output<typeof labelSchema> | undefined {
    const feature = FEATURE_FINDERS[name](this.show);
    const at = feature && follow(feature, this.show.river);
    return feature && at && { feature, shape: { ...labelShape(this.show, name, at), id: --this.state.lastId } };
  }
}
