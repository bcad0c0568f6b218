import { FEATURE_NAMES, filledIn, type LabelName, labelText, type TextValues } from "../../../config/story.ts";
import type { EventBody } from "../events/events.ts";
import { postcardLink } from "../postcard/link.ts";
import { distance, type Point, smoothstep } from "../geometry/geometry.ts";
import { ticks } from "../basics/ticks.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { nearestSide, type Side, sidesInUse } from "../geometry/sides.ts";
import { type Feature, FEATURE_FINDERS, findNeck, lakeFeature } from "./features.ts";
import { readingTime } from "./reading-time.ts";

const FADE = ticks(0.3);
const MAX_LABELS = 4;
/** A new label replaces any within this many world units, which it would otherwise cover. */
const MIN_SPACING = 7;
/** Long enough to find a phone and point it. */
const POSTCARD_SECONDS = 25;
/** While someone plays, a neck is pointed out at most this often. */
const NECK_HINT_INTERVAL = ticks(40);
const PLAYING_FOR = ticks(15);

// With `story.label_mode = "all"`, a tour names each feature in turn.
const TOUR_GAP = ticks(5);
/** A feature that cannot be labelled for this long is skipped. */
const TOUR_TIMEOUT = ticks(12);

/** A label as a view draws it. */
export interface LabelShape {
  id: number;
  at: Point;
  /** The side that it faces. */
  side: Side;
  /** The first row of each text is its title. */
  texts: { language: string; text: string }[];
  opacity: number;
  /** The index of a visitor's colour, if it is about their lake. */
  colour?: number;
  postcard?: { link: string; text: string };
}

type Label = Omit<LabelShape, "opacity"> & { feature: Feature; began: number; ends: number };
type Extras = Pick<LabelShape, "colour" | "postcard"> & { values?: TextValues };

/** A label's place, side and words. */
export function labelShape(
  show: ShowContext,
  name: LabelName,
  at: Point,
  values: TextValues = {},
): Pick<LabelShape, "at" | "side" | "texts"> {
  const { story } = show.settings;
  const languages = new Set([show.language, story.second_language].filter(Boolean));
  const texts = Array.from(languages, (language) => ({
    language,
    text: filledIn(labelText(name, language, story.labels), values),
  }));
  return { at, side: nearestSide(sidesInUse(story), show.picture, at), texts };
}

/** Labels stand beside what they name, follow it, and go when it does. Unlike captions, they are never queued. */
export class Labels {
  /** False while a presenter chooses the labels. */
  namesFeatures = true;
  #all: Label[] = [];
  #lastId = 0;
  #tour = { index: 0, dueAt: 0 };
  #lastTouch = -Infinity;
  #lastNeckHint = -Infinity;

  constructor(private readonly show: ShowContext) {}

  get shapes(): LabelShape[] {
    const { tick } = this.show;
    return this.#all.map(({ id, at, side, texts, colour, postcard, began, ends }) => {
      const opacity = smoothstep(0, FADE, Math.min(tick - began, ends - tick));
      return { id, at, side, texts, colour, postcard, opacity };
    });
  }

  onEvent(event: EventBody): void {
    if (event.type === "touch" && event.bends) this.#lastTouch = this.show.tick;
    else if (event.type === "hint") this.#add(event.name, () => event.at);
    else if (event.type === "levee" && event.state === "broken") this.#add("levee-broken", () => event.at);
    else if (event.type === "town" && event.state !== "standing")
      this.#add(`town-${event.state}`, () => event.at, { values: { town: event.name, n: Math.floor(event.years) } });
    else if (event.type === "cutoff" && event.visitor)
      this.#add("your-lake", lakeFeature(this.show, event.loop), {
        colour: event.colour,
        postcard: this.#postcard(event.loop),
      });
    else if (event.type === "cutoff" && this.#tourIsDue && FEATURE_NAMES[this.#tour.index] === "oxbow-lake")
      this.#continueTour(lakeFeature(this.show, event.loop));
  }

  step(): void {
    const { tick, river } = this.show;
    for (const label of this.#all) {
      const at = label.feature(river);
      if (at) label.at = at;
      else this.#end(label);
    }
    this.#all = this.#all.filter(({ ends }) => tick < ends);
    // Searching twice a second is often enough.
    if (tick % ticks(0.5) !== 0 || !this.namesFeatures) return;
    const name = FEATURE_NAMES[this.#tour.index];
    // The tour names a lake only as it forms.
    if (this.#tourIsDue) this.#continueTour(name === "oxbow-lake" ? undefined : FEATURE_FINDERS[name](this.show));
    if (
      tick - this.#lastTouch < PLAYING_FOR &&
      tick - this.#lastNeckHint >= NECK_HINT_INTERVAL &&
      this.#all.length === 0
    ) {
      const neck = findNeck(this.show);
      if (neck) this.#add("neck", neck);
    }
  }

  clear(): void {
    this.#all = [];
  }

  get #tourIsDue(): boolean {
    return this.namesFeatures && this.show.settings.story.label_mode === "all" && this.show.tick >= this.#tour.dueAt;
  }

  #continueTour(feature: Feature | undefined): void {
    const { tick, river } = this.show;
    const { index, dueAt } = this.#tour;
    const at = feature?.(river);
    // Labels that answer a visitor have priority over the tour.
    const hasRoom = at && this.#all.length < 2 && this.#all.every((label) => distance(label.at, at) > 3 * MIN_SPACING);
    const label = feature && hasRoom ? this.#add(FEATURE_NAMES[index], feature) : undefined;
    if (label || tick - dueAt >= TOUR_TIMEOUT)
      this.#tour = { index: (index + 1) % FEATURE_NAMES.length, dueAt: label ? label.ends + TOUR_GAP : tick };
  }

  #postcard(loop: readonly Point[]): LabelShape["postcard"] {
    const { settings, river, years, language } = this.show;
    const { url, venue } = settings.postcard;
    if (!url) return undefined;

    const lake = loop.map(([x, y]): Point => [x / river.width, y / river.width]);
    return {
      link: postcardLink(url, { lake, years, venue, language }),
      text: labelText("postcard", language, settings.story.labels),
    };
  }

  #end(label: Label): void {
    label.ends = Math.min(label.ends, this.show.tick + FADE);
    label.feature = (): Point => label.at;
  }

  #add(name: LabelName, feature: Feature, { values = {}, ...extras }: Extras = {}): Label | undefined {
    const { tick, river, paused, settings } = this.show;
    const { story } = settings;
    const at = feature(river);
    if (!at || story.label_mode === "off") return undefined;
    if (name === "neck") this.#lastNeckHint = tick;
    const shape = labelShape(this.show, name, at, values);
    const { texts } = shape;
    const seconds = extras.postcard ? POSTCARD_SECONDS : Math.max(...texts.map(({ text }) => readingTime(text)));
    for (const other of this.#all) if (distance(other.at, at) < MIN_SPACING) this.#end(other);
    const staying = this.#all.filter(({ ends }) => ends > tick + FADE);
    if (staying.length >= MAX_LABELS) this.#end(staying[0]);
    // Nothing fades during a pause, so there a label appears at once, in place of the others.
    const began = paused ? tick - FADE : tick;
    const label = { ...shape, id: ++this.#lastId, feature, began, ends: tick + ticks(seconds), ...extras };
    this.#all = [...(paused ? [] : this.#all), label].slice(-2 * MAX_LABELS);
    this.show.emit({ type: "label", id: name, text: texts[0].text });
    return label;
  }
}
