/** @module-tag slow */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { venueFilePath } from "#core/picture/venue-file.ts";
import { freePort, launchSmall } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { differenceFromWhole, launchFollower, launchLeader, STILL } from "#support/wall.js";

const LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>';

test("a follower draws its part of the leader's river and land, and its touches reach the leader", async () => {
  const [folder, port] = [scratchFolder(), await freePort()];
  const logo = join(folder, "logo.svg");
  writeFileSync(logo, LOGO);
  fill(folder, batchesOf(40, { start: Date.now() - 60_000 }));
  const leader = await launchLeader(
    { ...STILL, "show.preset": "lidar", "cluster.port": port, "venue.logo": logo },
    { folder, paused: true },
  );
  const follower = await launchFollower(0, { "mqtt.url": `mqtt://127.0.0.1:${port}` });
  const difference = async (column) => differenceFromWhole(await leader.picture(), await follower.picture(), column);
  await expect.poll(() => difference(0)).toBeLessThan(1);
  expect(await difference(1)).toBeGreaterThan(5);
  const { tick, cluster } = await leader.status();
  expect(cluster).toEqual({ role: "leader", followers: [{ name: "Column 0", online: true }] });
  expect(await follower.status()).toMatchObject({ tick, paused: true, preset: "lidar" });
  const widthOf = async (src) => {
    const image = Object.assign(new Image(), { src });
    return image.decode().then(
      () => image.naturalWidth,
      () => "refused",
    );
  };
  const load = (file) => follower.page("view").evaluate(widthOf, venueFilePath({ file }));
  expect([await load(logo), await load(join(folder, "last-good-settings.json"))]).toEqual([40, "refused"]);

  await follower.send(message("/bend/pause", "i", 0));
  await expect.poll(async () => (await leader.status()).paused).toBe(false);
  await follower.page("view").mouse.click(160, 60);
  await expect.poll(async () => (await leader.status()).perturbations.touch).toBe(1);

  const dry = await follower.picture();
  await leader.send(message("/bend/flood-of", "i", 1000));
  await leader.runFor(7 * 60);
  await leader.send(message("/bend/pause", "i", 1));
  await expect.poll(async () => (await follower.picture()).difference(dry)).toBeGreaterThan(20);
  await expect.poll(() => difference(0)).toBeLessThan(2);
  await leader.send(message("/bend/pause", "i", 0));

  await leader.close();
  await expect.poll(async () => (await follower.status()).problems.join()).toContain("The leader is not answering");
  expect((await follower.picture()).where(([red]) => red > 200).length).toBeGreaterThan(500);
});

test("a follower that never joins shows a river on its land", async () => {
  const settings = { "cluster.role": "follower", "cluster.port": await freePort(), "show.preset": "lidar" };
  const show = await launchSmall({ settings, still: true });
  const youngLand = async () => (await show.picture()).where(([red, , blue]) => blue > 120 && red < 120).length;
  await expect.poll(youngLand).toBeGreaterThan(0.1 * 320 * 180);
  expect((await show.status()).problems.join()).toContain("The leader is not answering");
});
