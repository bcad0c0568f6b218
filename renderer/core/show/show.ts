import type { Settings } from "#config/settings.ts";
import { builtInProgrammeName } from "#config/programme.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import {
  type ActorCommand,
  isLessonCommand,
  type LessonCommand,
  MAX_GAUGES,
  type SimulatorCommand,
} from "../commands/commands.ts";
import { PRESENTER_ACTOR, PROGRAMME_ACTOR } from "../events/actor.ts";
import { type EventBody, type ShowEvent, type Tool, VISIT_GAP } from "../events/events.ts";
import { fractionsOf, pointAt, type Position } from "../geometry/world.ts";
import type { ChannelRecord } from "../history/lines.ts";
import type { RecentHistory } from "../history/recent-history.ts";
import { Recorder } from "../history/recorder.ts";
import { type HistoryState, isLine, type UndatedRecord } from "../history/records.ts";
import { Replay } from "../history/replay.ts";
import { Landscape } from "../landscape/landscape.ts";
import { Lesson } from "../lesson/lesson.ts";
import { SceneList } from "../lesson/scene-list.ts";
import type { SavedScene } from "../lesson/scene.ts";
import { hasLand, hasTools } from "../models/river-constants.ts";
import { lookSettings } from "../picture/look.ts";
import { realRiverId } from "../real-river/real-river.ts";
import type { Meander } from "../river/meander.ts";
import { Invitation } from "../story/invitation.ts";
import { Labels } from "../story/labels.ts";
import { Story } from "../story/story.ts";
import { Fingers } from "../visitors/fingers.ts";
import { cutLoop, nudgeRiver } from "../visitors/gestures.ts";
import { type Overrides, type ShowContext } from "../visitors/show-context.ts";
import { type Checkpoint, type ResumeState, showStateSchema } from "./checkpoint.ts";
import { CameraControl } from "../picture/camera-control.ts";
import type { Camera } from "../geometry/camera.ts";
import { IdleQueue } from "./idle-queue.ts";
import { Sparks } from "./sparks.ts";
import { contains, type Point } from "../geometry/geometry.ts";
import { mannerOf } from "../story/manner.ts";
import { type DirectedShow, Director } from "../programme/director.ts";
import { Shots } from "../programme/shots.ts";
import { Fades } from "../programme/fades.ts";
import { WhatIf } from "../landscape/what-if.ts";
import type { Side } from "../geometry/sides.ts";
import { waitingTools } from "../visitors/tapped-tools.ts";
import { Newcomers } from "../challenges/newcomers.ts";
import { Rounds } from "../challenges/rounds.ts";
import { YEARS_AHEAD } from "../real-river/real-river-run.ts";

/** The parts that keep all that they know in `state`. */
const PLAIN_PARTS = [
  "recorder",
  "cameraControl",
  "fades",
  "shots",
  "director",
  "replay",
  "fingers",
  "sparks",
  "story",
  "newcomers",
  "labels",
  "invitation",
] as const;

const RAMP_RECORD_INTERVAL = ticks(5);

/** A lesson or a pause outlasts a crash, but not a stop as long as this, after which its class has gone. */
const LONG_STOP_MS = 600_000;

/** The whole simulation: a landscape, what visitors do, the story and the history. It depends only on its settings and on its commands. */
export class Show implements DirectedShow {
  readonly state: Checkpoint["show"];
  readonly landscape: Landscape;
  readonly recorder: Recorder;
  readonly replay = new Replay();
  readonly fingers = new Fingers(this, () => this.#recordScar());
  readonly cameraControl = new CameraControl(this, () => this.fingers.state.down.length > 0);
  readonly fades = new Fades();
  readonly shots = new Shots(this);
  readonly director = new Director(this);
  readonly sparks = new Sparks(this);
  readonly story = new Story();
  readonly rounds = new Rounds(this);
  readonly newcomers = new Newcomers(this);
  readonly labels = new Labels(this);
  readonly invitation = new Invitation(this);
  readonly scenes: SceneList;
  lesson: Lesson | undefined;
  /** The venue's own. `settings` has the programme's changes over them. */
  ownSettings: Settings;
  /** When the exhibition began, in milliseconds since 1970. */
  firstTime: number | undefined;
  /** Those since the last report. */
  readonly events: ShowEvent[] = [];
  readonly #idleQueue = new IdleQueue();
  #historyBeforeScenes: HistoryState | undefined;

  constructor(settings: Settings, screenAspect = 16 / 9, from?: ResumeState, savedScenes: [string, SavedScene][] = []) {
    const { seed } = settings.show;
    const checkpoint = structuredClone(from?.checkpoint);
    this.state = { ...(checkpoint?.show ?? showStateSchema.parse({ seed })), seed };
    [this.ownSettings, this.firstTime] = [settings, from?.firstTime];
    this.recorder = new Recorder(from?.history, from?.time);
    this.scenes = new SceneList(this, savedScenes);
    this.landscape = new Landscape(settings, screenAspect, from?.tick, {
      onEvent: (event) => this.emit(event),
      onRecord: (record) => this.#record(record),
      onLake: ({ at }) => this.sparks.burst(at),
    });
    this.#historyBeforeScenes = from?.historyBeforeScenes;
    this.fingers.state.lastTouch.held = this.tick;
    if (checkpoint) this.#restore(checkpoint);
    if (checkpoint?.show.seed !== seed) this.#startRiver(seed);
    this.updateSettings();
    this.director.choose(this.recorder.time);
  }

  get tick(): number {
    return this.landscape.tick;
  }

  get settings(): Settings {
    return this.landscape.settings;
  }

  get river(): Meander {
    return this.landscape.river;
  }

  get landscapes(): Landscape[] {
    return [this.landscape, ...this.#whatIfs.map(({ unbuilt }) => unbuilt)];
  }

  get camera(): Camera {
    return this.cameraControl.camera;
  }

  /** The rocks are objects on the glass, so they stand on whatever the camera puts under them. In fractions of the world. */
  get rocks(): Position[] {
    return this.state.rocks.map((rock) => fractionsOf(this.landscape.world.bounds, this.camera.placeAt(rock)));
  }

  get lastGauge(): { name: string; at: Point } | undefined {
    const gauge = this.state.gauges.at(-1);
    return gauge && { name: String(gauge.id), at: pointAt(this.landscape.world.bounds, gauge.x, gauge.y) };
  }

  get history(): RecentHistory {
    return this.recorder.history;
  }

  get paused(): boolean {
    return this.state.paused;
  }

  get cutoffs(): number {
    return this.state.cutoffs;
  }

  get lastTouch(): ShowContext["lastTouch"] {
    return this.fingers.state.lastTouch;
  }

  get overrides(): Overrides {
    const { isManual, isQuiet, holdsFlood } = this.director.state;
    const { areShown: hasRounds } = this.rounds;
    return {
      speed: this.fades.level("speed") * this.shots.speed * this.rounds.speed,
      schedulesFloods: !isManual && !this.shots.keepsPromise && !hasRounds,
      holdsFlood,
      isQuiet: isQuiet || isManual || hasRounds,
      // Each player has a few words of their own to read.
      showsCaptions: !hasRounds,
      namesFeatures: !isManual && !hasRounds,
      ...this.lesson?.overrides,
    };
  }

  get isInLesson(): boolean {
    return this.lesson !== undefined;
  }

  get hasToldOpening(): boolean {
    return this.story.hasToldOpening(this.settings.story);
  }

  get language(): string {
    return this.story.state.chosen ?? this.settings.story.language;
  }

  apply(command: SimulatorCommand): void {
    if (command.type === "settings") return this.#applySettings(command.settings);
    if (command.type === "idle-plan") {
      this.#idleQueue.replace(command.plan);
      return this.applyIdleCommands();
    }
    if (command.actor.id === PRESENTER_ACTOR.id) this.#startOrExtendLesson();
    if (isLessonCommand(command)) return this.#applyLessonCommand(command);
    const isIgnored = this.lesson?.ignores(command);
    if (command.type === "rocks") this.state.deferredRocks = isIgnored ? command : undefined;
    if (!isIgnored) this.#applyRiverCommand(command);
    else if (command.type === "perturb") this.lesson?.explainLock(this.camera.placeAt(command));
  }

  /** Call after each step, wherever the idle policy plans ahead. */
  applyIdleCommands(): void {
    for (const command of this.#idleQueue.takeDue(this.landscape, this.state.lastCutoff)) this.apply(command);
  }

  /** Advances one tick, unless it is paused. `clockTime`, in milliseconds since 1970, dates the records and has no effect on the river. */
  step(clockTime = 0): void {
    const { lesson, state, paused: wasPaused } = this;
    lesson?.countDown();
    this.cameraControl.step();
    if (this.fades.step()) this.updateSettings();
    if (state.deferredRocks) this.apply({ ...state.deferredRocks, type: "rocks" });
    if (!wasPaused) this.#tick(clockTime);
    if (!lesson) return;
    if (lesson.state.stepsLeft <= 0) return this.#endLesson();
    this.#openSceneIfFound(lesson);
    if (!wasPaused && lesson.followRiver()) state.paused = true;
  }

  emit(body: EventBody): void {
    const isPlaced = body.type === "cutoff" || body.type === "town";
    const event = {
      ...body,
      ...(isPlaced && this.camera.positionOf(body.at)),
      tick: this.tick,
      ...(this.#hides(body) && { isHidden: true as const }),
    };
    if (event.type === "cutoff") Object.assign(this.state, { cutoffs: this.cutoffs + 1, lastCutoff: this.tick });
    this.events.push(event);
    this.story.onEvent(event, this.tick - this.lastTouch.any);
    this.labels.onEvent(event);
    this.shots.onEvent(event);
    this.director.onEvent(event);
    this.rounds.onEvent(event);
    this.newcomers.onEvent(event);
    for (const whatIf of this.#whatIfs) whatIf.onEvent(event);
    this.recorder.onEvent(event, this.language);
  }

  /** A real river's past and present are a record, so a flood comes only in its future. */
  startFlood(returnYears?: number): void {
    if (!this.landscape.ground) return;
    this.#goLive();
    for (const { floods } of this.landscapes) floods.start(returnYears);
  }

  /** Starts a real river again, at its last known course. */
  returnToToday(): void {
    if (!this.landscape.isRealRiver) return;
    if (this.landscape.run.realRun!.stage === "future") this.#startRiver();
    this.landscape.skipTo("present");
  }

  requestFlood(): void {
    for (const { floods } of this.landscapes) floods.request();
  }

  holdsTool(tool: Tool, side: Side): boolean {
    const { down, tapped } = this.fingers.state;
    return [...down, ...waitingTools(tapped, this.tick)].some((one) => one.tool === tool && one.side === side);
  }

  sideOfColour(colour: number): Side | undefined {
    return this.fingers.state.sidesOfColours[colour];
  }

  /** Works out the settings in force again, and acts on what has changed. */
  updateSettings(): void {
    const { landscape, settings: before } = this;
    const settings = (landscape.settings = this.fades.over(this.ownSettings));
    const languages = ({ story }: Settings): string => `${story.language} ${story.second_language}`;
    if (languages(settings) !== languages(before)) this.story.chooseLanguage(undefined, settings.story);
    if (hasTools(before) && !hasTools(settings)) landscape.structures.removeBuilt();
    const isNewLook = settings.show.preset !== before.show.preset;
    // A ramp is recorded only now and then, or the archive would have a record for every tick of it.
    if (isNewLook || !this.fades.isChangingSettings || this.tick % RAMP_RECORD_INTERVAL === 0)
      this.recorder.add({ kind: "look", settings: lookSettings(settings) });
    if (isNewLook) this.emit({ type: "look", name: settings.show.preset });
    if (landscape.needsNewRiver) this.#startRiver();
  }

  save(): Checkpoint {
    const parts = Object.fromEntries(PLAIN_PARTS.map((name) => [name, this[name].state]));
    const copies = structuredClone({ ...parts, show: this.state, lesson: this.lesson?.save() });
    return { version: 2, ...copies, landscape: this.landscape.save(), rounds: this.rounds.save() } as Checkpoint;
  }

  /** Call when a resumed show has been stopped for a time, in which the people at it may have changed things. */
  catchUp(stoppedMs: number, rocks: Position[]): void {
    this.fingers.clear();
    Object.assign(this.state, { rocks, deferredRocks: undefined });
    if (Math.abs(stoppedMs) < LONG_STOP_MS) return;
    this.#endLesson();
    if (this.director.state.isManual) this.#setManual(false);
    this.fades.setLevel("brightness", 1);
    this.state.paused = false;
    this.replay.stop();
  }

  get #whatIfs(): WhatIf[] {
    return [...this.rounds.open, this.lesson].flatMap((owner) => owner?.whatIf ?? []);
  }

  get #pastLines(): ChannelRecord[] {
    return this.history.linesBetween(-Infinity);
  }

  #restore(checkpoint: Checkpoint): void {
    this.landscape.restore(checkpoint.landscape, this.#pastLines);
    for (const name of PLAIN_PARTS) Object.assign(this[name], { state: checkpoint[name] });
    this.landscape.settings = this.fades.over(this.ownSettings);
    this.rounds.restore(checkpoint.rounds);
    this.recorder.showUndatedLand();
    this.lesson = checkpoint.lesson && new Lesson(this, this.scenes, checkpoint.lesson);
    // Tools may have been turned off since.
    if (!this.lesson && !hasTools(this.settings)) this.landscape.structures.removeBuilt();
  }

  #tick(clockTime: number): void {
    this.firstTime ??= clockTime;
    if (this.tick % TICKS_PER_SECOND === 0) this.director.choose(clockTime);
    this.director.step();
    this.shots.step();
    // A flood that nobody could see would be wasted.
    const { landscape, settings, story, replay, overrides } = this;
    const { run } = landscape;
    const schedulesFloods = overrides.schedulesFloods && !replay.running;
    const conditions = { ...overrides, schedulesFloods, rocks: this.rocks };
    for (const one of this.landscapes) Object.assign(one, { settings }).beginStep(conditions, clockTime);
    if (run.isSimulating) this.sparks.step();
    this.fingers.step();
    for (const one of this.landscapes) one.finishStep();
    for (const whatIf of this.#whatIfs) whatIf.afterStep();
    this.rounds.step();
    this.newcomers.step();
    this.recorder.endTick(landscape, clockTime);
    if (settings.show.calm || !run.model.hasLand) replay.stop();
    const wasReplaying = replay.running;
    if (replay.step(this.tick, this.history, !story.captionVisible && !landscape.isFlooding))
      this.emit({ type: "replay" });
    if (wasReplaying && !replay.running) this.emit({ type: "replay-over" });
    // The opening lines describe the simulation, so they wait for it.
    const sinuosity = run.isSimulating ? run.sinuosity : 0;
    const startedLine = story.step(
      settings.story,
      sinuosity,
      run.state.cutoffs,
      this.tick - this.lastTouch.any,
      mannerOf(this),
    );
    if (startedLine) this.emit({ type: "caption", id: startedLine, text: story.caption!.texts[0].text });
    this.labels.step();
    this.invitation.step();
    if (this.#hasShownTheFuture) this.#startRiver();
  }

  /** A real river goes back to its past after a century, unless anyone is using it, or restarts are off. */
  get #hasShownTheFuture(): boolean {
    const { landscape, settings, director, rounds, tick, lastTouch } = this;
    if (!landscape.isRealRiver || landscape.simulatedYears < YEARS_AHEAD || settings.show.loop_minutes === 0)
      return false;
    const isInUse = this.isInLesson || director.state.isManual || rounds.areShown || landscape.isFlooding;
    const isTimedByVenue = director.directs && !builtInProgrammeName(settings.show.programme);
    return !isInUse && tick - Math.max(lastTouch.any, lastTouch.held) >= VISIT_GAP && !isTimedByVenue;
  }

  #applyRiverCommand(command: Exclude<ActorCommand, LessonCommand>): void {
    const { landscape, state } = this;
    const { actor } = command;
    switch (command.type) {
      case "perturb":
      case "drag":
        // What was built during a look back would stand unseen in the present.
        if (this.paused && this.replay.running) return;
        if (!this.paused) this.#goLive();
        return this.fingers.apply(command);
      case "lift":
      case "tool":
        return this.fingers.apply(command);
      case "rocks":
        if (command.rocks.length > state.rocks.length) {
          this.#goLive();
          this.emit({ type: "rock", actor });
        }
        state.rocks = command.rocks;
        return;
      case "nudge":
        if (!landscape.run.isSimulating || !this.#allowsNudges) return;
        for (const one of this.landscapes) nudgeRiver(one, command);
        return this.emit({ type: "nudge", actor });
      case "new":
        return this.#startRiver(command.seed);
      case "today":
        return this.returnToToday();
      case "flood":
      case "flood-of":
        if (actor.id === PRESENTER_ACTOR.id) state.paused = false;
        return this.startFlood("years" in command ? command.years : undefined);
      case "gauge": {
        const { id, x, y } = command;
        state.gauges = state.gauges.filter((gauge) => String(gauge.id) !== String(id));
        if (x !== undefined && y !== undefined && state.gauges.length < MAX_GAUGES)
          state.gauges.push({
            id,
            endsWithLesson: actor.id === PRESENTER_ACTOR.id,
            ...fractionsOf(landscape.world.bounds, this.camera.placeAt({ x, y })),
          });
        return;
      }
      case "camera":
        if (actor.id === PROGRAMME_ACTOR.id) this.shots.stop();
        else this.director.yieldCamera();
        return this.cameraControl.goTo(command.pose, command.seconds);
      case "shot":
        if (actor.id !== PROGRAMME_ACTOR.id) this.director.yieldCamera();
        if (landscape.ground) this.shots.begin(command.subject, command.seconds);
        return;
      case "cue":
        return this.director.jumpTo(command.name);
      case "manual":
        return this.#setManual(command.on);
      case "say":
        return this.story.say(command.name, actor.id === PROGRAMME_ACTOR.id);
      case "cut": {
        const { x, y } = command;
        const { camera } = this;
        this.#goLive();
        const at = x === undefined || y === undefined ? undefined : camera.placeAt({ x, y });
        const isInView = (place: Point): boolean =>
          contains(landscape.world.bounds, ...place) && camera.shows(place, landscape.picture);
        for (const { river } of this.landscapes) cutLoop(river, at, isInView);
        return;
      }
      case "speed":
        return this.fades.setLevel("speed", command.factor, command.seconds);
      case "brightness":
      case "water":
        return this.fades.setLevel(command.type, command.level, command.seconds);
      case "hold-flood":
        return void (this.director.state.holdsFlood = command.on);
      case "quiet":
        return void (this.director.state.isQuiet = command.on);
      case "replay":
        return this.replay.request();
      case "pause":
        state.paused = command.paused;
        return;
      case "language":
        this.story.chooseLanguage(command.code, this.settings.story);
        return this.emit({ type: "language", actor });
    }
  }

  #applyLessonCommand(command: LessonCommand): void {
    if (command.type === "save-scene") return this.scenes.save(command.name);
    if (command.type === "delete-scene") return this.scenes.delete(command.name);
    if (command.type === "end-lesson") return this.#endLesson();
    const lesson = this.#startOrExtendLesson();
    lesson.apply(command);
    if (command.type === "scene") this.#openSceneIfFound(lesson);
    if (command.type === "scrub") {
      this.state.paused = true;
      this.replay.hold(this.tick, ticks(Math.round(command.seconds)), this.history);
    }
    if (command.type === "what-if" && lesson.state.comparison) {
      this.state.paused = false;
      this.replay.stop();
    }
  }

  #applySettings(settings: Settings): void {
    this.fades.follow(this.ownSettings, settings, this.settings);
    this.ownSettings = settings;
    this.director.choose(this.recorder.time);
    this.updateSettings();
  }

  #setManual(isManual: boolean): void {
    this.director.setManual(isManual);
    if (isManual) this.replay.stop();
  }

  get #allowsNudges(): boolean {
    const { settings, ownSettings, director, shots, overrides } = this;
    const isTurnedOff = ownSettings.idle.enabled && !settings.idle.enabled;
    // A real river's one future stays true to its fit, until someone plays with it.
    const isForecast = this.landscape.isRealRiver && this.landscape.run.realRun!.playedAt === undefined;
    return (
      !isTurnedOff &&
      !isForecast &&
      !director.state.isManual &&
      !shots.keepsPromise &&
      overrides.speed * settings.show.pace > 0
    );
  }

  #hides({ type }: EventBody): boolean {
    if (type === "caption") return !this.settings.show.captions || !this.overrides.showsCaptions;
    return this.replay.running && ["cutoff", "flood", "town"].includes(type);
  }

  /** A visitor always gets the live river. */
  #goLive(): void {
    this.replay.stop();
    for (const one of this.landscapes) one.skipTo("future");
  }

  #record(record: UndatedRecord): void {
    this.recorder.add(record);
    // A real river is drawn from its first course, and so is the river after one.
    if (record.kind === "river" && (record.realRiver || this.history.realRiver)) this.#recordScar();
  }

  #recordScar(): void {
    this.recorder.add(this.landscape.riverRecord("scar"));
  }

  #startRiver(seed = `${this.state.seed} ${this.tick}`): void {
    this.landscape.startRiver(seed, this.#pastLines);
    // The default story's first line says that the river is straight, so a real river skips it.
    this.story.restart(this.landscape.isRealRiver && !this.settings.story.file ? 1 : 0);
    this.#forgetRiver();
    if (this.tick > 0) this.emit({ type: "river" });
  }

  #forgetRiver(): void {
    for (const part of [this.fingers, this.labels, this.sparks]) part.clear();
    this.rounds.stopAll();
    this.lesson?.forgetRiver();
    this.replay.stop();
  }

  #startOrExtendLesson(): Lesson {
    if (!this.lesson) {
      this.director.onLesson();
      this.labels.clear();
      this.rounds.stopAll();
      this.state.poseBeforeLesson = this.cameraControl.state.to;
      this.lesson = new Lesson(this, this.scenes);
    }
    this.lesson.extend();
    return this.lesson;
  }

  /** A scene opens paused, so that the class can be asked what will happen. The tick, the story and the count of cutoffs carry on. */
  #openSceneIfFound(lesson: Lesson): void {
    const { landscape, state, tick } = this;
    const scene = lesson.takeScene();
    // The look may have become classic since the scene was asked for.
    if (!scene || !hasLand(this.settings)) return;
    const history: HistoryState = this.history;
    if (!state.beforeScenes) this.#historyBeforeScenes = structuredClone({ ...history });
    state.beforeScenes ??= { tick, landscape: landscape.save() };
    landscape.restore(scene.landscape, scene.records.filter(isLine));
    // A scene of another river stays until the next new one.
    landscape.run.state.realRiverId = realRiverId(this.settings);
    this.recorder.replaceHistory({ ...history, records: scene.records, realRiver: scene.realRiver }, scene.tick, tick);
    this.#forgetRiver();
    this.cameraControl.goTo(undefined);
    state.paused = true;
  }

  /** Puts back what was on the wall before its scenes. */
  #endLesson(): void {
    const { landscape, state, tick } = this;
    if (!this.lesson) return;
    this.lesson = undefined;
    state.gauges = state.gauges.filter(({ endsWithLesson }) => !endsWithLesson);
    state.paused = false;
    this.replay.stop();
    this.cameraControl.goTo(state.poseBeforeLesson);
    this.fades.setLevel("speed", 1);
    if (state.beforeScenes) {
      const history: HistoryState = this.#historyBeforeScenes ?? this.history;
      landscape.restore(state.beforeScenes.landscape);
      // The grid has counted those records already.
      this.recorder.replaceHistory(
        { ...history, occupancy: { ...history.occupancy, tick } },
        state.beforeScenes.tick,
        tick,
      );
      state.beforeScenes = this.#historyBeforeScenes = undefined;
      this.#forgetRiver();
      // The look or the real river may have been changed meanwhile.
      this.updateSettings();
    }
    if (!hasTools(this.settings)) landscape.structures.removeBuilt();
  }
}
