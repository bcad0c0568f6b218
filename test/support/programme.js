import { poseOf } from "#core/geometry/camera-move.ts";
import { pointAt } from "#core/geometry/world.ts";
import { COMFORT, motionBetween } from "#core/programme/comfort.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { settingsWith } from "./settings.js";

/** A caption at the top or the bottom reaches this share of the way in. */
const CAPTION_DEPTH = 0.2;

function showsRiver({ river: { channel }, camera }) {
  for (let i = 0; i < channel.count; i++) if (camera.shows(channel.point(i))) return true;
  return false;
}

/** Plays the default film once, untouched, and measures it. `discomfort` is its fastest motion, as a share of the limit. */
export function watchFilm(seed, aspect) {
  const player = new InProcessShow(settingsWith({ "show.seed": seed, "show.programme": "film" }), aspect);
  const { show } = player;
  const seen = { events: [], keptPromise: false, secondsWithoutRiver: 0, discomfort: 0, secondsCovered: 0, hand: [] };
  let neck;
  for (let tick = 0; tick < 36_000; tick++) {
    const { foreseen } = show.shots.state;
    const { events } = player.step();
    const { camera, shots, landscape, river, story } = show;
    seen.events.push(...events);
    if (foreseen && shots.state.hasArrived) {
      neck = events.find(({ type }) => type === "cutoff")?.at;
      seen.keptPromise = neck !== undefined && camera.shows(neck, landscape.picture, 3);
    }
    const { move } = show.cameraControl;
    if (move.age > 0 && move.age < move.length) {
      const before = poseOf({ ...move, age: move.age - 1 });
      const motion = motionBetween(before, poseOf(move), landscape.world.bounds, river.width);
      for (const [kind, limit] of Object.entries(COMFORT))
        seen.discomfort = Math.max(seen.discomfort, (60 * motion[kind]) / limit);
    }
    if (tick % 6 !== 0) continue;
    if (!showsRiver(show)) seen.secondsWithoutRiver += 0.1;
    if (show.invitation.shape?.opacity > 0) seen.hand.push(show.director.status.playing);
    if (!story.captionVisible || !shots.state.hasArrived || shots.state.subject === "whole") continue;
    const subject =
      shots.state.subject === "neck" && neck ? neck : pointAt(landscape.world.bounds, move.to.x, move.to.y);
    const { y } = camera.positionOf(subject);
    const isNear = ["neck", "bend", "lake", "town"].includes(shots.state.subject);
    if (isNear && { top: y < CAPTION_DEPTH, centre: true, bottom: y > 1 - CAPTION_DEPTH }[story.caption.place])
      seen.secondsCovered += 0.1;
  }
  return seen;
}
