import type { Settings } from "#config/settings.ts";
import { withoutAngleBrackets } from "#app/system/network/angle-brackets.ts";

type AlertSettings = Pick<Settings["alerts"], "webhook" | "format">;
type Format = Exclude<AlertSettings["format"], "auto">;

const HOSTS: [RegExp, Format][] = [
  [/^hooks\.slack(-gov)?\.com$/, "slack"],
  [/\.(logic\.azure|powerplatform|webhook\.office)\.com$/, "teams"],
  [/(^|\.)discord(app)?\.com$/, "discord"],
  [/^chat\.googleapis\.com$/, "google-chat"],
];

function formatOf({ format, webhook }: AlertSettings): Format {
  if (format !== "auto") return format;
  const { hostname } = new URL(webhook);
  return HOSTS.find(([pattern]) => pattern.test(hostname))?.[1] ?? "text";
}

/** Slack reads <…> as a link or a mention. Others that take its JSON read @name as one, unless it has a zero-width space. */
function forSlack(text: string): object {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return { text: escaped.replaceAll("@", "@\u200B"), mrkdwn: false };
}

/** Teams takes only an Adaptive Card. A TextRun, unlike a TextBlock, is not read as Markdown. */
function forTeams(text: string): object {
  const body = text.split("\n").map((line) => ({ type: "RichTextBlock", inlines: [{ type: "TextRun", text: line }] }));
  const content = { type: "AdaptiveCard", version: "1.2", body };
  return { type: "message", attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", content }] };
}

/** Discord and Google Chat cannot turn their markup off, but they leave a code block alone. */
const asCodeBlock = (text: string): string => ["```", text.replaceAll("`", "'"), "```"].join("\n");

const BODIES: Record<Format, (text: string) => string | object> = {
  text: (text) => text,
  slack: forSlack,
  teams: forTeams,
  discord: (text) => ({ content: asCodeBlock(text), allowed_mentions: { parse: [] } }),
  "google-chat": (text) => ({ text: asCodeBlock(withoutAngleBrackets(text)) }),
};

/** An alert's text, as the webhook's service wants it. */
export function webhookBody(settings: AlertSettings, text: string): string | object {
  return BODIES[formatOf(settings)](text);
}

/** Unless it is asked to wait, Discord answers with a success even for a message that it does not save. */
export function webhookAddress(settings: AlertSettings): string {
  const url = new URL(settings.webhook);
  if (formatOf(settings) === "discord") url.searchParams.set("wait", "true");
  return url.href;
}
