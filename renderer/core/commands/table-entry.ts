import { z } from "zod";
import type { Settings } from "#config/settings.ts";
import { type Actor, isStaff } from "../events/actor.ts";
import type { Report } from "../events/report.ts";
import { hasLand } from "../models/river-constants.ts";
import type { OscReader } from "./osc-arguments.ts";

export const onOrOff = z.boolean({ error: "0 or 1" });
export const NO_ARGUMENTS: z.ZodType<object> = z.object({});

/** A reason in words, or nothing. */
type Reason = string | false | undefined;

/** One entry of the command table. */
export interface CommandEntry<Args> {
  description: string;
  args: z.ZodType<Args>;
  /** With this, it can be sent by OSC and MQTT, and in scripts. */
  osc?: OscReader;
  /** Whether it can be sent to /api/commands/NAME, and from the presenter's page. */
  http?: true;
  presenter?: true;
  /** Limits each source, over all of its actors. */
  rate?: { perSecond: number; burst: number };
  /** Why it cannot be carried out. Every sender is told. There is no report until the river has started. */
  refusal?: (situation: { args: Args; actor: Actor; settings: Settings; report: Report | undefined }) => Reason;
  /** Why it would do nothing now. A person on the console is told, but a controller's cue is just ignored. */
  noEffect?: (situation: { args: Args; actor: Actor; settings: Settings; report: Report }) => Reason;
}

export const entry = <Args>(command: CommandEntry<Args>): CommandEntry<Args> => command;

export function lacksLand(settings: Settings): Reason {
  return (
    !hasLand(settings) &&
    "The classic look has no land, so it has no floods, history or scenes. Choose another look first."
  );
}

/** A presenter has the tools without the trays, and so has any controller in a classroom. */
export function mayUseTools(settings: Settings, actor: Actor): boolean {
  const { tools, setup } = settings.show;
  return (tools || setup === "classroom" || isStaff(actor)) && hasLand(settings);
}
