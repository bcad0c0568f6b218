import { z } from "zod";
import { FEATURE_NAMES, filledIn, type LabelName, labelText, type TextValues } from "#config/story.ts";
import { count, lastTick, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { type EventBody, VISIT_GAP } from "../events/events.ts";
import { distance, type Point, smoothstep } from "../geometry/geometry.ts";
import { nearestSide, type Side, sideInUse, sidesInUse } from "../geometry/sides.ts";
import { postcardLink, type PostcardSubject } from "../postcard/link.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { type Feature, FEATURE_FINDERS, featureSchema, findNeck, follow, lakeFeature } from "./features.ts";
import { textsSchema } from "./story-state.ts";
import { readingTime } from "./story.ts";

const FADE = ticks(0.3);
const TRAY_TOPIC = "tray ";
const MAX_LABELS = 4;
/** A new label replaces any within this many world units, which it would otherwise cover. */
const MIN_SPACING = 7;
/** Long enough to find a phone and point it. */
const POSTCARD_SECONDS = 25;
/** While someone plays, a neck is pointed out at most this often. */
const NECK_HINT_INTERVAL = ticks(90);
const PLAYING_FOR = ticks(15);

// With `story.label_mode = "all"`, a tour names each feature in turn.
const TOUR_GAP = ticks(5);
/** On a table it is slower, and waits while anyone plays. */
const TABLE_TOUR_GAP = ticks(35);
/** A feature that cannot be labelled for this long is skipped. */
const TOUR_TIMEOUT = ticks(12);

const labelShapeSchema = z.object({
  id: z.number(),
  at: pointSchema,
  /** The side that it faces. */
  side: z.number(),
  /** The first row of each text is its title. */
  texts: textsSchema,
  /** The index of a visitor's colour, if it is about their lake or their town. */
  colour: z.number().optional(),
  /** Of a challenge that has ended. */
  result: z.enum(["won", "lost"]).optional(),
  postcard: z.object({ link: z.string(), text: z.string() }).optional(),
});
/** A label as a view draws it. */
export type LabelShape = z.output<typeof labelShapeSchema> & { opacity: number };

export const labelSchema = z.object({ shape: labelShapeSchema, feature: featureSchema });

const topicSchema = z.union([z.number(), z.string()]);

export const labelsSchema = z.object({
  all: listOf(labelSchema.extend({ began: z.number(), ends: z.number(), topic: topicSchema.optional() })),
  lastId: count,
  tour: z.object({ index: count, dueAt: count }).prefault({}),
  lastNeckHint: lastTick,
});
type Label = z.output<typeof labelsSchema>["all"][number];

/** Gives a text in a language. */
export type Wording = (language: string) => string;

/** A label that is to be shown. */
export interface Telling extends Partial<Pick<LabelShape, "side" | "colour" | "result">> {
  name: string;
  rows: Wording[];
  at: Point;
  /** It then stays for its whole time, unless another of the same topic follows. */
  topic?: z.output<typeof topicSchema>;
  seconds?: number;
  postcard?: PostcardSubject;
}

/** A tray explains one thing at a time. */
export function trayTopic({ name, side }: { name: LabelName; side: Side }): string | undefined {
  return /-tool$|^own-town$|^flood-wait$/.test(name) ? TRAY_TOPIC + side : undefined;
}

export function labelWording({ settings }: ShowContext, name: LabelName, values: TextValues = {}): Wording {
  return (language) => filledIn(labelText(name, language, settings.story.labels), values);
}

function shapeOf(
  show: ShowContext,
  rows: Wording[],
  at: Point,
  side?: Side,
): Pick<LabelShape, "at" | "side" | "texts"> {
  const { story } = show.settings;
  const languages = new Set([show.language, story.second_language].filter(Boolean));
  return {
    at,
    side: side ?? nearestSide(sidesInUse(story), show.landscape.picture, show.camera.project(at)),
    texts: Array.from(languages, (language) => ({ language, text: rows.map((row) => row(language)).join("\n") })),
  };
}

/** A label's place, side and words. */
export function labelShape(show: ShowContext, name: LabelName, at: Point): ReturnType<typeof shapeOf> {
  return shapeOf(show, [labelWording(show, name)], at);
}

/** Labels stand beside what they name, follow it, and go when it does. Unlike captions, they are never queued. */
export class Labels {
  state = labelsSchema.parse({});

  constructor(private readonly show: ShowContext & { sideOfColour(colour: number): Side | undefined }) {}

  get shapes(): LabelShape[] {
    const { tick, settings } = this.show;
    // With captions off, a challenge must still be read.
    const shown = this.state.all.filter(
      ({ topic }) => settings.show.captions || (topic !== undefined && !String(topic).startsWith(TRAY_TOPIC)),
    );
    return shown.map(({ shape, began, ends }) => ({
      ...shape,
      side: sideInUse(sidesInUse(settings.story), shape.side),
      opacity: smoothstep(0, FADE, Math.min(tick - began, ends - tick)),
    }));
  }

  onEvent(event: EventBody): void {
    if (!("at" in event)) return;
    const place: Feature = { kind: "place", at: event.at };
    const { towns } = this.show.landscape.structures;
    if (event.type === "hint") this.#add(event.name, place, { side: event.side, topic: trayTopic(event) });
    else if (event.type === "levee" && event.state === "broken") {
      const { town } = this.show.landscape.structures.earthworks.all.find(({ id }) => id === event.id) ?? {};
      this.#add(event.cause === "river" ? "levee-eaten" : "levee-broken", place, { side: towns.withId(town)?.side });
    } else if (event.type === "town" && event.state !== "standing") {
      const { side, isInPlay } = towns.withId(event.id)!;
      const values = { town: event.name, n: Math.floor(event.years) };
      // A round has its verdict instead.
      if (!isInPlay) this.#add(`town-${event.state}`, place, { side }, values);
    } else if (event.type === "cutoff" && event.visitor) {
      const { river, landscape } = this.show;
      const lake = event.loop.map(([x, y]): Point => [x / river.width, y / river.width]);
      this.#add("your-lake", lakeFeature(this.show, event.loop), {
        colour: event.colour,
        side: this.show.sideOfColour(event.colour),
        postcard: { lake, years: landscape.years },
      });
    } else if (event.type === "cutoff" && this.#tourIsDue && FEATURE_NAMES[this.state.tour.index] === "oxbow-lake")
      this.#continueTour(lakeFeature(this.show, event.loop));
  }

  step(): void {
    const { show, state } = this;
    const { tick, river, lastTouch } = show;
    for (const label of state.all) {
      const at = follow(label.feature, river);
      if (at) label.shape.at = at;
      // A code must stay until it has been scanned.
      else if (!label.shape.postcard) this.#end(label);
    }
    state.all = state.all.filter(({ ends }) => tick < ends);
    // Searching twice a second is often enough.
    if (tick % ticks(0.5) !== 0 || !show.overrides.namesFeatures) return;
    const name = FEATURE_NAMES[state.tour.index];
    // The tour names a lake only as it forms.
    if (this.#tourIsDue) this.#continueTour(name === "oxbow-lake" ? undefined : FEATURE_FINDERS[name](show));
    const isHintDue = tick - lastTouch.bend < PLAYING_FOR && tick - state.lastNeckHint >= NECK_HINT_INTERVAL;
    const neck = isHintDue && state.all.length === 0 && findNeck(show);
    if (!neck) return;
    state.lastNeckHint = tick;
    this.#add("cut-neck", neck);
  }

  /** Shows a challenge's words. They are part of the game, so `story.label_mode` does not hide them. */
  tell(telling: Telling): void {
    this.#show(telling, { kind: "place", at: telling.at });
  }

  endTopic(topic: Telling["topic"]): void {
    for (const label of this.state.all) if (label.topic === topic) this.#end(label);
  }

  clear(): void {
    this.state.all = [];
  }

  get #tourIsDue(): boolean {
    const { overrides, settings, tick, landscape, lastTouch } = this.show;
    if (settings.show.setup === "table" && tick - lastTouch.any < VISIT_GAP) return false;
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
    const gap = this.show.settings.show.setup === "table" ? TABLE_TOUR_GAP : TOUR_GAP;
    if (label || tick - dueAt >= TOUR_TIMEOUT)
      this.state.tour = { index: (index + 1) % FEATURE_NAMES.length, dueAt: label ? label.ends + gap : tick };
  }

  #postcard(subject: PostcardSubject | undefined): LabelShape["postcard"] {
    const { settings, language } = this.show;
    const { url, venue } = settings.postcard;
    if (!url || !subject) return undefined;
    return {
      link: postcardLink(url, { ...subject, venue, language }),
      text: labelText("postcard", language, settings.story.labels),
    };
  }

  #end(label: Label): void {
    label.ends = Math.min(label.ends, this.show.tick + FADE);
    label.feature = { kind: "place", at: label.shape.at };
  }

  #add(name: LabelName, feature: Feature, extras: Partial<Telling> = {}, values?: TextValues): Label | undefined {
    const at = follow(feature, this.show.river);
    if (!at || this.show.settings.story.label_mode === "off") return undefined;
    return this.#show({ name, rows: [labelWording(this.show, name, values)], at, ...extras }, feature);
  }

  #show({ name, rows, at, side, colour, result, topic, seconds = 0, ...telling }: Telling, feature: Feature): Label {
    const { tick, paused } = this.show;
    const { state } = this;
    const postcard = this.#postcard(telling.postcard);
    const shape = { ...shapeOf(this.show, rows, at, side), id: ++state.lastId, colour, result, postcard };
    const { texts } = shape;
    const stays = Math.max(
      seconds,
      postcard ? POSTCARD_SECONDS : 0,
      ...texts.map(({ text }) => seconds || readingTime(text)),
    );
    if (topic !== undefined) this.endTopic(topic);
    this.#makeRoomFor(shape);
    // Nothing fades during a pause, so there a label appears at once, in place of the others.
    const label = { shape, feature, topic, began: paused ? tick - FADE : tick, ends: tick + ticks(stays) };
    state.all = [...(paused ? [] : state.all), label];
    this.show.emit({ type: "label", id: name, text: texts[0].text });
    return label;
  }

  /** Only another postcard can take a postcard's place, and nothing takes a challenge's. */
  #makeRoomFor({ at, postcard }: Label["shape"]): void {
    const { state } = this;
    const rivals = state.all.filter(({ topic, shape }) => topic === undefined && (postcard || !shape.postcard));
    for (const other of rivals) if (distance(other.shape.at, at) < MIN_SPACING) this.#end(other);
    const staying = rivals.filter(({ ends }) => ends > this.show.tick + FADE);
    if (staying.length >= MAX_LABELS) this.#end(staying.find(({ shape }) => !shape.postcard) ?? staying[0]);
    const surplus = rivals.filter((label) => !staying.includes(label)).slice(0, -MAX_LABELS);
    state.all = state.all.filter((label) => !surplus.includes(label));
  }
}
