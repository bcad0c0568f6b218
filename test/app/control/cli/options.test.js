import { resolve } from "node:path";
import { expect, test } from "vitest";
import { optionsAsArguments } from "#app/control/cli/options.ts";

test("a show that starts at login gets every option, and finds its files from any folder", () => {
  const unchanged = ["show.pace=2", "river.picture=", 'river.places=[{"name":"Mill","x":1,"y":2}]'];
  const set = ["river.centerline=tay.kml", 'Venue.Logo="our logo.png"', ...unchanged];
  const options = { dataDir: "data", config: "mine.toml", setup: "table", preset: "survey", seed: "a b", set };
  expect(optionsAsArguments(options)).toEqual([
    `--data-dir=${resolve("data")}`,
    `--config=${resolve("mine.toml")}`,
    "--setup=table",
    "--preset=survey",
    "--seed=a b",
    `--set=river.centerline=${resolve("tay.kml")}`,
    `--set=Venue.Logo=${resolve("our logo.png")}`,
    ...unchanged.map((assignment) => `--set=${assignment}`),
  ]);
});
