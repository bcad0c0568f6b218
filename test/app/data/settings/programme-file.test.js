import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readProgrammes } from "#app/data/settings/programme-file.ts";
import { CHILDREN_STORY, DEFAULT_STORY } from "#config/story.ts";
import { BUILT_IN } from "#core/programme/cues.ts";
import { ROOT, scratchFolder } from "#support/folders.js";

const EXAMPLE = /```toml\n([^`]+)```/.exec(readFileSync(join(ROOT, "docs/programmes.md"), "utf8"))[1];

function read(content, lines = DEFAULT_STORY) {
  const file = join(scratchFolder(), "evening.toml");
  writeFileSync(file, content);
  const errors = [];
  return { programmes: readProgrammes(file, lines, (error) => errors.push(error.replace(file, ""))), errors };
}

test.each([[DEFAULT_STORY], [CHILDREN_STORY]])(
  "a copy of the built-in programmes is read as they are (%#)",
  (lines) => {
    expect(read(readFileSync(join(ROOT, "config/programmes.toml")), lines)).toEqual({
      programmes: BUILT_IN,
      errors: [],
    });
  },
);

test.each([
  ["Windows line ends and a byte order mark", `\uFEFF${EXAMPLE.replaceAll("\n", "\r\n")}`],
  ["the American spelling, and capitals", EXAMPLE.replaceAll("[[programme", "[[Program").replaceAll("\nat", "\nAt")],
  [
    "times spelt in other ways",
    EXAMPLE.replace('"3:00"', '"0:03:00"').replace('"2:00"', '"120 s"').replace("18:00-23:00", "6pm-11pm"),
  ],
])("the manual's example gives the same with %s", (_, content) => {
  expect(read(content)).toEqual({ programmes: read(EXAMPLE).programmes, errors: [] });
  expect(read(content).programmes.map(({ cue }) => cue.length)).toEqual([4, 1]);
});

test.each([
  ["/bend/say oxbow", "/bend/say oxbo", /^:\d+: the story has no line called "oxbo"/],
  ["/bend/shot town", "/bend/shoot town", /not one of the show's addresses/],
  ['after = "dusk"', 'after = "dawn"', /^:11: no cue above this one is called "dawn"/],
  ["over =", "ovre =", /^:11: this must be a table with the keys .*, not one with "ovre"/],
  ["look/sun 21", "look/sun 25", /look\.sun.*24/],
  ['at = "3:00"', 'at = "soon"', /a time such as "1:30"/],
  ["/bend/say oxbow", "/bend/set/osc/port 1", /osc/],
])("%s as %s is an error that says why", (right, wrong, message) => {
  expect(read(EXAMPLE.replace(right, wrong)).errors).toEqual([expect.stringMatching(message)]);
});
