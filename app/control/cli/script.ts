// The timed input of `simulate --script`. A line is SECONDS /osc/address arguments…, and # starts a comment.
import { quoted, UserError } from "#config/user-error.ts";
import { ticks, TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { InProcessShow } from "#core/show/in-process-show.ts";
import { dispatch, OscInput } from "../input/osc/osc-input.ts";
import type { OscMessage } from "../input/osc/packet.ts";
import { readTextFile } from "#app/system/files/read-file.ts";
import { tokensOf } from "#core/commands/script-line.ts";

const MAX_SCRIPT_BYTES = 16 * 2 ** 20;

interface ScriptLine {
  tick: number;
  message: OscMessage;
  /** The start of a message about this line: "play.txt:3: ". */
  location: string;
}

/** Runs an action, and puts the line's location in front of any error. */
function withLocation(location: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${location}${error.message}.`) : error;
  }
}

/** Reads and checks a whole script, so that a mistake is found before a long run. The lines come back in time order. */
export function readScript(file: string, ownAddresses: readonly string[]): ScriptLine[] {
  const lines: ScriptLine[] = [];
  for (const [index, text] of readTextFile(file, MAX_SCRIPT_BYTES).split("\n").entries()) {
    const [seconds, address, ...args] = tokensOf(text);
    if (seconds === undefined) continue;
    const location = `${file}:${index + 1}: `;
    withLocation(location, () => {
      if (typeof seconds !== "number" || !(seconds >= 0 && seconds < Infinity) || typeof address !== "string")
        throw new UserError(
          `a line must be seconds, an address and its arguments, with spaces between, as in 2.5 /bend/perturb 0.4 0.6, not ${quoted(text)}`,
        );
      const isOwn = ownAddresses.includes(address);
      const message = { address: isOwn ? address : address.toLowerCase(), args };
      if (!isOwn) dispatch(message, () => {});
      lines.push({ tick: ticks(seconds), message, location });
    });
  }
  return lines.toSorted((a, b) => a.tick - b.tick);
}

/** Returns a function that sends the lines that are due at a tick, as a controller would. One that the show refuses is reported. */
export function scriptPlayer(
  lines: readonly ScriptLine[],
  { settings, router }: InProcessShow,
): (tick: number) => void {
  // A script's y always runs down, whatever a venue's pad does.
  const input = new OscInput({ ...settings.current.osc, flip_y: false }, router.submit);
  const receiver = input.createReceiver({ address: "script", port: 0 });
  let next = 0;
  return (tick) => {
    const now = (1000 * tick) / TICKS_PER_SECOND;
    for (; lines[next]?.tick <= tick; next++) {
      const { message, location } = lines[next];
      try {
        receiver.receive(message, now);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        console.error(`${location}${error.message.replace(/\.?$/, ".")}`);
      }
    }
    input.update(now);
  };
}
