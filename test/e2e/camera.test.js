import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Camera } from "#core/geometry/camera.ts";
import { World } from "#core/geometry/world.ts";
import { cli, launchSmall } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { openStudio } from "#support/browser.js";
import { scratchFolder } from "#support/folders.js";
import { median } from "#support/measures.js";
import { message } from "#support/osc.js";
import { luminance, pale, Picture } from "#support/pixels.js";
import { mean, trace } from "#support/shapes.js";

const WORLD = new World(16 / 9).bounds;
const SIZE = { width: 480, height: 270 };
const LOW = { x: 0.45, y: 0.5, widths: 30, tilt: 68, heading: 70 };
const TO_HORIZON = { ...LOW, tilt: 82, heading: 90 };

let browser;
beforeAll(async () => {
  browser = await openStudio();
  await browser.page.evaluate(() => {
    const simulation = studio.begin({ "show.tools": true, "show.replay_minutes": 0, "river.flood_minutes": 0 });
    for (let i = 0; i < 100 * 60; i++) simulation.step();
    window.past = simulation.show.history;
    window.snapshotOf = (look, pose, sun = 12) => ({
      ...studio.takeSnapshot(simulation.show),
      look: studio.plainLook(look, { "look.sun": sun }),
      ...(pose && { cameraMove: { from: pose, to: pose, age: 0, length: 0 } }),
    });
  });
});
afterAll(() => browser.close());

const picture = (png) => new Picture(Buffer.from(png, "base64"));
const still = async (scene, options = SIZE) =>
  picture(
    await browser.page.evaluate(
      ([args, rest]) => studio.paint(snapshotOf(...args), { ...rest, history: past }),
      [scene, options],
    ),
  );
const pixelOf = (pose, place) =>
  new Camera(pose, WORLD, 1).project(place).map((value, axis) => (value - WORLD[axis]) * (SIZE.width / 100));
const lightIn = (shot, box) => mean(shot.where(() => true, box).map(([x, y]) => luminance(shot.at(x, y))));

test.each([0, 45, 68])("at a tilt of %i the shaders draw the river where the camera says it is", async (tilt) => {
  const pose = { ...LOW, tilt };
  const shot = await still(["night", pose]);
  const line = await browser.page.evaluate(() => [...snapshotOf("night").river]);
  const inView = trace(line.length / 8 - 1, (t) =>
    pixelOf(pose, line.slice(8 * Math.round(t * (line.length / 8 - 1)))),
  ).filter(([x, y]) => x > 0 && x < SIZE.width && y > SIZE.height / 3 && y < SIZE.height);
  expect(inView.length).toBeGreaterThan(30);
  expect(inView.filter((pixel) => luminance(shot.at(...pixel)) > 0.2).length / inView.length).toBeGreaterThan(0.95);
});

test.each([
  ["aerial", { ...LOW, widths: 10 }, 17.5],
  ["aerial", TO_HORIZON, 6],
  ["aerial", { ...LOW, tilt: 0 }, 18],
  ["night", LOW, 12],
  ["survey", { ...LOW, tilt: 0 }, 12],
])("four parts of a picture match one render of it: %s %o", async (...scene) => {
  const whole = await still(scene, { width: 480, height: 272, bounds: [-50, -85 / 3, 50, 85 / 3] });
  for (const [column, row] of [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ]) {
    const bounds = [50 * column - 50, ((row - 1) * 85) / 3, 50 * column, (row * 85) / 3];
    const part = await still(scene, { width: 240, height: 136, bounds, pictureBounds: [-50, -85 / 3, 50, 85 / 3] });
    const error = ([x, y]) => Math.abs(part.at(x, y)[1] - whole.at(x + 240 * column, y + 136 * row)[1]);
    expect(mean(part.where(() => true).map(error))).toBeLessThan(1);
    expect(mean(part.where((_, x, y) => x === 239 * (1 - column) || y === 135 * (1 - row)).map(error))).toBeLessThan(
      1.5,
    );
  }
});

test("a move never jumps, and a display that shows half of it ends on the very still", async () => {
  const { steps, png } = await browser.page.evaluate((to) => {
    const start = snapshotOf("aerial", undefined, 17);
    const draw = studio.openScreen(240, 270, [0, -28.125, 50, 28.125], start.world);
    const copy = new OffscreenCanvas(240, 270).getContext("2d", { willReadFrequently: true });
    const changes = [];
    let [before, canvas] = [];
    for (let frame = -60; frame < 260; frame++) {
      const age = Math.min(Math.max(3 * frame, 0), 600);
      canvas = draw(
        {
          ...start,
          cameraMove: {
            from: start.cameraMove.to,
            to: frame < 0 ? start.cameraMove.to : to,
            age,
            length: frame < 0 ? 0 : 600,
          },
        },
        past,
        50 * (frame + 60),
      );
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, 240, 270);
      if (frame >= 0) changes.push(data.reduce((sum, value, i) => sum + Math.abs(value - before[i]), 0) / data.length);
      before = data;
    }
    return { steps: changes, png: canvas.toDataURL().split(",")[1] };
  }, LOW);
  const jumps = steps.map((step, i) => step - median(steps.slice(Math.max(0, i - 2), i + 3)));
  expect(Math.max(...steps)).toBeGreaterThan(2);
  expect(Math.max(...jumps)).toBeLessThan(0.6);
  const [half, whole] = [picture(png), await still(["aerial", LOW, 17])];
  expect(
    mean(half.where(() => true).map(([x, y]) => Math.abs(half.at(x, y)[1] - whole.at(x + 240, y)[1]))),
  ).toBeLessThan(1.5);
});

test.each([0, 90, 180, 270])("toward a heading of %i, land fades into the sky with no edge", async (heading) => {
  const shot = await still(["aerial", { ...TO_HORIZON, widths: 100, tilt: 78, heading }, 9]);
  const rows = trace(80, (t) => mean(trace(95, (across) => shot.at(479 * across, 20 + 80 * t)[1])));
  expect(rows[0] - rows.at(-1)).toBeGreaterThan(30);
  expect(Math.max(...rows.slice(1).map((row, i) => Math.abs(row - rows[i])))).toBeLessThan(
    0.15 * (rows[0] - rows.at(-1)),
  );
});

test("dawn is warm toward the sun, and the night is dark but shows its towns' lamps", async () => {
  const [town] = await browser.page.evaluate(() =>
    snapshotOf("aerial").structures.towns.filter(({ state }) => state === "standing"),
  );
  const overTown = { x: town.at[0] / 100 + 0.5, y: town.at[1] / 56.25 + 0.5, widths: 10, tilt: 0, heading: 0 };
  const [dawn, noon] = [await still(["aerial", TO_HORIZON, 5.5]), await still(["aerial", TO_HORIZON, 12])];
  const warmth = (shot) => shot.at(240, 50)[0] - shot.at(240, 50)[2];
  expect([warmth(dawn) > 30, warmth(noon) < 0]).toEqual([true, true]);
  const [day, night] = [await still(["aerial", overTown, 12]), await still(["aerial", overTown, 0])];
  expect(lightIn(night)).toBeLessThan(0.4 * lightIn(day));
  expect(lightIn(night)).toBeGreaterThan(0.005);
  expect(night.where(([red, , blue]) => red > 130 && red > blue + 30).length).toBeGreaterThan(20);
});

test.each(["aerial", "night"])("%s is the same with its switches as uniforms, as a GPU has them", async (look) => {
  const inSoftware = await still([look, LOW, 17]);
  const asGpu = await still([look, LOW, 17], { ...SIZE, rendererName: "A graphics card" });
  expect(asGpu.difference(inSoftware)).toBeLessThan(0.05);
});

test("a cut fades from the old view to the new", async () => {
  const [before, first, last] = await browser.page
    .evaluate((pose) => {
      const draw = studio.openScreen(480, 270);
      const run = (snapshot, from, to) => {
        for (let now = from; now < to; now += 100) draw(snapshot, past, now);
        return draw(snapshot, past, to).toDataURL().split(",")[1];
      };
      return [
        run(snapshotOf("night"), 0, 5000),
        run(snapshotOf("night", pose), 5100, 5100),
        run(snapshotOf("night", pose), 5200, 12_000),
      ];
    }, LOW)
    .then((pngs) => pngs.map(picture));
  expect(first.difference(before)).toBeLessThan(0.1);
  expect(last.difference(await still(["night", LOW]))).toBeLessThan(0.6);
});

test("on the wall, /bend/camera shows a horizon, and a click then bends the river under it", async () => {
  const show = await launchSmall({ settings: { "idle.enabled": false, "show.captions": false } });
  await show.send(message("/bend/camera", "ffffff", 0.5, 0.5, 30, 60, 90, 1));
  // The straight river now runs up the middle of the picture.
  const isUpright = (shot) =>
    [0.5, 0.9].every((y) => shot.where(pale, [0.3, y, 0.7, y + 0.01]).length > 0) &&
    shot.where(pale, [0, 0.3, 0.2, 1]).length === 0;
  await expect.poll(async () => isUpright(await show.picture())).toBe(true);
  const reach = async () => Math.max(...(await show.picture()).where(pale, [0, 0.55, 1, 0.75]).map(([x]) => x));
  const { mouse } = show.page("view");
  await mouse.move(await reach(), 117);
  await mouse.down();
  await mouse.move(240, 117, { steps: 12 });
  await expect.poll(reach).toBeGreaterThan(230);
  await mouse.up();
});

test("export --camera prints that view, and names what is wrong with a bad one", async () => {
  const folder = scratchFolder();
  fill(folder, [...batchesOf(20)]);
  const out = join(folder, "print.png");
  const run = (camera, file = out) =>
    cli([
      "export",
      "--data-dir",
      folder,
      "--preset",
      "aerial",
      "--width",
      "400",
      "--shape",
      "1:1",
      "--camera",
      camera,
      "--out",
      file,
    ]);
  expect(await run("0.5, 0.5, 30, 80, 90")).toMatchObject({ code: 0 });
  const print = new Picture(readFileSync(out));
  expect(lightIn(print, [0, 0, 1, 0.2])).toBeGreaterThan(3 * lightIn(print, [0, 0.55, 0.08, 0.65]));
  expect((await run("0.5,0.5,30")).stderr).toMatch(/--camera needs five numbers/);
  expect((await run("0.5,0.5,30,95,0")).stderr).toMatch(/--camera.*tilt.*0 to 85/);
  expect((await run("0.5,0.5,30,60,0", join(folder, "plan.svg"))).stderr).toMatch(/prints and films/);
});
