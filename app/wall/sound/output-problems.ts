import type { Settings } from "../../../config/settings.ts";
import type { OutputState } from "../../../renderer/core/messages/sound-messages.ts";

/** What staff should be told about the output device, if anything. */
export function describeOutputProblem(
  { device, speakers }: Settings["sound"],
  output?: OutputState,
): string | undefined {
  if (!output) return undefined;
  const { state, devices, channels = speakers } = output;
  if (state === "stalled")
    return "The sound device does not play. Close any program that holds it, or plug it in again.";
  if (state === "missing" && devices.length === 0)
    return "There is no sound device, so the river is silent. The sound returns when one is plugged in.";
  if (state === "missing") {
    const names = devices.map((name) => `"${name}"`).join(", ");
    return `The sound device "${device}" is missing, so the river is silent. Plug it in, or set sound.device to one of these: ${names}.`;
  }
  if (channels < speakers)
    return `sound.speakers is ${speakers}, but the sound device has ${channels} channels, so only those are used. Give it more in the system's sound settings.`;
  return undefined;
}
