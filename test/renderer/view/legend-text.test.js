import { expect, test } from "vitest";
import { DEFAULT_STORY, languagesOf } from "../../../config/story.ts";
import { legendTextIn } from "../../../renderer/view/overlays/legend-text.ts";

const TIME = new Date(2027, 2, 21, 14, 30, 5).getTime();

test.each([
  ["en", "Courses of the river, 21 March 2027", "Present", "italic"],
  ["en-us", "Courses of the river, March 21, 2027", "Present", "italic"],
  ["fr", "Cours de la rivière, 21 mars 2027", "Actuel", "italic"],
  ["ja", "川の流路　2027年3月21日", "現在", "normal"],
  ["pt-br", "21 de março de 2027", "agora", "italic"],
  ["qqq", "21 March 2027", "now", "normal"],
])("the legend in %s", (code, title, present, slant) => {
  const text = legendTextIn(code);
  expect([text.title(TIME), text.second(TIME)]).toEqual([`\u2068${title}\u2069`, "14:30:05"]);
  expect(text).toMatchObject({ present, slant });
});

test.each(languagesOf(DEFAULT_STORY))("the story's language %s has a title beside its date", (code) => {
  expect(legendTextIn(code).title(TIME)).toMatch(/^\D{4,}\d/);
});

test("an Arabic date that starts with a digit is set in its own direction", () => {
  expect(legendTextIn("ar").minute(TIME)).toMatch(/^\u206821 مارس.*14:30\u2069$/);
});
