import { z } from "zod";
import { FEATURE_NAMES, filledIn, type LabelName, labelText, type TextValues } from "#config/story.ts";
import { count, lastTick, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { EventBody } from "../events/events.ts";
import { distance, type Point, smoothstep } from "../geometry/geometry.ts";
import { nearestSide, sidesInUse } from "../geometry/sides.ts";
import { postcardLink } from "../postcard/link.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { type Feature, FEATURE_FINDERS, featureSchema, findNeck, follow, lakeFeature } from "./features.ts";
import { textsSchema } from "./story-state.ts";
import { readingTime } from "./story.ts";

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

const labelShapeSchema = z.object({
  id: z.number(),
  at: pointSchema,
  /** The side that it faces. */
  side: z.number(),
  /** The first row of each text is its title. */
  texts: textsSchema,
  /** The index of a visitor's colour, if it is about their lake. */
  colour: z.number().optional(),
  postcard: z.object({ link: z.string(), text: z.string() }).optional(),
});
/** A label as a view draws it. */
export type LabelShape = z.output<typeof labelShapeSchema> & { opacity: number };

export const labelSchema = z.object({ shape: labelShapeSchema, feature: featureSchema });

export const labelsSchema = z.object({
  all: listOf(labelSchema.extend({ began: z.number(), ends: z.number() })),
  lastId: count,
  tour: z.object({ index: count, dueAt: count }).prefault({}),
  lastNeckHint: lastTick,
});
type Label = z.output<typeof labelsSchema>["all"][number];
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
  return { at, side: nearestSide(sidesInUse(story), show.landscape.picture, show.camera.project(at)), texts };
}

/** Labels stand beside what they name, follow it, and go when it does. Unlike captions, they are never queued. */
export class Labels {
  state = labelsSchema.parse({});

  constructor(private readonly show: ShowContext) {}

  get shapes(): LabelShape[] {
    const { tick } = this.show;
    return this.state.all.map(({ shape, began, ends }) => ({
      ...shape,
      opacity: smoothstep(0, FADE, Math.min(tick - began, ends - tick)),
    }));
  }

  onEvent(event: EventBody): void {
    if (!("at" in event)) return;
    const place: Feature = { kind: "place", at: event.at };
    if (event.type === "hint") this.#add(event.name, place);
    else if (event.type === "levee" && event.state === "broken")
      this.#add(event.cause === "river" ? "levee-eaten" : "levee-broken", place);
    else if (event.type === "town" && event.state !== "standing")
      this.#add(`town-${event.state}`, place, { values: { town: event.name, n: Math.floor(event.years) } });
    else if (event.type === "cutoff" && event.visitor)
      this.#add("your-lake", lakeFeature(this.show, event.loop), {
        colour: event.colour,
        postcard: this.#postcard(event.loop),
      });
    else if (event.type === "cutoff" && this.#tourIsDue && FEATURE_NAMES[this.state.tour.index] === "oxbow-lake")
      this.#continueTour(lakeFeature(this.show, event.loop));
  }

  step(): void {
    const { show, state } = this;
    const { tick, river, lastTouch } = show;
    for (const label of state.all) {
      const at = follow(label.feature, river);
      if (at) label.shape.at = at;
      else this.#end(label);
    }
    state.all = state.all.filter(({ ends }) => tick < ends);
    // Searching twice a second is often enough.
    if (tick % ticks(0.5) !== 0 || !show.overrides.namesFeatures) return;
    const name = FEATURE_NAMES[state.tour.index];
    // The tour names a lake only as it forms.
    if (this.#tourIsDue) this.#continueTour(name === "oxbow-lake" ? undefined : FEATURE_FINDERS[name](show));
    const isHintDue = tick - lastTouch.bend < PLAYING_FOR && tick - state.lastNeckHint >= NECK_HINT_INTERVAL;
    const neck = isHintDue && state.all.length === 0 && findNeck(show);
    if (neck) this.#add("neck", neck);
  }

  clear(): void {
    this.state.all = [];
  }

  get #tourIsDue(): boolean {
    const { overrides, settings, tick, landscape } = this.show;
    // A flood hides what the labels name.
    return (
      !landscape.isFlooding &&
      overrides.namesFeatures &&
      settings.story.label_mode === "all" &&
      tick >= this.state.tour.dueAt
    );
  }

  #continueTour(feature: Feature | undefined): void {
    const { tick, river } = this.show;
    const {
      all,
      tour: { index, dueAt },
    } = this.state;
    const at = feature && follow(feature, river);
    // Labels that answer a visitor have priority over the tour.
    const hasRoom = at && all.length < 2 && all.every(({ shape }) => distance(shape.at, at) > 3 * MIN_SPACING);
    const label = feature && hasRoom ? this.#add(FEATURE_NAMES[index], feature) : undefined;
    if (label || tick - dueAt >= TOUR_TIMEOUT)
      this.state.tour = { index: (index + 1) % FEATURE_NAMES.length, dueAt: label ? label.ends + TOUR_GAP : tick };
  }

  #postcard(loop: readonly Point[]): LabelShape["postcard"] {
    const { settings, river, landscape, language } = this.show;
    const { url, venue } = settings.postcard;
    if (!url) return undefined;

    const lake = loop.map(([x, y]): Point => [x / river.width, y / river.width]);
    return {
      link: postcardLink(url, { lake, years: landscape.years, venue, language }),
      text: labelText("postcard", language, settings.story.labels),
    };
  }

  #end(label: Label): void {
    label.ends = Math.min(label.ends, this.show.tick + FADE);
    label.feature = { kind: "place", at: label.shape.at };
  }

  #add(name: LabelName, feature: Feature, { values = {}, ...extras }: Extras = {}): Label | undefined {
    const { tick, river, paused, settings } = this.show;
    const { state } = this;
    const at = follow(feature, river);
    if (!at || settings.story.label_mode === "off") return undefined;
    if (name === "neck") state.lastNeckHint = tick;
    const shape = { ...labelShape(this.show, name, at, values), id: ++state.lastId, ...extras };
    const { texts } = shape;
    const seconds = extras.postcard ? POSTCARD_SECONDS : Math.max(...texts.map(({ text }) => readingTime(text)));
    for (const other of state.all) if (distance(other.shape.at, at) < MIN_SPACING) this.#end(other);
    const staying = state.all.filter(({ ends }) => ends > tick + FADE);
    if (staying.length >= MAX_LABELS) this.#end(staying[0]);
    // Nothing fades during a pause, so there a label appears at once, in place of the others.
    const began = paused ? tick - FADE : tick;
    const label = { shape, feature, began, ends: tick + ticks(seconds) };
    state.all = [...(paused ? [] : state.all), label].slice(-2 * MAX_LABELS);
    this.show.emit({ type: "label", id: name, text: texts[0].text });
    return label;
  }
}
