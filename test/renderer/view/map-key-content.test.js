import { expect, test } from "vitest";
import { lookFromSettings } from "#core/picture/look.ts";
import { mapKeyFromSettings } from "#core/picture/map-key.ts";
import {
  fanKey,
  floodLabels,
  legendGroups,
  realRiverNote,
  scaleBar,
  yearLabel,
} from "../../../renderer/view/overlays/map-key-content.ts";
import { settingsWith } from "#support/settings.js";

const keyFor = (changes) => mapKeyFromSettings(settingsWith(changes));

test("the year count and the scale bar are off in night unless asked for, and never on in classic", () => {
  const shown = (changes) => [keyFor(changes).years, keyFor(changes).scaleBar];
  expect(shown({})).toEqual([false, false]);
  expect(shown({ "look.years": "on" })).toEqual([true, false]);
  expect(shown({ "show.preset": "aerial", "look.years": "off" })).toEqual([false, true]);
  expect(shown({ "show.preset": "classic", "look.years": "on", "look.scale_bar": "on" })).toEqual([false, false]);
});

test("years and distances are written in the story's language", () => {
  expect(yearLabel(12_347, keyFor({}))).toBe("After 12,340 years");
  expect(yearLabel(12_347, keyFor({ "story.language": "de" }))).toBe("Nach 12.340 Jahren");
  expect(scaleBar(1, keyFor({}).riverWidthMetres, "en")).toEqual({ length: 8, label: "2 km" });
  expect(scaleBar(0.5, keyFor({ "river.width_m": 30 }).riverWidthMetres, "en")).toEqual({
    length: 500 / 60,
    label: "500 m",
  });
});

test.each(["night", "lidar", "aerial"])("the legend of %s explains each colour on the land and the water", (name) => {
  const settings = settingsWith({ "show.preset": name, "look.legend": "on" });
  const look = lookFromSettings(settings);
  const explained = legendGroups(look, [], mapKeyFromSettings(settings)).flatMap((group) =>
    group.map(({ colour }) => colour),
  );
  const unexplained = Object.keys(look.palette).filter((role) => !explained.includes(look.palette[role]));
  // These are shades of the water, the text itself, and the fields that only farmland has.
  expect(["current", "spark", "text", "crop", "soil"]).toEqual(expect.arrayContaining(unexplained));
});

test("a flood is counted in days and hours until it is over, and on a real river is said to be no flood map", () => {
  const flood = { returnYears: 100, hours: 28, level: 1, faded: 0 };
  expect(floodLabels(flood, keyFor({}))).toEqual(["A 100-year flood", "1 day 3 hours"]);
  expect(floodLabels({ ...flood, faded: 0.1 }, keyFor({}))).toBeUndefined();
  expect(realRiverNote({}, { flood, mapKey: keyFor({}) })[0].label).toMatch(/not a flood map/);
});

test("the fans are named by their years, or by how far ahead they are if the river has no date", () => {
  const river = { firstYear: 1986, lastYear: 2003, fans: [10, 100].map((years) => ({ years })) };
  const labelsOf = (realRiver) => fanKey(realRiver, { years: 60, mapKey: keyFor({}) }).map(({ label }) => label);
  expect(labelsOf(river)).toEqual(["Where it will probably lie:", "2013", "2103"]);
  expect(labelsOf({ ...river, isUndated: true }).slice(1)).toEqual(["10 years on", "100 years on"]);
});
