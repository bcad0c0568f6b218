import { z } from "zod";
import { count, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { ActorCommand, LessonCommand } from "../commands/commands.ts";
import { BUILT_IN_SCENES, findSceneName } from "../commands/lesson-commands.ts";
import { isStaff } from "../events/actor.ts";
import type { Point } from "../geometry/geometry.ts";
import { type Position } from "../geometry/world.ts";
import { type LabelShape, labelShape } from "../story/labels.ts";
import type { Overrides, ShowContext } from "../visitors/show-context.ts";
import { PinnedLabels, pinnedLabelsSchema } from "./pinned-labels.ts";
import { SceneList } from "./scene-list.ts";
import type { SavedScene } from "./scene.ts";
import { comparisonCentre, WhatIf, whatIfSchema } from "./what-if.ts";

/** A presenter who walks away must not leave the wall paused or locked. */
const TIMEOUT = ticks(20 * 60);
/** While the river runs, a pointer soon points at something else. */
const POINTER_LIFE = ticks(8);
const NOTICE_LIFE = ticks(3);
/** A comparison pauses itself after this long, while its levee still stands. */
const COMPARISON_LENGTH = ticks(40);

/** Times that are left are counted in steps, which go on during a pause. */
export const lessonSchema = z.object({
  stepsLeft: z.number().default(TIMEOUT),
  lockedSteps: count,
  showsSpeed: z.boolean().optional(),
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
  /** Once there are any, the show no longer names features by itself. */
  labels: PinnedLabels | undefined;
  whatIf: WhatIf | undefined;
  #sceneSearch: ReturnType<SceneList["find"]> | undefined;

  constructor(
    private readonly show: ShowContext,
    private readonly scenes: SceneList,
    { labels, whatIf, ...state } = lessonSchema.parse({}),
  ) {
    this.state = state;
    this.labels = labels && new PinnedLabels(show, labels);
    this.whatIf = whatIf && WhatIf.restore(show, whatIf);
    // Built-in scenes are too large to save, so a restart searches for them again.
    for (const name of state.openedScenes) Array.from(scenes.find(name));
    this.#sceneSearch = state.wantedScene && scenes.find(state.wantedScene.name);
    for (let step = 0; step < (state.wantedScene?.steps ?? 0); step++) this.#sceneSearch?.next();
  }

  get overrides(): Partial<Overrides> {
    const { showsSpeed } = this.state;
    // Captions would compete with the presenter.
    return { showsSpeed, schedulesFloods: false, showsCaptions: false, namesFeatures: !this.labels };
  }

  get pointer(): Point | undefined {
    const { pointer } = this.state;
    return pointer && this.show.tick - pointer.tick < POINTER_LIFE ? pointer.at : undefined;
  }

  get notices(): LabelShape[] {
    const { notice } = this.state;
    return notice ? [{ ...labelShape(this.show, "locked", notice.at), id: -1, opacity: 1 }] : [];
  }

  get asksForPause(): boolean {
    return this.whatIf?.state.age === COMPARISON_LENGTH;
  }

  /** Whether a command is ignored: the idle policy's, and visitors' while they are locked out or a comparison runs. */
  ignores({ type, actor }: ActorCommand): boolean {
    const isVisitor = (actor.source === "touch" || actor.source === "tuio") && !isStaff(actor);
    const isLockedOut = isVisitor && (this.state.lockedSteps > 0 || this.whatIf !== undefined);
    return actor.source === "idle" || (isLockedOut && type !== "lift");
  }

  extend(): void {
    this.state.stepsLeft = TIMEOUT;
  }

  explainLock(at: Point): void {
    this.state.notice ??= { at, stepsLeft: NOTICE_LIFE };
  }

  /** Takes its own part of a presenter's command. `rocks` are those on the table. */
  apply(command: LessonCommand, rocks: Position[]): void {
    const { show, state } = this;
    if (command.type === "lock") state.lockedSteps = ticks(60 * command.minutes);
    if (command.type === "pointer") {
      const { x, y } = command;
      const at = x === undefined || y === undefined ? undefined : show.camera.placeAt({ x, y });
      state.pointer = at && { at, tick: show.tick };
    }
    if (command.type === "label") {
      if (command.name === "speed") state.showsSpeed = command.on;
      else (this.labels ??= new PinnedLabels(show)).set(command.name, command.on);
    }
    if (command.type === "scene") {
      state.wantedScene = { name: command.name, steps: 0 };
      this.#sceneSearch = this.scenes.find(command.name);
    }
    if (command.type === "what-if") {
      const centre = command.on && comparisonCentre(show.landscape);
      this.whatIf = centre ? WhatIf.start(show, centre, rocks) : undefined;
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

  onSceneOpened(): void {
    this.whatIf = this.state.pointer = undefined;
    this.labels?.findAgain();
  }

  /** Call after each tick of the show. */
  followRiver(): void {
    this.labels?.step();
    if (this.whatIf?.unbuilt.riverStartTick !== this.show.landscape.riverStartTick) this.whatIf = undefined;
    this.whatIf?.step();
  }

  save(): SavedLesson {
    return { ...this.state, labels: this.labels?.state, whatIf: this.whatIf?.save() };
  }
}
