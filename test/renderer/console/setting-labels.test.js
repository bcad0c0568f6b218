import { expect, test } from "vitest";
import * as z from "zod";
import { isOnConsole, SETTINGS } from "#config/settings.ts";
import { LABELLED_NAMES, labelOf, withTitles } from "../../../renderer/console/setting-labels.ts";

const OFFERED = [...SETTINGS.keys()].filter(isOnConsole);

test("every setting on the console has a title and a group, and no label is left over", () => {
  expect(OFFERED.filter((name) => labelOf(name).group === "other")).toEqual([]);
  expect(LABELLED_NAMES.filter((name) => !OFFERED.includes(name))).toEqual([]);
});

test("each choice has a name, each slider is within its range, and no hint speaks of keys", () => {
  for (const name of OFFERED.filter((offered) => labelOf(offered).group !== "special")) {
    const schema = z.toJSONSchema(SETTINGS.get(name), { unrepresentable: "any" });
    const { choices = {}, slider = [], hint = schema.description } = labelOf(name);
    expect({
      name,
      unnamed: (schema.enum ?? []).filter((value) => !(value in choices)),
      outside: slider.slice(0, 2).filter((end) => end < schema.minimum || end > schema.maximum),
      keys: hint.match(/\b[a-z]+[./][a-z_]{3,}/g),
    }).toEqual({ name, unnamed: [], outside: [], keys: null });
  }
});

test("a message gets titles for settings, and keeps the names of files", () => {
  expect(withTitles("show.pace must be small. See settings.toml.")).toBe("Pace must be small. See settings.toml.");
});
