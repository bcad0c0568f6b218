import { Command, InvalidArgumentError } from "commander";
import { Refusal } from "../../config/change.ts";
import { version } from "../../package.json";
import { requireSettings } from "../settings/load.ts";
import type { Options } from "./options.ts";
import { simulate, type SimulateOptions } from "./simulate.ts";

export interface ShowOptions extends Options {
  windowed?: boolean;
}

/** What only Electron can do. Plain Node answers each by starting it. */
export interface Host {
  show(options: ShowOptions): Promise<void>;
}

function amount(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text.trim() || NaN);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
}

function describe(host: Host): Command {
  const program = new Command("the-bend")
    .description("A living, meandering river. With no command, runs the show.")
    .version(version)
    .configureHelp({ showGlobalOptions: true })
    .option("--windowed", "run in a window instead of fullscreen")
    .option("--config <file>", "the settings file (default: settings.toml in the data folder)")
    .option("--data-dir <folder>", "where the show keeps its files")
    .option("--preset <name>", "the same as --set show.preset=NAME")
    .option("--seed <text>", "the same as --set show.seed=TEXT")
    .option("--set <section.key=value>", "change one setting; repeatable", (next, all?: string[]) => [
      ...(all ?? []),
      next,
    ])
    .action((options: ShowOptions) => host.show(options));

  program
    .command("check")
    .description("validate the settings, and print the effective ones as JSON")
    .action(() => console.log(JSON.stringify(requireSettings(program.opts()), null, 2)));

  program
    .command("simulate")
    .description("run the show's river with no display, flat out")
    .requiredOption("--minutes <n>", "how long a show to run", amount(0, 600_000))
    .option("--every <seconds>", "the time between samples", amount(0.01, 36_000_000), 10)
    .requiredOption("--out <file>", "a .jsonl file of samples, or an .svg picture of them")
    .action((_, command: Command) => simulate(command.optsWithGlobals<SimulateOptions>()));
  return program;
}

/** Runs a command line. A fault of the user's is one line and exit code 1, not a stack trace. */
export async function run(args: readonly string[], host: Host): Promise<void> {
  try {
    await describe(host).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof Refusal || (error instanceof Error && "syscall" in error))) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
