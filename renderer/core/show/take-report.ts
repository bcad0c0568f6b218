import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import { PRESENTER_ACTOR } from "../events/actor.ts";
import type { LessonStatus, NarrowestNeck, Report } from "../events/report.ts";
import type { Show } from "./show.ts";

function lessonStatus(show: Show): LessonStatus {
  const { tick, replay, history, lesson, overrides } = show;
  const { tool = "bend" } = show.fingers.state.chosenTools.find(({ actor }) => actor.id === PRESENTER_ACTOR.id) ?? {};
  return {
    active: lesson !== undefined,
    speed: show.fades.targets.speed,
    lockedSeconds: Math.ceil((lesson?.state.lockedSteps ?? 0) / TICKS_PER_SECOND),
    labels: {
      ...lesson?.labels?.found,
      ...((overrides.showsSpeed ?? show.settings.look.speed) && { speed: true }),
      ...(lesson?.state.showsSection && { section: true }),
    },
    scrubSeconds: Math.round((tick - (replay.state.shownTick ?? tick)) / TICKS_PER_SECOND),
    historySeconds: Math.floor((tick - history.earliestTick(tick)) / TICKS_PER_SECOND),
    savedScenes: show.scenes.names,
    preparingScene: lesson?.state.wantedScene !== undefined,
    hasTool: tool !== "bend",
    canCompare: lesson?.canCompare ?? show.landscape.structures.earthworks.all.length > 0,
    canUndo: Boolean(lesson?.state.built.length),
    comparison: lesson?.comparison,
    section: lesson?.section,
  };
}

/** Each event is in one report only. */
export function takeReport(show: Show): Report {
  const { tick, paused, cutoffs, landscape } = show;
  const { run, riverStartTick, years } = landscape;
  const { shownTick } = show.replay.state;
  return {
    tick,
    riverStartTick,
    awaitingFirstCutoff: run.awaitingFirstCutoff,
    paused,
    replaying: show.replay.running,
    flooding: landscape.isFlooding,
    gauges: show.state.gauges.map(({ id }) => id),
    camera: show.cameraControl.status,
    programme: show.director.status,
    isDirected: show.director.directs,
    look: show.settings.show.preset,
    floodLevel:
      (shownTick === undefined ? landscape.floods.flood : show.history.waterAround(shownTick)?.[0])?.level ?? 0,
    sinuosity: run.sinuosity,
    cutoffs,
    years,
    events: show.events.splice(0),
    lesson: lessonStatus(show),
  };
}

/** The neck or the chute in view that is nearest to a cutoff. A replay shows none. */
export function narrowestNeck({ river: { glow, channel, chutes }, landscape, camera, replay }: Show): NarrowestNeck {
  const [first, last] = landscape.world.visibleRange(channel);
  let at = channel.point((first + last) >> 1);
  let closeness = 0;
  for (let i = first; i <= last; i++)
    if (glow[i] > closeness && camera.shows(channel.point(i))) [at, closeness] = [channel.point(i), glow[i]];
  for (const { points, opened } of chutes) {
    const middle = points[points.length >> 1];
    if (opened > closeness && camera.shows(middle)) [at, closeness] = [middle, opened];
  }
  return { ...camera.positionOf(at), closeness: replay.running ? 0 : closeness };
}
