import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { EventBody } from "../events/events.ts";
import { paceOf } from "../landscape/river-run.ts";
import type { Show } from "../show/show.ts";
import { narrowestNeck } from "../show/take-report.ts";
import { measureCourse } from "./course.ts";
import type { SoundFrame } from "./sound-frame.ts";
import { TimeLapseFrames } from "./time-lapse-frames.ts";

/** Measuring the river costs as much as a step of it, and twenty times a second is enough. */
const REPORTS_PER_FRAME = 3;

/** What the programme has made of the venue's levels. */
function gainsOf({ settings, ownSettings }: Show): SoundFrame["gains"] {
  const gain = (name: keyof NonNullable<SoundFrame["gains"]>): number =>
    ownSettings.sound[name] > 0 ? settings.sound[name] / ownSettings.sound[name] : 1;
  return { volume: gain("volume"), water: gain("water"), events: gain("events"), music: gain("music") };
}

function liveFrame(show: Show, events: EventBody[]): SoundFrame {
  const { tick, paused, river, landscape, settings, camera } = show;
  return {
    tick,
    paused,
    look: settings.show.preset,
    // Each thing is heard where it is seen.
    events: events.map((event) => ("at" in event ? { ...event, at: camera.project(event.at) } : event)),
    picture: camera.frame,
    course: measureCourse(river.channel, landscape.world, camera),
    pace: paceOf(settings.show) * show.overrides.speed * show.fades.level("water"),
    gains: gainsOf(show),
    flood: landscape.floods.flood?.level ?? 0,
    neck: narrowestNeck(show),
    grips: show.fingers.state.down.flatMap(({ grip }) => (grip ? camera.positionOf(grip.at) : [])),
    rocks: show.state.rocks,
  };
}

/** Makes the frames of a running show's sound. It reads the show without changing it. */
export class ShowFrames {
  #reports = 0;
  #replay: { frames: TimeLapseFrames; heardTick: number } | undefined;

  /** Call with the events of each report. Returns a frame if one is due, which it always is after an event. */
  next(show: Show, events: EventBody[]): SoundFrame | undefined {
    if (this.#reports++ % REPORTS_PER_FRAME !== 0 && events.length === 0) return undefined;
    const { shownTick } = show.replay.state;
    const { history } = show;
    const scar = shownTick === undefined ? undefined : history.scarAt(shownTick);
    if (shownTick === undefined || !scar) {
      this.#replay = undefined;
      return liveFrame(show, events);
    }
    // The sound must match the picture, and a replay hides the live river.
    const replay = (this.#replay ??= { frames: new TimeLapseFrames(), heardTick: shownTick });
    const records = history.between(replay.heardTick, shownTick);
    replay.heardTick = shownTick;
    const seconds = show.tick / TICKS_PER_SECOND;
    const flood = history.waterAround(shownTick)?.[0].level;
    const frame = replay.frames.next(show.settings.show.preset, seconds, scar, records, flood, show.camera.pose);
    return { ...frame, paused: show.paused, gains: gainsOf(show) };
  }
}
