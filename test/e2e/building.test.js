import { expect, test } from "vitest";
import { launchSmall } from "#support/app.js";
import { mosquitto } from "#support/mosquitto.js";
import { recordingServer } from "#support/services.js";

test("a show tells a webhook, a monitor, a broker and a hub, and obeys the last two", async () => {
  const [broker, web, hub] = await Promise.all([mosquitto(), recordingServer(), recordingServer()]);
  hub.reply = '{"success":true}';
  const show = await launchSmall({
    settings: {
      "mqtt.url": broker.url,
      "alerts.webhook": `${web.url.replace("//", "//staff:TOKEN@")}/alerts`,
      "alerts.after_minutes": 0,
      "alerts.heartbeat": `${web.url}/TOKEN`,
      "exhibitera.url": hub.url,
      "display.screens": '[{"label":"Projector 9"}]',
    },
  });
  const requests = () => web.requests.map(({ method, url, body }) => [method, url, body].join(" "));
  await expect.poll(requests).toContainEqual(expect.stringMatching(/^POST \/alerts The Bend on .*\n.*Projector 9/));
  await expect.poll(requests).toContain("GET /TOKEN ");

  const published = async () => JSON.parse(await broker.read("the-bend/status"));
  expect(Object.keys(await published())).toEqual(Object.keys(await show.status()));
  await broker.publish("the-bend/command/preset", "classic");
  await expect.poll(published).toMatchObject({ preset: "classic" });

  hub.reply = '{"success":true,"commands":["sleep_display"]}';
  await expect.poll(published).toMatchObject({ open: false });
  hub.reply = '{"success":true}';
  const returnToUsualHours = () => fetch(`${show.url}/api/hours/today`, { method: "DELETE" }).then(show.status);
  await expect.poll(returnToUsualHours).toMatchObject({ open: true });
  await expect.poll(async () => (await show.status()).fps).toBeGreaterThan(0);
  expect(await (await fetch(`${show.url}/api/log`)).text()).not.toContain("TOKEN");
  await show.close();
  await expect.poll(() => broker.read("the-bend/online")).toBe("false");
});
