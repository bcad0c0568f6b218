import { isStaff, PRESENTER_ACTOR } from "../events/actor.ts";
import type { ShowCommand, SimulatorCommand } from "../commands/commands.ts";
import type { Report } from "../events/report.ts";
import type { FloatPool } from "../basics/float-pool.ts";
import { buildRibbon } from "../geometry/ribbon.ts";
import type { Snapshot } from "../picture/snapshot.ts";
import type { Point } from "../geometry/geometry.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { Show } from "../show/show.ts";
import { takeSnapshot } from "../show/take-snapshot.ts";
import { labelShape } from "../story/labels.ts";
import { hasTools } from "../visitors/trays.ts";
import { pointAt } from "../geometry/world.ts";
import type { LessonStatus } from "./lesson-status.ts";
import { PinnedLabels } from "./pinned-labels.ts";
import type { SavedScene } from "./scene.ts";
import { SceneList } from "./scene-list.ts";
import { COUNTED_WITHIN, comparisonCentre, WhatIf } from "./what-if.ts";
import { LOOKS } from "../../../config/looks.ts";
import { LESSON_COMMANDS } from "../commands/lesson-commands.ts";

/** A presenter who walks away must not leave the wall paused or locked. */
const TIMEOUT = ticks(20 * 60);
/** While the river runs, a pointer soon points at something else. */
const POINTER_LIFE = ticks(8);
const NOTICE_LIFE = ticks(3);
/** A comparison pauses itself after this long, while its levee still stands. */
const COMPARISON_LENGTH = ticks(40);

/** What a presenter has changed. All of it ends with the lesson. */
interface Changes {
  timesOutAt: number;
  lockedUntil: number;
  /** Once there are any, the show no longer names features by itself. */
  labels?: PinnedLabels;
  showsSpeed?: boolean;
  pointer?: { at: Point; tick: number };
  /** Tells a visitor why their touch did nothing. */
  notice?: { at: Point; until: number };
  whatIf?: WhatIf;
  sceneSearch?: ReturnType<SceneList["find"]>;
}

function isLessonCommand(command: SimulatorCommand): command is Exclude<SimulatorCommand, ShowCommand> {
  return command.type in LESSON_COMMANDS;
}

/** Carries out a presenter's commands, and forwards the others to the show. With no presenter it changes nothing. */
export class Lesson {
  readonly #scenes: SceneList;
  #changes: Changes | undefined;
  /** Trackers send rocks only when they change, so a list that was locked out is applied later. */
  #deferredRocks: ShowCommand | undefined;
  /** Counts steps, which go on during a pause. */
  #now = 0;

  constructor(
    readonly show: Show,
    savedScenes: [name: string, scene: SavedScene][] = [],
  ) {
    this.#scenes = new SceneList(show, savedScenes);
  }

  apply(command: SimulatorCommand): void {
    const { show } = this;
    if (command.type !== "settings" && command.actor.id === PRESENTER_ACTOR.id) this.#startOrExtend();
    if (!isLessonCommand(command)) return this.#forward(command);
    switch (command.type) {
      case "speed":
        this.#startOrExtend();
        show.speed = command.factor;
        return;
      case "pointer": {
        const { x, y } = command;
        const at = x === undefined || y === undefined ? undefined : pointAt(show.world.bounds, x, y);
        this.#startOrExtend().pointer = at && { at, tick: show.tick };
        return;
      }
      case "label":
        return this.#switchLabel(this.#startOrExtend(), command);
      case "lock":
        this.#startOrExtend().lockedUntil = this.#now + ticks(60 * command.minutes);
        return;
      case "scrub":
        this.#startOrExtend();
        show.paused = true;
        return show.replay.hold(show.tick, ticks(Math.round(command.seconds)), show.recorder.history);
      case "scene":
        this.#startOrExtend().sceneSearch = this.#scenes.find(command.name);
        return this.#openSceneIfReady(this.#startOrExtend());
      case "save-scene":
        return this.#scenes.save(command.name);
      case "delete-scene":
        return this.#scenes.delete(command.name);
      case "what-if":
        return this.#compare(this.#startOrExtend(), command.on);
      case "end-lesson":
        return this.#end();
    }
  }

  step(clockTime?: number): void {
    const { show } = this;
    const changes = this.#changes;
    const wasPaused = show.paused;
    this.#now++;
    if (this.#deferredRocks) this.#forward(this.#deferredRocks);
    show.step(clockTime);
    if (!changes) return;
    if (this.#now >= changes.timesOutAt) return this.#end();
    this.#openSceneIfReady(changes);
    if (wasPaused) return;
    changes.labels?.step();
    if (changes.whatIf?.unbuilt.riverStartTick !== show.riverStartTick) changes.whatIf = undefined;
    changes.whatIf?.step();
    if (changes.whatIf?.age === COMPARISON_LENGTH) show.paused = true;
  }

  takeReport(): Report {
    return { ...this.show.takeReport(), lesson: this.#status, sceneChanges: this.#scenes.takeChanges() };
  }

  takeSnapshot(pool?: FloatPool): Snapshot {
    const { show } = this;
    const snapshot = takeSnapshot(show, pool);
    if (!this.#changes) return snapshot;
    const { labels, showsSpeed = snapshot.look.showsSpeed, pointer, notice, whatIf } = this.#changes;
    const isLive = !show.replay.running;
    const notices =
      notice && this.#now < notice.until ? [{ ...labelShape(show, "locked", notice.at), id: -1, opacity: 1 }] : [];
    const unbuilt = whatIf?.unbuilt.river;
    return {
      ...snapshot,
      look: { ...snapshot.look, showsSpeed },
      // Captions would compete with the presenter.
      caption: undefined,
      invitation: undefined,
      labels: [...((isLive && labels?.shapes) || []), ...snapshot.labels, ...notices],
      pointer: pointer && show.tick - pointer.tick < POINTER_LIFE ? pointer.at : undefined,
      whatIf:
        isLive && whatIf && unbuilt
          ? {
              ...whatIf.comparison,
              centre: whatIf.centre,
              radius: COUNTED_WITHIN * unbuilt.width,
              river: buildRibbon(unbuilt.channel, { width: unbuilt.width, swell: unbuilt.swell, taper: 3 }, pool),
            }
          : undefined,
    };
  }

  get #status(): LessonStatus {
    const { tick, replay, recorder, speed } = this.show;
    const changes = this.#changes;
    return {
      active: changes !== undefined,
      speed,
      lockedSeconds: Math.ceil(Math.max(0, (changes?.lockedUntil ?? 0) - this.#now) / TICKS_PER_SECOND),
      labels: {
        ...changes?.labels?.found,
        ...((changes?.showsSpeed ?? this.show.settings.look.speed) && { speed: true }),
      },
      scrubSeconds: Math.round((tick - (replay.shownTick ?? tick)) / TICKS_PER_SECOND),
      historySeconds: Math.floor((tick - recorder.history.earliestTick(tick)) / TICKS_PER_SECOND),
      savedScenes: this.#scenes.names,
      preparingScene: changes?.sceneSearch !== undefined,
      canCompare: comparisonCentre(this.show) !== undefined,
      comparison: changes?.whatIf?.comparison,
    };
  }

  /** Starts the lesson if there is none, and restarts its timeout. */
  #startOrExtend(): Changes {
    this.#changes ??= { timesOutAt: 0, lockedUntil: 0 };
    this.show.schedulesFloods = false;
    this.#changes.timesOutAt = this.#now + TIMEOUT;
    return this.#changes;
  }

  #end(): void {
    const { show } = this;
    if (!this.#changes) return;
    this.#changes = undefined;
    Object.assign(show, { speed: 1, paused: false, schedulesFloods: true });
    show.labels.namesFeatures = true;
    show.replay.stop();
    show.closeScenes();
    if (!hasTools(show.settings)) show.structures.removeBuilt();
  }

  /** During a lesson the idle policy is ignored, and so are visitors while they are locked out or a comparison runs. */
  #forward(command: ShowCommand): void {
    const changes = this.#changes;
    if (command.type === "rocks") this.#deferredRocks = undefined;
    if (changes && command.type !== "settings") {
      const { actor } = command;
      const isVisitor = (actor.source === "touch" || actor.source === "tuio") && !isStaff(actor);
      const isLockedOut = isVisitor && (this.#now < changes.lockedUntil || changes.whatIf !== undefined);
      if (isLockedOut && command.type === "perturb" && this.#now >= (changes.notice?.until ?? 0))
        changes.notice = { at: pointAt(this.show.world.bounds, command.x, command.y), until: this.#now + NOTICE_LIFE };
      if (isLockedOut && command.type === "rocks") this.#deferredRocks = command;
      if (actor.source === "idle" || (isLockedOut && command.type !== "lift")) return;
    }
    this.show.apply(command);
    if (command.type === "flood" || command.type === "settings") changes?.whatIf?.unbuilt.apply(command);
  }

  #switchLabel(changes: Changes, { name, on }: Extract<SimulatorCommand, { type: "label" }>): void {
    if (name === "speed") return void (changes.showsSpeed = on);
    changes.labels ??= new PinnedLabels(this.show);
    changes.labels.set(name, on);
    this.show.labels.namesFeatures = false;
    this.show.labels.clear();
  }

  /** A scene opens paused, so that the class can be asked what will happen. */
  #openSceneIfReady(changes: Changes): void {
    const search = changes.sceneSearch?.next();
    if (!search?.done) return;
    changes.sceneSearch = undefined;
    // The look may have become classic since the scene was asked for.
    if (!search.value || !LOOKS[this.show.settings.show.preset].floodplain) return;
    this.show.openScene(search.value);
    this.show.paused = true;
    Object.assign(changes, { whatIf: undefined, pointer: undefined });
    changes.labels?.findAgain();
  }

  #compare(changes: Changes, on: boolean): void {
    const { show } = this;
    const centre = on && comparisonCentre(show);
    changes.whatIf = centre ? new WhatIf(show, centre) : undefined;
    if (!centre) return;
    show.replay.stop();
    show.paused = false;
  }
}
