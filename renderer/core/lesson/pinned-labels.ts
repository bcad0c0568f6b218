import { type Feature, FEATURE_FINDERS } from "../story/features.ts";
import { type LabelShape, labelShape } from "../story/labels.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import type { FeatureName } from "../../../config/story.ts";

/** Steps between searches for something to name. */
const SEARCH_INTERVAL = 30;

type Pinned = { feature: Feature; shape: LabelShape } | undefined;

/** Labels that a presenter has switched on. When what one names has gone, it moves to another of the same kind. */
export class PinnedLabels {
  readonly #pinned = new Map<FeatureName, Pinned>();
  #steps = 0;
  #cutoffs = 0;
  /** These count down, so that they never match the ids of the show's own labels. */
  #lastId = -1;

  constructor(private readonly show: ShowContext & { readonly cutoffs: number }) {}

  get shapes(): LabelShape[] {
    return [...this.#pinned.values()].flatMap((pinned) => pinned?.shape ?? []);
  }

  /** For each label that is on, whether it has found something to name. */
  get found(): Record<string, boolean> {
    return Object.fromEntries(Array.from(this.#pinned, ([name, pinned]) => [name, pinned !== undefined]));
  }

  set(name: FeatureName, on: boolean): void {
    if (on) this.#pinned.set(name, this.#pinned.get(name) ?? this.#find(name));
    else this.#pinned.delete(name);
  }

  /** Call when the river has been replaced. */
  findAgain(): void {
    for (const name of this.#pinned.keys()) this.#pinned.set(name, this.#find(name));
  }

  step(): void {
    const searches = ++this.#steps % SEARCH_INTERVAL === 0;
    // The label moves to a new lake, since that is the one that people are watching.
    if (this.show.cutoffs !== this.#cutoffs && this.#pinned.has("oxbow-lake"))
      this.#pinned.set("oxbow-lake", this.#find("oxbow-lake"));
    this.#cutoffs = this.show.cutoffs;
    for (const [name, pinned] of this.#pinned) {
      const at = pinned?.feature(this.show.river);
      if (pinned && at) pinned.shape = { ...pinned.shape, at };
      else this.#pinned.set(name, searches ? this.#find(name) : undefined);
    }
  }

  #find(name: FeatureName): Pinned {
    const feature = FEATURE_FINDERS[name](this.show);
    const at = feature?.(this.show.river);
    return feature && at && { feature, shape: { ...labelShape(this.show, name, at), id: --this.#lastId, opacity: 1 } };
  }
}
