import * as z from "zod";
import { between, filePath, oneOf, text, urlOrEmpty, webUrl } from "./schemas.ts";
import { fileOnly, secret } from "./setting-kinds.ts";

// The settings that connect the show to a building's other systems.

export const alertSettings = z.object({
  webhook: secret(
    webUrl("https://ntfy.example.org/river").default(""),
    "Where a problem that lasts, and its end, are posted. It can be an ntfy topic, or a webhook of Slack, Teams, Discord or Google Chat.",
  ),
  format: fileOnly(
    oneOf(["auto", "text", "slack", "teams", "discord", "google-chat"]).default("auto"),
    'How an alert is posted. "auto" knows Slack, Teams, Discord and Google Chat by their addresses, and sends plain text to any other.',
  ),
  after_minutes: fileOnly(between(0, 1440).default(2), "How long a problem must last before it is posted."),
  heartbeat: secret(
    webUrl("https://monitor.example.org/ping/river").default(""),
    "An address that is requested every minute while the show is healthy, so that a monitor can notice silence.",
  ),
  proxy_user: fileOnly(
    text(200).default(""),
    "The user name for the system's proxy, if it asks for one. Alerts, the heartbeat and the Exhibitera hub all use it.",
  ),
  proxy_password: secret(text(200).default(""), "The password for the system's proxy."),
});

/** An @ after the host shows that a password was cut short, and the start of it would be taken for the host. */
const brokerUrl = urlOrEmpty(/^mqtts?:$/, "mqtt://user:password@10.0.0.5:1883").refine(
  (value) => !/\/\/.*[/?#].*@/.test(value),
  "an address whose password has %2F, %3F and %23 in place of /, ? and #",
);

const prefixError = 'a topic such as "museum/river", of letters, digits, _ and -';

export const mqttSettings = z.object({
  url: secret(brokerUrl.default(""), 'The MQTT broker, such as "mqtt://user:password@10.0.0.5". Use mqtts:// for TLS.'),
  prefix: fileOnly(
    z
      .string({ error: prefixError })
      .trim()
      .max(100, prefixError)
      .regex(/^[\w-]+(\/[\w-]+){0,9}$/, prefixError)
      .default("the-bend"),
    "The start of every topic. Each show on one broker needs its own.",
  ),
  ca_file: fileOnly(
    filePath.default(""),
    "A PEM file of the authority that signed the broker's certificate, if it is your own. A relative path starts from the data folder.",
  ),
});

export const exhibiteraSettings = z.object({
  url: secret(
    webUrl("http://10.0.0.5:8082").default(""),
    'An Exhibitera hub to report to, such as "http://10.0.0.5:8082".',
  ),
});
