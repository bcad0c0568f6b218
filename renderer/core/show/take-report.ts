import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import { PRESENTER_ACTOR } from "../events/actor.ts";
import type { LessonStatus, NarrowestNeck, Report } from "../events/report.ts";
import { comparisonCentre } from "../lesson/what-if.ts";
import type { Show } from "./show.ts";

function lessonStatus(show: Show): LessonStatus {
  const { tick, replay, history, lesson, overrides } = show;
  const { tool = "bend" } = show.fingers.state.chosenTools.find(({ actor }) => actor.id === PRESENTER_ACTOR.id) ?? {};
  return {
    active: lesson !== undefined,
    speed: overrides.speed,
    lockedSeconds: Math.ceil((lesson?.state.lockedSteps ?? 0) / TICKS_PER_SECOND),
    labels: { ...lesson?.labels?.found, ...((overrides.showsSpeed ?? show.settings.look.speed) && { speed: true }) },
    scrubSeconds: Math.round((tick - (replay.state.shownTick ?? tick)) / TICKS_PER_SECOND),
    historySeconds: Math.floor((tick - history.earliestTick(tick)) / TICKS_PER_SECOND),
    savedScenes: show.scenes.names,
    preparingScene: lesson?.state.wantedScene !== undefined,
    hasTool: tool !== "bend",
    canCompare: comparisonCentre(show.landscape) !== undefined,
    comparison: lesson?.whatIf?.comparison,
  };
}

/** Each event is in one report only. */
export function takeReport(show: Show): Report {
  const { tick, paused, cutoffs, landscape } = show;
  const { run, riverStartTick, years } = landscape;
  return {
    tick,
    riverStartTick,
    awaitingFirstCutoff: run.awaitingFirstCutoff,
    paused,
    replaying: show.replay.running,
    flooding: landscape.isFlooding,
    gauges: show.state.gauges.map(({ id }) => id),
    camera: show.cameraControl.status,
    sinuosity: run.sinuosity,
    cutoffs,
    years,
    events: show.events.splice(0),
    lesson: lessonStatus(show),
  };
}

export function narrowestNeck({ river: { glow, channel }, landscape, camera }: Show): NarrowestNeck {
  const [first, last] = landscape.world.visibleRange(channel);
  let brightest = (first + last) >> 1;
  let closeness = 0;
  for (let i = first; i <= last; i++)
    if (glow[i] > closeness && camera.shows(channel.point(i))) [brightest, closeness] = [i, glow[i]];
  return { ...camera.positionOf(channel.point(brightest)), closeness };
}
