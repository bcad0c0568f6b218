import { NO_MAP } from "#config/river-map.ts";
import { Meander } from "#core/river/meander.ts";

export const WIDTH = 100;

const newRiver = (width) =>
  Meander.line({ from: [0, 0], to: [210 * width, 280 * width], width, seed: 3, memoryLength: 2 * width });

/** One made river at two dates, in metres east and north. It is 100 m wide, and flows north-east. */
export const [EARLIER_LINE, LINE] = (() => {
  const river = newRiver(WIDTH);
  return [240, 20].map((steps) => {
    river.step(steps);
    return river.centerline.filter((_, i) => i % 2 === 0);
  });
})();

/** Lays metres on the Earth, starting at a longitude and latitude. */
export function inDegrees(line, [longitude, latitude] = [-1.6, 52.1]) {
  const metresEast = 111_195 * Math.cos((latitude * Math.PI) / 180);
  return line.map(([x, y]) => [longitude + x / metresEast, latitude + y / 111_195].map((value) => +value.toFixed(7)));
}

/** The same river in widths east and south, at two dates with at least one cutoff in its middle between them. */
export function coursesAroundCutoff() {
  const river = newRiver(1);
  river.step(255);
  let cutInMiddle = false;
  river.onCutoff = ({ at, length }) => (cutInMiddle ||= length > 15 && Math.hypot(at[0] - 105, at[1] - 140) < 35);
  const recent = [];
  while (!cutInMiddle || recent.length < 8) {
    recent.push(river.centerline);
    river.step();
  }
  return [recent.at(-8), river.centerline];
}

/** The settings that reading a river's file would give. */
export function realRiverSettings(course, map = {}) {
  return {
    "river.centerline": "river.csv",
    "river.course": course,
    "river.map": { ...NO_MAP, name: "Testwater", widthMetres: 100, ...map },
  };
}
