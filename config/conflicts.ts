import { listeningHost } from "./loopback.ts";
import type { Settings } from "./settings.ts";
import { languagesOf } from "./story.ts";
import { quoted } from "./user-error.ts";

/** Finds settings that are valid alone but not together. Yields the name of the one to change, and a message. */
export function* findConflicts({
  cluster,
  story,
  console,
  river,
  mqtt,
}: Settings): Generator<[name: string, message: string]> {
  const languages = languagesOf(story.lines);
  for (const key of ["language", "second_language", "choices"] as const) {
    const unknown = [story[key]].flat().find((code) => code && !languages.includes(code));
    if (unknown && languages.length > 0)
      yield [
        `story.${key}`,
        `story.${key} must be among the story's languages (${languages.join(", ")}), not ${quoted(unknown)}.`,
      ];
  }
  for (const key of ["places", "picture", "earlier"] as const)
    if (river[key].length > 0 && !river.centerline)
      yield [`river.${key}`, `river.${key} is not shown without a real river. Set river.centerline, or remove it.`];
  if (river.picture_corners.length > 0 && !river.picture)
    yield ["river.picture_corners", "river.picture_corners has no picture to place. Set river.picture, or remove it."];
  if (mqtt.ca_file && /^mqtt:/i.test(mqtt.url))
    yield [
      "mqtt.ca_file",
      "mqtt.ca_file is for an encrypted connection, but this one is not. Start mqtt.url with mqtts://.",
    ];
  if (console.presenter_password && !console.password)
    yield [
      "console.presenter_password",
      "console.presenter_password needs console.password too, or a presenter could open the whole console. Set that first.",
    ];
  if (listeningHost(cluster) !== cluster.host)
    yield [
      "cluster.host",
      "cluster.host opens the leader's broker to the network, which needs cluster.password. Until that is set, the broker works only on this machine.",
    ];
  if (listeningHost(console) !== console.host)
    yield [
      "console.host",
      "console.host opens the console to the network, which needs console.password. Until that is set, the console works only on this machine.",
    ];
}
