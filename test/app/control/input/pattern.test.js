import fc from "fast-check";
import { expect, test } from "vitest";
import { matcher } from "#app/control/input/osc/pattern.ts";

test.each([
  ["/bend/*", "/bend/new", true],
  ["/*", "/bend/new", false],
  ["/bend/{perturb,new}", "/bend/new", true],
  ["/bend/[x-z]", "/bend/y", true],
  ["/bend/[!x]", "/bend/x", false],
  ["/bend/[a-]", "/bend/-", true],
  ["/bend?x", "/bend/x", false],
  ["//pace", "/bend/set/show/pace", true],
  ["/new", "/bend/new", false],
  [`/${"*".repeat(200)}z`, `/${"a".repeat(40)}`, false],
])("%s against %s is %s", (pattern, address, matches) => {
  expect(matcher(pattern)(address)).toBe(matches);
});

test("an unclosed bracket is refused", () => {
  expect(() => matcher("/bend/[")).toThrow(/never closed/);
});

test("it agrees with a regular expression made of the same pieces", () => {
  const PIECES = {
    a: "a",
    b: "b",
    "/a": "/a",
    "*": "[^/]*",
    "?": "[^/]",
    "[!a]": "[^a/]",
    "[a-b]": "[ab]",
    "{ab,b,}": "(ab|b|)",
  };
  const property = fc.property(
    fc.array(fc.constantFrom(...Object.keys(PIECES)), { maxLength: 5 }),
    fc.stringMatching(/^[ab/]{0,5}$/),
    (pieces, address) => {
      expect(matcher(pieces.join(""))(address)).toBe(
        new RegExp(`^${pieces.map((run) => PIECES[run]).join("")}$`).test(address),
      );
    },
  );
  fc.assert(property, { seed: 4, numRuns: 5000 });
});
