// Scores a forecast against what a river really did. Lengths are in widths.
import { clamp } from "#core/geometry/geometry.ts";
import { fitBanks, ratesOf } from "#core/real-river/bank-fit.ts";
import { forecastFans, runAhead } from "#core/real-river/forecast.ts";
import { Channel } from "#core/river/channel.ts";
import { mean } from "./shapes.js";

const MAX_DISTANCE = 2;
const TRIMMED = 0.03;
const trimmed = (line) => line.slice(TRIMMED * line.length, -TRIMMED * line.length);

/** From the points of one line to another line. */
function meanDistance(from, to) {
  const cells = Map.groupBy(to.keys(), (i) => to[i].map((value) => Math.floor(value / MAX_DISTANCE)).join());
  const distanceTo = ([x, y]) => {
    let least = MAX_DISTANCE;
    for (let cell = 0; cell < 9; cell++) {
      const key = `${Math.floor(x / MAX_DISTANCE) + (cell % 3) - 1},${Math.floor(y / MAX_DISTANCE) + Math.floor(cell / 3) - 1}`;
      for (const i of cells.get(key) ?? []) {
        const [[ax, ay], [bx, by]] = [to[i], to[i + 1] ?? to[i - 1]];
        const along = clamp(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2), 0, 1);
        least = Math.min(least, Math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay)));
      }
    }
    return least;
  };
  return mean(trimmed(from).map(distanceTo));
}

/** By the even-odd rule, so a hole is outside. */
export function isInFan({ areas }, [x, y]) {
  let crossings = 0;
  for (const ring of areas.flat())
    for (let i = 1; i < ring.length; i++) {
      const [[ax, ay], [bx, by]] = [ring[i - 1], ring[i]];
      if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) crossings++;
    }
  return crossings % 2 === 1;
}

/** It is fitted only on the courses before `from`, and scored at the true count of years. */
export function hindcast(courses, from, to) {
  const [start, later] = [from, to].map((wanted) => courses.find(({ year }) => year === wanted));
  const fit = fitBanks(
    start,
    courses.filter(({ year }) => year < from),
  );
  const run = { course: start.course, fit };
  const [[guess], [fan]] = [runAhead(run, [to - from]), forecastFans(run, [to - from])];
  // The tracings do not all cover the same reach.
  const channel = Channel.from(later.course);
  const real = later.course.slice(channel.closestTo(...start.course[0]), channel.closestTo(...start.course.at(-1)));
  return {
    rate: ratesOf(run).cautious,
    skill: 1 - meanDistance(real, guess) / meanDistance(real, start.course),
    held: mean(trimmed(real).map((point) => Number(isInFan(fan, point)))),
  };
}
