// Scripted visitors. Each scenario plays on one seed's grown river, through the same touch filter as a finger on the
// glass, and returns what it measured. Lengths are in widths, which here are world units.
import { withValidSettings } from "#config/edit-settings.ts";
import { defaultsFor } from "#config/setups.ts";
import { stemOf } from "#config/story.ts";
import { Random } from "#core/basics/random.ts";
import { distance, pointBetween } from "#core/geometry/geometry.ts";
import { fractionsOf } from "#core/geometry/world.ts";
import { TouchFilter } from "#core/input/touch-filter.ts";
import { distanceToRiver, nearestOnRiver, onLand } from "#core/models/near-river.ts";
import { findShortCuts } from "#core/river/short-cuts.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { trayButtons } from "#core/visitors/trays.ts";
import { FINGER } from "./actors.js";

export class Visit {
  events = [];

  constructor(seed, { setup = "gallery", seconds = 50, changes = {} } = {}) {
    const settings = withValidSettings(
      defaultsFor(setup),
      Object.entries({ "show.seed": seed, "show.programme": "none", ...changes }),
    );
    this.simulation = new InProcessShow(settings);
    this.show = this.simulation.show;
    this.surface = new TouchFilter(FINGER, this.simulation.router.submit);
    this.random = new Random(seed, "visitors");
    this.wait(seconds);
  }

  wait(seconds, onTick) {
    for (let tick = 1; tick <= Math.round(60 * seconds); tick++) {
      onTick?.(tick / (60 * seconds));
      this.events.push(...this.simulation.step().events);
    }
  }

  touch(id, at) {
    this.surface.touch(
      id,
      { ...fractionsOf(this.show.landscape.world.bounds, at), strength: 1 },
      (1000 * this.show.tick) / 60,
    );
  }

  lift(id) {
    this.surface.lift(id, (1000 * this.show.tick) / 60);
  }

  tap(id, at) {
    this.touch(id, at);
    this.wait(0.1);
    this.lift(id);
  }

  /** The finger stays down afterwards. */
  drag(id, from, to, seconds) {
    this.touch(id, from);
    this.wait(seconds, (done) => this.touch(id, pointBetween(from, to, done)));
  }

  chooseTool(id, name) {
    this.simulation.router.submit({ type: "tool", name }, this.surface.actorOf(id));
  }

  button(item, side = 0) {
    return trayButtons(this.show.landscape).find((button) => button.item === item && button.side === side).at;
  }

  since(tick, type) {
    return this.events.filter((event) => event.tick >= tick && event.type === type);
  }

  away(at) {
    return distanceToRiver(this.show.river, at);
  }

  /** A point of the river, and a place so far straight out from it that no other part of the river is nearer to. */
  openBank(reach) {
    for (let attempt = 1; ; attempt++) {
      const { channel } = this.show.river;
      const index = Math.floor(this.random.between(0, channel.count));
      const [from, normal, side] = [channel.point(index), channel.normal(index), this.random.chance(0.5) ? 1 : -1];
      const to = from.map((value, axis) => value + side * reach * normal[axis]);
      if (Math.abs(to[0]) < 40 && Math.abs(to[1]) < 22 && this.away(to) > reach - 0.2) return [from, to];
      if (attempt % 200 === 0) this.wait(1);
    }
  }

  /** Waits for a loop whose narrowest crossing is between two sizes, and returns that crossing's two ends. */
  neck(least, most, minShortening = 5) {
    for (; ; this.wait(0.5)) {
      const { channel } = this.show.river;
      const gap = ({ ends }) => channel.distance(...ends);
      const cuts = findShortCuts(channel, 1, [0, 0], { radius: 40, maxGap: most, minShortening });
      const found = cuts.find(
        (cut) =>
          Math.abs(cut.middle[1]) < 22 &&
          this.away(cut.middle) > 0.45 * least &&
          cuts.every((other) => distance(other.middle, cut.middle) > 9 || gap(other) >= least),
      );
      if (found) return found.ends.map((index) => channel.point(index));
    }
  }
}

/** The radius of the river's tightest turn within some distance of a place. */
function tightestRadius({ channel }, at, within) {
  const radii = channel.points(3, channel.count - 3).map((point, k) => {
    const [[ax, ay], [bx, by]] = [channel.normal(k + 1), channel.normal(k + 5)];
    return distance(point, at) < within
      ? (4 * channel.spacing) / Math.abs(Math.atan2(ax * by - ay * bx, ax * bx + ay * by))
      : Infinity;
  });
  return Math.min(...radii);
}

/** A pull of 8 widths in 1 s, which is then held. */
export function pull(seed) {
  const visit = new Visit(seed);
  const [from, to] = visit.openBank(8);
  visit.drag(1, from, to, 1);
  visit.wait(0.5);
  const result = { gap: visit.away(to), radius: tightestRadius(visit.show.river, to, 4), gapWhileHeld: 0 };
  visit.wait(3, () => (result.gapWhileHeld = Math.max(result.gapWhileHeld, visit.away(to))));
  return result;
}

/** A stroke of half a second over a neck 3 to 4 widths wide: from water to water, or along the land between. */
export function cutNeck(seed, direction) {
  const visit = new Visit(seed);
  const [a, b] = visit.neck(3, 4);
  const middle = pointBetween(a, b, 0.5);
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const half = direction === "across" ? [dx, dy] : [-dy, dx];
  const start = visit.show.tick;
  visit.drag(1, [middle[0] - half[0], middle[1] - half[1]], [middle[0] + half[0], middle[1] + half[1]], 0.5);
  visit.lift(1);
  visit.wait(20);
  const cutoff = visit.since(start, "cutoff").find(({ visitor, at }) => visitor && distance(at, middle) < 5);
  const label = visit.since(cutoff?.tick, "label").find(({ id }) => id === "your-lake");
  return {
    secondsToCut: cutoff ? (cutoff.tick - start) / 60 : Infinity,
    secondsToName: label ? (label.tick - cutoff.tick) / 60 : Infinity,
    staleLines: visit.since(cutoff?.tick, "caption").filter(({ id }) => id === "yours").length,
  };
}

/** Twenty fingers scribble for 20 s. The river is measured 30 s after they lift. */
export function wildFingers(seed) {
  const visit = new Visit(seed);
  const anywhere = () => [visit.random.between(-49, 49), visit.random.between(-27, 27)];
  let places = Array.from({ length: 20 }, anywhere);
  for (let stroke = 0; stroke < 20; stroke++) {
    const [from, to] = [places, places.map(anywhere)];
    visit.wait(1, (done) => from.forEach((at, id) => visit.touch(id, pointBetween(at, to[id], done))));
    for (let id = 0; id < 20; id++) if (stroke === 19 || visit.random.chance(0.5)) visit.lift(id);
    places = to;
  }
  const visitorCutoffs = visit.since(0, "cutoff").filter(({ visitor }) => visitor).length;
  const unnamed = visitorCutoffs - visit.since(0, "label").filter(({ id }) => id === "your-lake").length;
  visit.wait(30);
  const { river, world, sinuosity } = visit.show.landscape.run;
  const points = river.channel.points(...world.visibleRange(river.channel));
  const outside = points.filter(([, y]) => Math.abs(y) > world.bounds[3]).length / points.length;
  return { sinuosity, outside, radius: tightestRadius(river, [0, 0], 45), visitorCutoffs, unnamed };
}

/** Forty taps in 40 s, anywhere. Returns how many colours show, and the largest share of the marked river that one has. */
export function groupTaps(seed) {
  const visit = new Visit(seed);
  for (let id = 0; id < 40; id++) {
    visit.tap(id, [visit.random.between(-48, 48), visit.random.between(-20, 20)]);
    visit.wait(0.9);
  }
  const { mark, tag, count } = visit.show.river.channel;
  const colours = [...tag.subarray(0, count)].filter((_, i) => mark[i] >= 0.2);
  const counts = [...Map.groupBy(colours, (colour) => colour).values()].map(({ length }) => length);
  return { colours: counts.length, largestShare: Math.max(...counts) / colours.length };
}

/** After a tap: the most seconds untouched with no invitation in view, and how long until the idea has been read. */
export function standBy(seed) {
  const visit = new Visit(seed, { setup: "table", seconds: 20 + (Number(seed) % 16) * 7 });
  visit.tap(1, [0, 10]);
  const start = visit.show.tick;
  let uninvited = 0;
  let idea = Infinity;
  visit.wait(100, () => {
    const seconds = (visit.show.tick - start) / 60;
    const [invitation, caption] = [visit.show.invitation.shape, visit.show.story.caption];
    if (!(invitation?.opacity > 0.9 && Math.abs(invitation.at[0]) < 46 && Math.abs(invitation.at[1]) < 24))
      uninvited = seconds;
    const { age, duration } = visit.show.story.state.showing ?? {};
    const isRead = stemOf(caption?.name ?? "") === "idea" && age === duration - 61 && seconds * 60 >= age;
    if (isRead) idea = Math.min(idea, seconds);
  });
  return { uninvited, idea };
}

const NO_FLOODS = { "river.flood_minutes": 0 };

/** A place 3 to 4 widths from the bank that the river, left alone, reaches in 15 s or soon after. */
function threatenedPlace(visit, seed) {
  const later = new Visit(seed, { setup: "table", seconds: 60, changes: NO_FLOODS });
  const isThreatened = (at) => Math.abs(at[0]) < 40 && Math.abs(at[1]) < 19 && Math.abs(visit.away(at) - 3.5) < 0.5;
  while (!later.show.river.centerline.some(isThreatened)) later.wait(1);
  const places = later.show.river.centerline.filter(isThreatened);
  const at = places[places.length >> 1];
  return { at, bank: nearestOnRiver(visit.show.river, at) };
}

/** The river years until the river takes a town in its way, up to the 90 s that are watched. */
export function townLife(seed, { stone }) {
  const visit = new Visit(seed, { setup: "table", seconds: 45, changes: NO_FLOODS });
  visit.show.landscape.structures.clear();
  const { at, bank } = threatenedPlace(visit, seed);
  visit.drag(1, visit.button("town"), at, 0.5);
  visit.lift(1);
  const town = visit.show.landscape.structures.towns.all.find(({ colour }) => colour !== undefined);
  if (stone) {
    visit.drag(2, visit.button("stone"), onLand(visit.show.river, pointBetween(bank, at, 0.4), 1.3), 0.3);
    visit.lift(2);
  }
  for (let second = 0; second < 90 && town.state !== "lost"; second++) visit.wait(1);
  return { years: town.years, state: town.state };
}
