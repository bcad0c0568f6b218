import { z } from "zod";
import { count, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { ActorCommand, LessonCommand } from "../commands/commands.ts";
import { BUILT_IN_SCENES, findSceneName } from "../commands/lesson-commands.ts";
import { isStaff } from "../events/actor.ts";
import type { Point } from "../geometry/geometry.ts";
import { type LabelShape, labelShape } from "../story/labels.ts";
import type { Overrides, ShowContext } from "../visitors/show-context.ts";
import { PinnedLabels, pinnedLabelsSchema } from "./pinned-labels.ts";
import { SceneList } from "./scene-list.ts";
import type { SavedScene } from "./scene.ts";
import { WhatIf, whatIfSchema } from "../landscape/what-if.ts";
import { comparisonCentre, comparisonOf, comparisonSchema, readFlood } from "./comparison.ts";
import type { Plan } from "../landscape/earthwork-plan.ts";
import { crossSection } from "./cross-section.ts";
import type { Comparison, CrossSection } from "../events/report.ts";

/** A presenter who walks away must not leave the wall paused or locked. */
const TIMEOUT = ticks(20 * 60);
/** While the river runs, a pointer soon points at something else. */
const POINTER_LIFE = ticks(8);
const MAX_UNDONE = 32;
const NOTICE_LIFE = ticks(3);
/** A comparison pauses itself after the years have run for this long, and at the end of a flood. */
const COMPARISON_LENGTH = ticks(40);

/** Times that are left are counted in steps, which go on during a pause. */
export const lessonSchema = z.object({
  stepsLeft: z.number().default(TIMEOUT),
  lockedSteps: count,
  showsSpeed: z.boolean().optional(),
  showsSection: z.boolean().default(false),
  /** Where the pointer last was. */
  sectionAt: pointSchema.default([0, 0]),
  /** The ids of the towns and earthworks that can be taken back, oldest first. */
  built: listOf(z.number()),
  /** The "what if" runs from the first earthwork, unseen until there is this. */
  comparison: comparisonSchema.optional(),
  pointer: z.object({ at: pointSchema, tick: z.number() }).optional(),
  /** Tells a visitor why their touch did nothing. */
  notice: z.object({ at: pointSchema, stepsLeft: z.number() }).optional(),
  labels: pinnedLabelsSchema.optional(),
  whatIf: whatIfSchema.optional(),
  /** The scene that has been asked for, and for how many steps it has been searched for. */
  wantedScene: z.object({ name: z.string(), steps: z.number() }).optional(),
  openedScenes: listOf(z.string()),
});
type SavedLesson = z.output<typeof lessonSchema>;

/** What a presenter has changed. The show reads it, and all of it ends with the lesson. */
export class Lesson {
  readonly state: Omit<SavedLesson, "labels" | "whatIf">;
  labels: PinnedLabels | undefined;
  whatIf: WhatIf | undefined;
  #sceneSearch: ReturnType<SceneList["find"]> | undefined;

  constructor(
    private readonly show: ShowContext & { lastGauge: { name: string; at: Point } | undefined },
    private readonly scenes: SceneList,
    { labels, whatIf, ...state } = lessonSchema.parse({}),
  ) {
    this.state = state;
    this.labels = labels && new PinnedLabels(show, labels);
    this.whatIf = whatIf && WhatIf.restore(show.landscape, whatIf);
    // Built-in scenes are too large to save, so a restart searches for them again.
    for (const name of state.openedScenes) Array.from(scenes.find(name));
    this.#sceneSearch = state.wantedScene && scenes.find(state.wantedScene.name);
    for (let step = 0; step < (state.wantedScene?.steps ?? 0); step++) this.#sceneSearch?.next();
  }

  get overrides(): Partial<Overrides> {
    const { showsSpeed } = this.state;
    // Captions would compete with the presenter, and labels would give away the answers.
    return { showsSpeed, schedulesFloods: false, showsCaptions: false, namesFeatures: false };
  }

  get pointer(): Point | undefined {
    const { pointer } = this.state;
    return pointer && this.show.tick - pointer.tick < POINTER_LIFE ? pointer.at : undefined;
  }

  get notices(): LabelShape[] {
    const { notice } = this.state;
    return notice ? [{ ...labelShape(this.show, "locked", notice.at), id: -1, opacity: 1 }] : [];
  }

  get comparison(): Comparison | undefined {
    return this.whatIf && this.state.comparison && comparisonOf(this.whatIf, this.state.comparison);
  }

  get canCompare(): boolean {
    return this.whatIf !== undefined || this.show.landscape.structures.earthworks.all.length > 0;
  }

  get section(): CrossSection | undefined {
    const { landscape } = this.show;
    return this.state.showsSection && landscape.ground ? crossSection(landscape, this.state.sectionAt) : undefined;
  }

  /** Whether a command is ignored: the idle policy's, and visitors' while they are locked out or a comparison runs. */
  ignores({ type, actor }: ActorCommand): boolean {
    const isVisitor = (actor.source === "touch" || actor.source === "tuio") && !isStaff(actor);
    const isLockedOut = isVisitor && (this.state.lockedSteps > 0 || this.state.comparison !== undefined);
    return actor.source === "idle" || (isLockedOut && type !== "lift");
  }

  extend(): void {
    this.state.stepsLeft = TIMEOUT;
  }

  explainLock(at: Point): void {
    this.state.notice ??= { at, stepsLeft: NOTICE_LIFE };
  }

  beforeBuilding({ pieces }: Plan): void {
    const { landscape } = this.show;
    this.whatIf ??= WhatIf.start(landscape, comparisonCentre(landscape, pieces[0]));
  }

  onBuilt(id: number): void {
    this.state.built = [...this.state.built, id].slice(-MAX_UNDONE);
  }

  /** Takes its own part of a presenter's command. */
  apply(command: LessonCommand): void {
    const { show, state } = this;
    if (command.type === "lock") state.lockedSteps = ticks(60 * command.minutes);
    if (command.type === "pointer") {
      const { x, y } = command;
      const at = x === undefined || y === undefined ? undefined : show.camera.placeAt({ x, y });
      state.pointer = at && { at, tick: show.tick };
      state.sectionAt = at ?? state.sectionAt;
    }
    if (command.type === "label") {
      if (command.name === "speed") state.showsSpeed = command.on;
      else if (command.name === "section") state.showsSection = command.on;
      else (this.labels ??= new PinnedLabels(show)).set(command.name, command.on);
    }
    if (command.type === "scene") {
      state.wantedScene = { name: command.name, steps: 0 };
      this.#sceneSearch = this.scenes.find(command.name);
    }
    if (command.type === "undo") this.#undo();
    if (command.type === "what-if") {
      if (command.on) this.whatIf ??= this.#withoutOlderEarthworks();
      state.comparison = command.on && this.whatIf ? comparisonSchema.parse({}) : undefined;
    }
  }

  /** Call on each step, paused or not. */
  countDown(): void {
    const { state } = this;
    state.stepsLeft--;
    state.lockedSteps = Math.max(0, state.lockedSteps - 1);
    if (state.notice && --state.notice.stepsLeft === 0) state.notice = undefined;
  }

  /** Goes on with the search for the scene that was asked for, and returns it once it is found. */
  takeScene(): SavedScene | undefined {
    const { state } = this;
    if (!state.wantedScene) return undefined;
    state.wantedScene.steps++;
    const { done, value } = this.#sceneSearch!.next();
    if (!done) return undefined;
    const builtIn = findSceneName(BUILT_IN_SCENES, state.wantedScene.name);
    if (builtIn && !state.openedScenes.includes(builtIn)) state.openedScenes.push(builtIn);
    state.wantedScene = undefined;
    return value;
  }

  /** Call when a scene or a new river has replaced the landscape. */
  forgetRiver(): void {
    this.whatIf = this.state.pointer = this.state.comparison = undefined;
    this.state.built = [];
    this.labels?.findAgain();
  }

  /** Call after each tick of the show. Returns whether a comparison has run its course, and the show should pause. */
  followRiver(): boolean {
    const { show, whatIf } = this;
    const { comparison } = this.state;
    this.labels?.step();
    if (!whatIf || !comparison) return false;
    readFlood(comparison, show.landscape, whatIf, show.lastGauge);
    const { floods, isFlooding } = show.landscape;
    if (floods.flood?.isOver && floods.flood.state.ticksSinceOver === 0) return true;
    return !isFlooding && ++comparison.calmTicks === COMPARISON_LENGTH;
  }

  save(): SavedLesson {
    return { ...this.state, labels: this.labels?.state, whatIf: this.whatIf?.save() };
  }

  /** For earthworks that came with a scene, or from visitors. */
  #withoutOlderEarthworks(): WhatIf | undefined {
    const { landscape } = this.show;
    const newest = landscape.structures.earthworks.all.at(-1);
    const whatIf = newest && WhatIf.start(landscape, comparisonCentre(landscape, newest.points));
    whatIf?.unbuilt.structures.earthworks.removeWhere(() => true);
    return whatIf;
  }

  /** What the river has done meanwhile stays done. */
  #undo(): void {
    const { show, state } = this;
    const id = state.built.pop();
    const { earthworks } = show.landscape.structures;
    earthworks.removeWhere((earthwork) => earthwork.id === id);
    for (const { structures } of show.landscapes)
      structures.towns.all = structures.towns.all.filter((town) => town.id !== id);
    if (earthworks.all.length === 0) this.whatIf = state.comparison = undefined;
  }
}
