import { expect, test } from "vitest";
import { LruMap } from "#core/basics/lru-map.ts";

test("a full map drops the key that was set longest ago", () => {
  const map = new LruMap(3);
  for (const key of "abcaad") map.set(key, 0);
  expect([...map.keys()]).toEqual(["c", "a", "d"]);
});
