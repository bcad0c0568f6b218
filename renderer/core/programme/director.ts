import { DEFAULTS, type Settings, settingValue } from "#config/settings.ts";
import { type Cue, CUE_EVENTS, type CueEvent, isSameName, type Programme, programmeSchema } from "#config/programme.ts";
import { z } from "zod";
import { BUILT_IN, checkedValue, lengthOfProgramme, programmeDue, readCueLine } from "./cues.ts";
import type { ActorCommand, Command } from "../commands/commands.ts";
import { PROGRAMME_ACTOR } from "../events/actor.ts";
import { Random } from "../basics/random.ts";
import { NEVER, ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { Fades, LEVELS } from "./fades.ts";
import type { EventBody } from "../events/events.ts";
import type { ProgrammeStatus } from "../events/report.ts";
import { CameraControl } from "../picture/camera-control.ts";
import { Shots } from "./shots.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { count, lastTick, listOf, pointSchema, randomStateSchema } from "../basics/state-schemas.ts";
import { SUBJECTS } from "../commands/direction-commands.ts";

/** The programme goes on this long after a visitor's last touch, and this long after a controller has taken the camera. */
const VISITOR_WAIT = ticks(30);
const CONTROLLER_WAIT = ticks(120);
/** The camera makes room once no finger has been down for this long. */
const ROOM_DELAY = ticks(1.2);
/** In seconds: how quickly a visitor gets back a bright, full river. */
const WAKING_SECONDS = 0.5;

export const directorSchema = z.object({
  random: randomStateSchema.optional(),
  /** The programme that is playing, as a hash of all that it says. Empty if there is none. */
  playing: z.string().default(""),
  /** Its own clock, in ticks. */
  time: count,
  /** By the index of each cue that has run in this pass: when it last did. */
  ran: z.record(z.string(), z.number()).default({}),
  /** The index of the latest cue with a name. */
  chapter: z.number().default(-1),
  /** Those since the last tick. */
  events: listOf(z.enum(CUE_EVENTS)),
  /** Until this tick, the programme waits for a visitor or a controller. */
  waitsUntil: lastTick,
  /** What to put back once it has waited. */
  interrupted: z
    .object({
      levels: z.record(z.enum(LEVELS), z.number()),
      subject: z.enum(SUBJECTS).optional(),
      wasQuiet: z.boolean(),
    })
    .optional(),
  /** Where a visitor last touched, until the camera has made room there. */
  touchedAt: pointSchema.optional(),
  isManual: z.boolean().default(false),
  isQuiet: z.boolean().default(false),
  holdsFlood: z.boolean().default(false),
});

export interface DirectedShow extends ShowContext {
  /** Without the programme's changes. */
  readonly ownSettings: Settings;
  readonly fades: Fades;
  readonly shots: Shots;
  readonly cameraControl: Pick<CameraControl, "goTo">;
  readonly hasToldOpening: boolean;
  readonly isInLesson: boolean;
  /** Carries out a cue's command. */
  apply(command: ActorCommand): void;
  /** Call after `fades` has been changed. */
  updateSettings(): void;
}

/** Some built-in lines speak of what a venue may have turned off. */
const NEEDS: Record<string, (own: Settings) => boolean> = {
  ...Object.fromEntries(
    ["dawn", "lidar", "survey"].map((line) => [line, ({ show }: Settings): boolean => !show.preset_is_chosen]),
  ),
  ...Object.fromEntries(
    ["stillness", "flood", "after"].map((line) => [line, ({ river }: Settings): boolean => river.flood_minutes > 0]),
  ),
};

const hashes = new WeakMap<Programme, string>();

function hashOf(programme: Programme | undefined): string {
  if (!programme) return "";
  if (!hashes.has(programme))
    hashes.set(programme, String(new Random(JSON.stringify(programmeSchema.parse(programme)), "id").between(0, 1)));
  return hashes.get(programme)!;
}

/** Plays the programme: runs each cue when it is due, and waits while someone else has the show. */
export class Director {
  state = directorSchema.parse({});
  #programme: Programme | undefined;

  constructor(private readonly show: DirectedShow) {}

  /** Whether it decides when there are replays and new rivers, in place of the idle policy. */
  get directs(): boolean {
    return this.state.isManual || this.#programme?.new_river === true;
  }

  get status(): ProgrammeStatus {
    const { state, show } = this;
    const cues = this.#programme?.cue ?? [];
    const next = cues.findIndex(({ name }, i) => name !== undefined && i > state.chapter && this.#isTimed(cues[i]));
    const due = next < 0 || cues[next].on ? undefined : this.#dueTime(cues[next]);
    return {
      name: this.#programme?.name ?? "",
      state: state.isManual ? "manual" : show.isInLesson || state.interrupted ? "waiting" : "playing",
      playing: cues[state.chapter]?.name ?? "",
      next: cues[next]?.name ?? "",
      next_in_seconds: due === undefined ? null : Math.max(0, Math.ceil((due - state.time) / TICKS_PER_SECOND)),
      cues: cues.flatMap(({ name }) => name ?? []),
    };
  }

  /** Call whenever the settings or the time of day may have changed. */
  choose(clockTime: number): void {
    this.#programme = programmeDue(this.show.ownSettings, clockTime);
    const playing = hashOf(this.#programme);
    if (playing === this.state.playing) return;
    if (this.state.playing) this.#undo();
    Object.assign(this.state, { playing, interrupted: undefined, waitsUntil: NEVER });
    this.#rewind();
  }

  setManual(isManual: boolean): void {
    if (isManual) this.#interrupt();
    Object.assign(this.state, { isManual, waitsUntil: NEVER });
  }

  /** A controller, or the staff, have taken the camera. */
  yieldCamera(): void {
    this.#interrupt();
    this.show.shots.stop();
    Object.assign(this.state, { waitsUntil: this.show.tick + CONTROLLER_WAIT, touchedAt: undefined });
  }

  /** A lesson needs the whole river, in the venue's own look. */
  onLesson(): void {
    if (!this.#programme || this.state.isManual) return;
    this.#interrupt();
    this.#undo();
  }

  onEvent(event: EventBody): void {
    const { state, show } = this;
    const note = (name: CueEvent): void => {
      if (this.#programme && !state.events.includes(name)) state.events.push(name);
    };
    if (event.type === "cutoff" && show.camera.shows(event.at)) note("cutoff");
    if (event.type === "flood") note(event.phase === "over" ? "flood-over" : "flood");
    if (event.type === "replay-over") note("replay-over");
    if (event.type === "river") note("river");
    if (event.type === "real-river" && event.stage !== "history") note(event.stage);
    if (event.type === "river" && this.#programme?.new_river) this.#rewind();
    if (event.type !== "touch" && event.type !== "rock") return;
    if (event.actor.id === PROGRAMME_ACTOR.id || state.isManual || !this.#programme) return;
    note("touch");
    const hadCamera = show.shots.state.subject !== undefined || state.touchedAt !== undefined;
    this.#interrupt();
    state.waitsUntil = Math.max(state.waitsUntil, show.tick + VISITOR_WAIT);
    if (hadCamera) state.touchedAt = event.type === "touch" ? event.at : show.camera.target;
  }

  /** Runs a cue now. If it has a time, the programme goes on from there. */
  jumpTo(name: string): void {
    const { state } = this;
    const cues = this.#programme?.cue ?? [];
    const index = cues.findIndex((cue) => isSameName(cue.name, name));
    if (index < 0) return;
    if (this.#isTimed(cues[index])) {
      if (!cues[index].after && cues[index].at !== undefined) state.time = this.#dueTime(cues[index])!;
      state.ran = Object.fromEntries(Object.entries(state.ran).filter(([other]) => Number(other) < index));
      Object.assign(state, { interrupted: undefined, waitsUntil: NEVER });
    }
    this.#run(index);
  }

  /** Advances one tick of the river. */
  step(): void {
    const { state, show } = this;
    const programme = this.#programme;
    const events = state.events.splice(0);
    if (!programme || state.isManual || show.isInLesson) return;
    const untouchedFor = show.tick - show.lastTouch.held;
    if (state.touchedAt && untouchedFor >= ROOM_DELAY) {
      show.shots.makeRoomAt(state.touchedAt);
      state.touchedAt = undefined;
    }
    const waits =
      state.interrupted &&
      (show.tick < state.waitsUntil ||
        (state.waitsUntil > NEVER && untouchedFor < VISITOR_WAIT && show.lastTouch.any > NEVER));
    if (state.interrupted && !waits) this.#resume();
    for (const [i, cue] of programme.cue.entries())
      if (waits ? cue.on === "touch" && events.includes("touch") : this.#isDue(i, events)) this.#run(i);
    if (waits || ++state.time < ticks(lengthOfProgramme(programme, show.ownSettings))) return;
    if (programme.new_river) show.apply({ type: "new", actor: PROGRAMME_ACTOR });
    else this.#rewind();
  }

  #rewind(): void {
    const { state, show } = this;
    Object.assign(state, { time: 0, ran: {}, chapter: -1, holdsFlood: false, interrupted: undefined });
    if (!this.#programme?.new_river) return;
    // Each river's pass starts afresh, and makes its own choices.
    state.random = show.shots.state.random = undefined;
    show.shots.stop();
    show.fades.state.cued = {};
    show.updateSettings();
  }

  /** Takes back all that the programme has changed. */
  #undo(): void {
    const { state, show } = this;
    Object.assign(state, { isQuiet: false, holdsFlood: false, touchedAt: undefined });
    show.shots.stop();
    show.cameraControl.goTo(undefined);
    for (const level of LEVELS) show.fades.setLevel(level, 1);
    show.fades.state.cued = {};
    show.updateSettings();
  }

  /** Whoever comes gets a bright, full river at its usual pace. */
  #interrupt(): void {
    const { state, show } = this;
    if (state.interrupted || !this.#programme) return;
    state.interrupted = { levels: show.fades.targets, subject: show.shots.state.subject, wasQuiet: state.isQuiet };
    Object.assign(state, { isQuiet: false, holdsFlood: false });
    show.shots.stop();
    for (const level of LEVELS) show.fades.setLevel(level, 1, WAKING_SECONDS);
    delete show.fades.state.cued["sound.volume"];
    show.updateSettings();
  }

  /** The chapter that was interrupted starts again, but the opening goes on. */
  #resume(): void {
    const { state, show } = this;
    const { levels, subject, wasQuiet } = state.interrupted!;
    const { chapter, ran } = state;
    Object.assign(state, { interrupted: undefined, waitsUntil: NEVER, isQuiet: wasQuiet });
    const replays = chapter > 0 && chapter in ran;
    if (replays) {
      state.time = ran[chapter];
      state.ran = Object.fromEntries(Object.entries(ran).filter(([other]) => Number(other) < chapter));
    }
    // A chapter that dims the show does that by itself.
    show.fades.setLevel("speed", levels.speed || 1, 5);
    show.shots.begin(subject ?? "whole");
    if (replays) this.#run(chapter, true);
  }

  #isTimed({ at, after, every }: Cue): boolean {
    return [at, after, every].some((key) => key !== undefined);
  }

  /** On the programme's clock. Undefined while it follows a cue that has not run. */
  #dueTime({ at = 0, after }: Cue): number | undefined {
    const programme = this.#programme!;
    if (at < 0) return ticks(lengthOfProgramme(programme, this.show.ownSettings) + at);
    const start = after ? this.state.ran[programme.cue.findIndex(({ name }) => isSameName(name, after))] : 0;
    return start === undefined ? undefined : start + ticks(at);
  }

  #isDue(index: number, events: CueEvent[]): boolean {
    const { state, show } = this;
    const cue = this.#programme!.cue[index];
    const { on, wait = Infinity, every } = cue;
    if (!this.#isTimed(cue)) return on !== undefined && events.includes(on);
    // A later chapter ends all that follows an earlier one.
    if (cue.after && index < state.chapter) return false;
    if (index in state.ran) return every !== undefined && state.time >= state.ran[index] + ticks(every);
    const due = index < state.chapter && cue.name ? undefined : this.#dueTime(cue);
    if (due === undefined || state.time < due) return false;
    const hasHappened =
      on === "opening"
        ? show.hasToldOpening
        : on === "subject"
          ? show.shots.state.hasArrived
          : !on || events.includes(on);
    return hasHappened || state.time >= due + ticks(wait);
  }

  /** `isResuming` turns its cuts into moves, since someone has just been watching this view. */
  #run(index: number, isResuming = false): void {
    const { state, show } = this;
    const cue = this.#programme!.cue[index];
    const random = state.random ? Random.restore(state.random) : new Random(show.landscape.run.state.seed, "programme");
    const lines = [...cue.one_of.slice(Math.floor(random.between(0, cue.one_of.length))).slice(0, 1), ...cue.do];
    state.random = random.save();
    state.ran[index] = state.time;
    if (cue.name && this.#isTimed(cue)) state.chapter = index;
    if (cue.name) show.emit({ type: "cue", name: cue.name });
    for (const command of lines.flatMap((line) => readCueLine(line) ?? [])) {
      const seconds = command.seconds ?? cue.over;
      if (this.#isVenuesChoice(command)) continue;
      if (command.type === "set") this.#set(command, seconds);
      else
        show.apply({
          ...command,
          seconds: isResuming && command.type === "shot" ? seconds || undefined : seconds,
          actor: PROGRAMME_ACTOR,
        } as ActorCommand);
    }
  }

  #set(command: Command & { type: "set" }, seconds: number | undefined): void {
    const { show } = this;
    const { name } = command;
    if (name === "show.preset" && seconds) show.fades.cue("show.fade_seconds", seconds, seconds);
    else if (name === "show.preset") delete show.fades.state.cued["show.fade_seconds"];
    show.fades.cue(name, settingValue(show.settings, name), checkedValue(command), seconds);
    show.updateSettings();
  }

  /** A built-in programme leaves alone whatever the venue has set. */
  #isVenuesChoice(command: Command): boolean {
    const own = this.show.ownSettings;
    if (!BUILT_IN.includes(this.#programme!)) return false;
    if (command.type === "replay") return own.show.replay_minutes === 0;
    if (command.type === "flood-of") return own.river.flood_minutes === 0;
    if (command.type === "say") return command.name in NEEDS && !NEEDS[command.name](own);
    if (command.type !== "set") return false;
    return command.name === "show.preset"
      ? own.show.preset_is_chosen
      : settingValue(own, command.name) !== settingValue(DEFAULTS, command.name);
  }
}
