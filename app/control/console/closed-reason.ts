import type { Settings } from "../../../config/settings.ts";
import { describeWhen } from "../../../renderer/core/messages/describe-when.ts";
import { nextChanges } from "../../wall/schedule/hours.ts";
import { resolveZone } from "../../system/time/dates.ts";

/** What staff are told when they ask for something that needs the show to be open. */
export function closedReason(hours: Settings["hours"], now: number): string {
  const { open } = nextChanges(hours, now);
  const opening = open ? `It opens ${describeWhen(open, now, resolveZone(hours.time_zone))}` : "No opening is planned";
  return `The show is closed, so nothing was done. ${opening}.`;
}
