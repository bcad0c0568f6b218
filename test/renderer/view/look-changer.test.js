import { expect, test, vi } from "vitest";
import { LookChanger } from "../../../renderer/view/look-changer.ts";

const snapshotIn = (name, tick) => ({ tick, look: { name }, mapKey: { of: name } });

function changerWith(compiled) {
  const onChanging = vi.fn();
  return { changer: new LookChanger({ prepareLook: (name) => compiled.includes(name) }, onChanging), onChanging };
}

test("the river moves on in its previous look until the new one has compiled", () => {
  const compiled = [];
  const { changer, onChanging } = changerWith(compiled);
  expect(changer.drawable(snapshotIn("night", 1), 0)).toBeUndefined();
  compiled.push("night");
  expect(changer.drawable(snapshotIn("night", 2), 0)).toEqual(snapshotIn("night", 2));
  expect(changer.drawable(snapshotIn("lidar", 3), 0)).toEqual(snapshotIn("night", 3));
  compiled.push("lidar");
  for (const tick of [4, 5]) expect(changer.drawable(snapshotIn("lidar", tick), 0)).toEqual(snapshotIn("lidar", tick));
  expect(onChanging).toHaveBeenCalledTimes(4);
});

test("a look that has not compiled in five minutes is an error, and no longer puts off the view's deadline", () => {
  const { changer, onChanging } = changerWith(["night"]);
  changer.drawable(snapshotIn("night", 1), 0);
  for (const nowMs of [1e6, 1e6 + 299_000]) changer.drawable(snapshotIn("lidar", 2), nowMs);
  expect(() => changer.drawable(snapshotIn("lidar", 3), 1e6 + 301_000)).toThrow("never compiled");
  expect(onChanging).toHaveBeenCalledTimes(3);
});
