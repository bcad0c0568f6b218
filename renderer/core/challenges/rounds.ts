import { z } from "zod";
import { VISITOR_COLOUR_COUNT } from "#config/look-colours.ts";
import type { LabelName, StoryLine } from "#config/story.ts";
import { count, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { EarthworkKind, EventBody } from "../events/events.ts";
import { clamp, distance, type Point } from "../geometry/geometry.ts";
import { distanceToLine } from "../geometry/polyline.ts";
import type { Side } from "../geometry/sides.ts";
import { paceOf } from "../landscape/river-run.ts";
import type { Town } from "../landscape/towns.ts";
import { distanceToRiver, nearestOnRiver, reachAround } from "../models/near-river.ts";
import { hasTools } from "../models/river-constants.ts";
import { usualYearsPerTick } from "../models/units.ts";
import { townPostcard } from "../postcard/town.ts";
import { labelWording, type Telling, trayTopic, type Wording } from "../story/labels.ts";
import { type ChallengeContext, challengeLine, praise, wordingOf } from "./challenge-lines.ts";
import { findingText } from "./findings.ts";
import { ALLOWANCE, BEND_COMES_WITHIN, Round, roundSchema } from "./round.ts";
import type { Verdict } from "./verdict.ts";
import type { Plan } from "../landscape/earthwork-plan.ts";

/** The river slows to this share of its pace, so that a child has time to build. */
const ROUND_SPEED = 0.4;
/** The line's `years` decide when the flood comes, within these limits. */
const CALM_LIMITS = [ticks(45), ticks(80)] as const;
/** A flood that comes sooner than this does not count. The round then has the next one, after the shortest calm. */
const MIN_PREPARED = ticks(30);
/** The river stands still beside a new town for this long, so that its visitor can read and build. */
const HEAD_START = ticks(14);
const BEND_INTERVAL = ticks(0.2);
const OFFER_SECONDS = 6;
const CLOSE_WARNING_INTERVAL = ticks(8);
const FLOOD_WARNING = ticks(25);
const VERDICT_SECONDS = 25;
/** In widths. What is built this near a town in play is that town's. */
const OWNED_WITHIN = 9;
/** In widths: how far from the town a verdict shows the river without the works. */
const SHOWN_REACH = 10;

export const roundsSchema = z.object({
  open: listOf(roundSchema),
  /** While the years run. Floods are the whole valley's, so all rounds share them. */
  ticksToFlood: count,
  /** Those that have just ended. */
  verdicts: listOf(z.object({ town: roundSchema.shape.town, until: z.number(), unbuiltRiver: z.array(pointSchema) })),
});
type SavedRounds = z.output<typeof roundsSchema>;

/** What stands by a town that is in play. */
export interface RoundShape {
  town: number;
  /** From 0 at its founding, to 1 when its flood comes. */
  progress: number;
  pieces: { kind: EarthworkKind; left: number; all: number }[];
  /** The nearest water, while a bend comes on. */
  bend?: Point;
}

/** Each town that a visitor founds is a round: a bend comes, then a flood, and then a verdict. */
export class Rounds {
  open: Round[] = [];
  #state: Omit<SavedRounds, "open"> = { ticksToFlood: 0, verdicts: [] };

  constructor(private readonly show: ChallengeContext & { isInLesson: boolean }) {}

  /** Whether the wall has a round or a verdict on it. */
  get areShown(): boolean {
    return this.open.length + this.#state.verdicts.length > 0;
  }

  /** Multiplies the pace. */
  get speed(): number {
    return this.areShown ? ROUND_SPEED : 1;
  }

  get shapes(): RoundShape[] {
    const { river, landscape } = this.show;
    return this.open.map((round) => {
      const { town, prepared, facesFlood, hasBend, used } = round.state;
      const isBendComing = hasBend && !landscape.isFlooding && !used.includes("stone");
      return {
        town: town.id,
        progress: facesFlood ? 1 : prepared / (prepared + this.#ticksToFloodOf(round)),
        pieces: Object.entries(ALLOWANCE).map(([name, all]) => {
          const kind = name as EarthworkKind;
          return { kind, all, left: round.piecesLeft(kind) };
        }),
        bend: isBendComing ? nearestOnRiver(river, town.at) : undefined,
      };
    });
  }

  /** The places beside which the river stands still. */
  get sheltered(): Point[] {
    return this.open.filter(({ state }) => state.prepared < HEAD_START).map(({ state }) => state.town.at);
  }

  /** Where the river would have run, for each verdict that is being read. */
  get unbuiltRivers(): Point[][] {
    return this.#state.verdicts.map(({ unbuiltRiver }) => unbuiltRiver).filter(({ length }) => length > 1);
  }

  isPlayingAt(side: Side): boolean {
    return [...this.open.map(({ state }) => state), ...this.#state.verdicts].some(({ town }) => town.side === side);
  }

  /** A side keeps its own colour, unless someone else there is playing in it. */
  colourFor(side: Side): number {
    const colours = Array.from({ length: VISITOR_COLOUR_COUNT }, (_, i) => (side + i) % VISITOR_COLOUR_COUNT);
    return colours.find((colour) => this.open.every(({ state }) => state.town.colour !== colour)) ?? side;
  }

  /** The round that a line is built for. One of the builder's own side comes first. */
  ownerOf(line: readonly Point[], side: Side): Round | undefined {
    const away = ({ state }: Round): number => distanceToLine(state.town.at, line) / this.show.river.width;
    const cost = (round: Round): number => away(round) * (round.state.town.side === side ? 1 : 2);
    return this.open.filter((round) => away(round) < OWNED_WITHIN).toSorted((a, b) => cost(a) - cost(b))[0];
  }

  begin(town: Town, side: Side, colour: number): void {
    const { show } = this;
    const { id, name, at } = town;
    const hasBend = distanceToRiver(show.river, at) <= BEND_COMES_WITHIN;
    const line = (!hasBend && challengeLine(show, "dry")) || challengeLine(show, "town");
    if (!line || show.isInLesson || !hasTools(show.settings)) return;
    this.#clearVerdictsFor(town);
    show.labels.endTopic(trayTopic({ name: "town-tool", side }));
    if (this.open.length === 0) this.#state.ticksToFlood = this.#calmOf(line);
    const saved = roundSchema.parse({ name: line.name, town: { id, name, at, side, colour }, hasBend });
    const round = new Round(show.landscape, saved);
    town.isInPlay = true;
    this.open.push(round);
    show.emit({ type: "challenge", state: "offered", name: line.name, town: name });
    const n = 10 * Math.round((this.#ticksToFloodOf(round) * this.#yearsPerTick) / 10);
    this.#tell(round, line.name, [wordingOf(line, { town: name, n })], { seconds: OFFER_SECONDS });
  }

  /** Call before the plan is built. A prompt goes once it has been followed. */
  spend(round: Round, plan: Plan): void {
    round.spend(plan);
    this.show.labels.endTopic(round.state.town.id);
  }

  onEvent(event: EventBody): void {
    for (const round of this.open) round.onEvent(event);
    if (event.type !== "flood" || event.phase !== "rising") return;
    this.#state.ticksToFlood = CALM_LIMITS[0];
    for (const round of this.open) {
      round.state.facesFlood = round.state.prepared >= MIN_PREPARED;
      if (!round.state.facesFlood) this.#warn(round, "early-flood");
    }
  }

  /** Call after each tick of the landscapes. */
  step(): void {
    const { show } = this;
    const { landscape, tick } = show;
    this.#state.verdicts = this.#state.verdicts.filter(({ until }) => tick < until);
    for (const round of this.open) {
      const { town, state } = round;
      if (!town || !hasTools(show.settings)) this.#stop(round);
      else if (town.state === "lost" || (state.facesFlood && !landscape.isFlooding))
        this.#end(round, round.verdict(town));
      else if (state.facesFlood) round.noteWater();
      else if (!landscape.isFlooding) this.#prepare(round);
    }
    if (this.open.length > 0 && !landscape.isFlooding && --this.#state.ticksToFlood <= 0) show.startFlood();
  }

  /** Ends them all with no result, as when a lesson or a new river begins. */
  stopAll(): void {
    for (const round of this.open) this.#stop(round);
  }

  save(): SavedRounds {
    return { ...structuredClone(this.#state), open: this.open.map((round) => round.save()) };
  }

  restore({ open, ...state }: SavedRounds): void {
    this.#state = state;
    this.open = open.map((saved) => new Round(this.show.landscape, saved));
  }

  get #yearsPerTick(): number {
    const { show, river } = this.show.settings;
    return usualYearsPerTick(ROUND_SPEED * paceOf(show), river);
  }

  #calmOf({ years }: StoryLine): number {
    return Math.round(clamp(years / this.#yearsPerTick, ...CALM_LIMITS));
  }

  #ticksToFloodOf({ state }: Round): number {
    const { ticksToFlood } = this.#state;
    return ticksToFlood + (state.prepared + ticksToFlood < MIN_PREPARED ? CALM_LIMITS[0] : 0);
  }

  #prepare(round: Round): void {
    const { landscapes, overrides, settings } = this.show;
    const { state } = round;
    state.prepared++;
    if (state.prepared > HEAD_START && state.prepared % BEND_INTERVAL === 0)
      round.growBend(landscapes, BEND_INTERVAL * overrides.speed * Math.min(paceOf(settings.show), 3));
    if (state.prepared === ticks(OFFER_SECONDS) && state.hasBend && !state.used.includes("stone"))
      this.#warn(round, "bend-coming");
    if (state.prepared % CLOSE_WARNING_INTERVAL === 0 && round.isInDanger && round.piecesLeft("stone") > 0)
      this.#warn(round, "bend-close");
    if (this.#ticksToFloodOf(round) === FLOOD_WARNING)
      this.#warn(round, state.used.includes("levee") ? "flood-coming" : "levee-needed");
  }

  #warn(round: Round, name: LabelName): void {
    this.#tell(round, name, [labelWording(this.show, name, { town: round.state.town.name })], { seconds: 9 });
  }

  #stop(round: Round): void {
    this.#end(round, { isWon: false, findings: [{ name: "stopped", town: round.state.town.name }] });
  }

  #end(round: Round, verdict: Verdict): void {
    const { show } = this;
    const { town, whatIf, state } = round;
    const { isWon, findings, advice } = verdict;
    const { name, at } = state.town;
    this.open = this.open.filter((other) => other !== round);
    if (town) town.isInPlay = undefined;
    show.emit({ type: "challenge", state: isWon ? "won" : "lost", name: state.name, town: name, findings });
    // A levee leaves the river as it was.
    const unbuilt = advice && state.used.some((kind) => kind !== "levee") ? whatIf!.unbuilt.river : undefined;
    const rows = [
      ...(isWon ? praise(show, { town: name, n: Math.floor(town!.years) }) : []),
      ...findings.map(
        (finding): Wording =>
          (language) =>
            findingText(finding, language, show.settings.story.labels),
      ),
      ...(unbuilt ? [labelWording(show, "stripes")] : []),
      ...(advice ? [labelWording(show, advice)] : []),
    ];
    if (!town || !advice) return this.#tell(round, "verdict", rows);
    const unbuiltRiver = unbuilt ? reachAround(unbuilt, at, SHOWN_REACH) : [];
    this.#state.verdicts.push({ town: state.town, until: show.tick + ticks(VERDICT_SECONDS), unbuiltRiver });
    const postcard = townPostcard(show.landscape, town, verdict, unbuiltRiver);
    this.#tell(round, "verdict", rows, { seconds: VERDICT_SECONDS, postcard, result: isWon ? "won" : "lost" });
  }

  /** Whoever founds a town beside their verdict has finished reading it. */
  #clearVerdictsFor({ at, side }: Town): void {
    const { labels, river } = this.show;
    const state = this.#state;
    const read = state.verdicts.filter(
      ({ town }) => town.side === side && distance(town.at, at) < 3 * SHOWN_REACH * river.width,
    );
    for (const { town } of read) labels.endTopic(town.id);
    state.verdicts = state.verdicts.filter((verdict) => !read.includes(verdict));
  }

  #tell({ state: { town } }: Round, name: string, rows: Wording[], extras: Partial<Telling> = {}): void {
    this.show.labels.tell({ name, rows, at: town.at, side: town.side, colour: town.colour, topic: town.id, ...extras });
  }
}
