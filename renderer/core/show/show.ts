import { LOOKS } from "../../../config/looks.ts";
import type { Settings } from "../../../config/settings.ts";
import type { ShowCommand } from "../commands/commands.ts";
import type { EventBody, ShowEvent } from "../events/events.ts";
import type { Report } from "../events/report.ts";
import type { HistoryState } from "../history/recent-history.ts";
import { Recorder } from "../history/recorder.ts";
import { Replay } from "../history/replay.ts";
import type { SavedScene } from "../lesson/scene.ts";
import { lookSettings } from "../picture/look.ts";
import { colourOfMark, isStaffMark } from "../basics/marks.ts";
import { VISIBLE_MARK } from "../geometry/ribbon.ts";
import type { RealRiverRun } from "../real-river/real-river-run.ts";
import { realRiverId, type Stage } from "../real-river/real-river.ts";
import type { Cutoff } from "../river/cutoffs.ts";
import { contains, type Rectangle } from "../geometry/geometry.ts";
import type { Meander } from "../river/meander.ts";
import { Challenges } from "../story/challenges.ts";
import { Invitation } from "../story/invitation.ts";
import { Labels } from "../story/labels.ts";
import { Story } from "../story/story.ts";
import { Structures } from "../landscape/structures.ts";
import { Fingers } from "../visitors/fingers.ts";
import { nudgeRiver } from "../visitors/gestures.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { hasTools, innerEdge, type TrayButton, trayButtons } from "../visitors/trays.ts";
import { fractionsOf, pointAt, type Position, visibleBounds, type World } from "../geometry/world.ts";
import { type Checkpoint, CHECKPOINT_VERSION, type ResumeState } from "./checkpoint.ts";
import { Run } from "../landscape/run.ts";

/** The whole simulation: the river, what visitors do, the story and the history. It depends only on its settings and on its commands. */
export class Show implements ShowContext {
  tick: number;
  yearsInTick = 0;
  paused = false;
  /** A presenter's multiple of the pace. */
  speed = 1;
  /** False during a lesson, when floods come only if they are called. */
  schedulesFloods = true;
  /** Cutoffs inside the world, over all its rivers. */
  cutoffs = 0;
  rocks: Position[] = [];
  readonly story = new Story();
  readonly recorder: Recorder;
  readonly replay = new Replay();
  readonly structures: Structures;
  readonly fingers: Fingers;
  readonly challenges: Challenges;
  readonly labels = new Labels(this);
  readonly invitation = new Invitation(this);

  /** Fixed when the show starts. Later changes to `show.seed` wait for the next start. */
  readonly #seed: string;
  readonly #firstTick: number;
  #run!: Run;
  /** The stage of the real river that was last announced. Undefined until its run has taken a step. */
  #announcedStage: Stage | undefined;
  #unreportedEvents: ShowEvent[] = [];
  /** What was on the wall before a lesson's first scene. */
  #beforeScenes: { tick: number; checkpoint: Checkpoint; history: HistoryState } | undefined;

  constructor(
    public settings: Settings,
    /** The next river takes this shape, if `show.aspect` is "auto". */
    public screenAspect = 16 / 9,
    from?: ResumeState,
  ) {
    this.#seed = settings.show.seed;
    this.tick = from?.tick ?? 0;
    this.#firstTick = this.tick;
    this.recorder = new Recorder(from?.history, from?.time);
    this.recorder.setLook(lookSettings(settings));
    this.structures = new Structures(this, this.#seed);
    this.challenges = new Challenges(this, this.structures.towns);
    this.fingers = new Fingers(this, this.structures, {
      recordScar: (): void => this.recorder.add(this.#run.riverRecord("scar")),
      pressFlood: (button): void =>
        this.floodButtonReady
          ? this.#run.floods.start()
          : this.emit({ type: "hint", name: "flood-wait", at: innerEdge(button) }),
    });
    if (from?.checkpoint) this.#resume(from.checkpoint);
    else this.#startRiver(this.#seed);
  }

  get river(): Meander {
    return this.#run.river;
  }

  get world(): World {
    return this.#run.world;
  }

  get riverStartTick(): number {
    return this.#run.startTick;
  }

  get sinuosity(): number {
    return this.#run.sinuosity;
  }

  get years(): number {
    return this.#run.years;
  }

  get realRun(): RealRiverRun | undefined {
    return this.#run.realRun;
  }

  get isRealRiver(): boolean {
    return this.realRun !== undefined;
  }

  get language(): string {
    return this.story.state.chosen ?? this.settings.story.language;
  }

  get picture(): Rectangle {
    const { bounds } = this.world;
    const [, , halfWidth, halfHeight] = visibleBounds(bounds, this.screenAspect);
    const [right, bottom] = [Math.min(halfWidth, bounds[2]), Math.min(halfHeight, bounds[3])];
    return [-right, -bottom, right, bottom];
  }

  get trays(): TrayButton[] {
    return trayButtons(this.settings, this.picture);
  }

  get floodButtonReady(): boolean {
    return this.#run.floods.buttonReady;
  }

  apply(command: ShowCommand): void {
    switch (command.type) {
      case "perturb":
      case "drag":
        if (!this.paused) this.#goLive();
        return this.fingers.apply(command);
      case "lift":
      case "tool":
        return this.fingers.apply(command);
      case "rocks":
        if (command.rocks.length > this.rocks.length) {
          this.#goLive();
          this.emit({ type: "rock", actor: command.actor });
        }
        this.rocks = command.rocks;
        return;
      case "nudge":
        if (!this.#run.isSimulating) return;
        nudgeRiver(this.river, this.world, command);
        return this.emit({ type: "nudge", actor: command.actor });
      case "new":
        return this.#replaceRiver(command.seed);
      case "flood":
        return this.#run.floods.start();
      case "replay":
        return this.replay.request();
      case "pause":
        this.paused = command.paused;
        return;
      case "language":
        this.story.chooseLanguage(command.code, this.settings.story);
        return this.emit({ type: "language", actor: command.actor });
      case "settings":
        return this.#applySettings(command.settings);
    }
  }

  /** Advances one tick. `clockTime`, in milliseconds since 1970, dates the records and has no effect on the river. */
  step(clockTime = 0): void {
    if (this.paused) return;
    this.tick++;
    const yearsBefore = this.years;
    this.realRun?.step(this.river);
    this.#announceRealRiver(clockTime);
    this.#stepRiver();
    this.yearsInTick = this.years - yearsBefore;
    this.fingers.step();
    if (this.#run.isSimulating) this.structures.step();
    this.challenges.step();
    this.recorder.endTick(this.tick, clockTime, this.river.travel / this.river.width, (onWholeSecond) => {
      const structures = onWholeSecond && this.structures.shapes;
      return { ...this.#run.riverRecord("scar"), ...(structures && { structures }) };
    });

    const { preset, calm } = this.settings.show;
    if (calm || !LOOKS[preset].floodplain) this.replay.stop();
    if (this.replay.step(this.tick, this.recorder.history, !this.story.captionVisible)) this.emit({ type: "replay" });
    // The opening lines describe the simulation, so they wait for it.
    const sinuosity = this.#run.isSimulating ? this.sinuosity : 0;
    const startedLine = this.story.step(this.settings.story, sinuosity, this.#run.cutoffs);
    if (startedLine) this.emit({ type: "caption", id: startedLine, text: this.story.caption!.texts[0].text });
    this.labels.step();
    this.invitation.step(this.tick - Math.max(this.fingers.lastUsedTick, this.#firstTick));
  }

  emit(body: EventBody): void {
    const event = { ...body, tick: this.tick };
    this.#unreportedEvents.push(event);
    for (const reader of [this.story, this.labels, this.challenges]) reader.onEvent(event);
    this.recorder.onEvent(event, this.language);
  }

  /** Each event is in one report only. */
  takeReport(): Report {
    const { tick, riverStartTick, paused, sinuosity, cutoffs, years } = this;
    return {
      tick,
      riverStartTick,
      awaitingFirstCutoff: this.#run.awaitingFirstCutoff,
      paused,
      replaying: this.replay.running,
      flooding: this.#run.floods.underWay,
      sinuosity,
      cutoffs,
      years,
      events: this.#unreportedEvents.splice(0),
    };
  }

  save(): Checkpoint {
    return {
      version: CHECKPOINT_VERSION,
      seed: this.#seed,
      cutoffs: this.cutoffs,
      ...this.#run.save(),
      story: this.story.save(),
      structures: this.structures.save(),
    };
  }

  /** A lesson does not outlast a restart, so during one this has the river from before its scenes. */
  checkpointToResume(): Checkpoint {
    const before = this.#beforeScenes;
    return before ? { ...before.checkpoint, cutoffs: this.cutoffs, leftAt: before.tick } : this.save();
  }

  /** As `loadScene`, but `closeScenes` will put back what is on the wall now. */
  openScene(scene: SavedScene): void {
    const history: HistoryState = this.recorder.history;
    this.#beforeScenes ??= { tick: this.tick, checkpoint: this.save(), history: structuredClone({ ...history }) };
    this.loadScene(scene);
  }

  closeScenes(): void {
    if (!this.#beforeScenes) return;
    const { tick, checkpoint, history } = this.#beforeScenes;
    this.#beforeScenes = undefined;
    this.#restoreRiver(checkpoint);
    this.recorder.resumeHistory(history, tick, this.tick);
    for (const part of [this.fingers, this.labels]) part.clear();
    // The look or the real river may have been changed meanwhile.
    this.#applySettings(this.settings);
  }

  toScene(): SavedScene {
    const { records, realRiver } = this.recorder.history;
    return { tick: this.tick, checkpoint: this.save(), records: [...records], realRiver };
  }

  /** Puts back the scene's river and land. The tick, the story and the count of cutoffs carry on. */
  loadScene(scene: SavedScene): void {
    this.#restoreRiver(scene.checkpoint);
    // A scene of another river stays until the next new one.
    this.#run.realRiverId = realRiverId(this.settings);
    this.recorder.replaceHistory(scene, this.tick);
    this.replay.stop();
    for (const part of [this.fingers, this.labels]) part.clear();
  }

  /** A visitor always gets the live river. */
  #goLive(): void {
    this.replay.stop();
    this.realRun?.skipToFuture(this.river);
  }

  /** Records where a real river starts or ends, and emits an event for each stage of its run. */
  #announceRealRiver(clockTime: number): void {
    const { realRun, recorder } = this;
    const isFirstStep = this.#run.age === 1;
    if (!isFirstStep && realRun?.stage === this.#announcedStage) return;
    const realRiver = realRun?.describe(clockTime);
    if (isFirstStep && (realRiver || recorder.history.realRiver))
      recorder.add({ ...this.#run.riverRecord("scar"), start: { realRiver } });
    this.#announcedStage = realRun?.stage;
    if (realRun && realRiver)
      this.emit({
        type: "real-river",
        stage: realRun.stage,
        name: realRiver.name,
        year: Math.floor(realRiver.firstYear + this.years),
      });
  }

  #stepRiver(): void {
    const { world, settings, structures } = this;
    const phase = this.#run.stepFloods(settings.river.flood_minutes, this.schedulesFloods);
    if (phase) this.emit({ type: "flood", phase });
    if (phase === "crest") structures.levees.onFloodCrest();
    const radius = settings.tuio.rock_radius;
    const rocks = this.rocks.map(({ x, y }) => ({ at: pointAt(world.bounds, x, y), radius }));
    this.#run.stepRiver(this.speed, [...rocks, ...structures.levees.rocks]);
  }

  #applySettings(settings: Settings): void {
    const languages = ({ story }: Settings): string => `${story.language} ${story.second_language}`;
    if (languages(settings) !== languages(this.settings)) this.story.chooseLanguage(undefined, settings.story);
    if (hasTools(this.settings) && !hasTools(settings)) this.structures.removeBuilt();
    this.settings = settings;
    this.recorder.setLook(lookSettings(settings));
    const lawChanged = LOOKS[settings.show.preset].law !== this.#run.law;
    if (lawChanged || realRiverId(settings) !== this.#run.realRiverId) this.#replaceRiver();
  }

  #resume(checkpoint: Checkpoint): void {
    this.#restoreRiver(checkpoint);
    if (checkpoint.leftAt !== undefined)
      this.recorder.resumeHistory(this.recorder.history, checkpoint.leftAt, this.tick);
    this.story.state = checkpoint.story;
    this.cutoffs = checkpoint.cutoffs;
    // Tools may have been turned off since, and a lesson does not outlast a restart.
    if (!hasTools(this.settings)) this.structures.removeBuilt();
    if (this.#seed === checkpoint.seed) this.#applySettings(this.settings);
    else this.#replaceRiver(this.#seed);
  }

  #setRun(run: Run): void {
    const previous: Run | undefined = this.#run;
    if (previous?.floods.underWay && previous.model.hasFloods) this.emit({ type: "flood", phase: "over" });
    this.#run = run;
    run.river.onCutoff = (cutoff): void => this.#onCutoff(cutoff);
  }

  #restoreRiver(checkpoint: Checkpoint): void {
    this.#setRun(Run.restore(this, checkpoint));
    if (checkpoint.structures) this.structures.restore(checkpoint.structures);
    this.#announcedStage = this.realRun?.stage;
  }

  #startRiver(seed: string): void {
    this.#setRun(Run.start(this, this.screenAspect, seed));
    const { realRun } = this;
    // The default story's first line says that the river is straight, so a real river skips it.
    this.story.restart(realRun && !this.settings.story.file ? 1 : 0);
    for (const part of [this.structures, this.fingers, this.labels]) part.clear();
    if (realRun) this.structures.towns.placeReal(realRun.places.filter(({ kind }) => kind === "town"));
  }

  /** The floodplain stays, and the old river is left on it as one long lake. */
  #replaceRiver(seed = `${this.#seed} ${this.tick}`): void {
    if (this.#run.age > 0) this.recorder.add(this.#run.riverRecord("lake"));
    this.#startRiver(seed);
    this.replay.stop();
  }

  #onCutoff(cutoff: Cutoff): void {
    const { at, points, length, mark, markColour } = cutoff;
    const { bounds } = this.world;
    const lake = this.#run.lakeRecord(cutoff);
    if (lake) this.recorder.add(lake);
    if (this.#run.isSimulating) this.structures.towns.onCutoff(points);
    if (!contains(bounds, ...at)) return;
    this.cutoffs++;
    this.#run.cutoffs++;
    const visitor = mark >= VISIBLE_MARK && !isStaffMark(markColour);
    this.emit({
      type: "cutoff",
      ...fractionsOf(bounds, at),
      at,
      loop: points,
      length: length / this.river.width,
      visitor,
      colour: colourOfMark(markColour),
    });
  }
}
