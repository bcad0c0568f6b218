import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { Refusal } from "../../config/change.ts";
import { withoutSecrets } from "../../config/settings.ts";
import { version } from "../../package.json";
import { requireSettings } from "../settings/load.ts";
import type { Options } from "./options.ts";
import type { SimulateOptions } from "./simulate.ts";

export { withoutDisplay } from "./no-display.ts";
export { simulate } from "./simulate.ts";

export interface ShowOptions extends Options {
  windowed?: boolean;
  identify?: boolean;
}

export interface ExportOptions extends Options {
  at?: string;
  since?: string;
  until?: string;
  every?: number;
  width?: number;
  seconds: number;
  out: string;
}

const ARCHIVE_ACTIONS = [
  ["info", "", "print what the archive holds, as JSON"],
  ["verify", "[file]", "check every record of the archive, or of a backup"],
  ["backup", "<file>", "copy the archive, even while the show runs"],
  ["restore", "<file>", "put a backup in the archive's place, keeping the old one"],
] as const;

/** What only Electron can do. Plain Node answers each by starting it. */
export interface Host {
  show(options: ShowOptions): Promise<void>;
  autostart(state: "on" | "off", options: Options): Promise<void>;
  simulate(options: SimulateOptions): Promise<void>;
  export(options: ExportOptions): Promise<void>;
  archive(action: (typeof ARCHIVE_ACTIONS)[number][0], options: Options, file?: string): Promise<void>;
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
    .option("--identify", "begin with a test card on every display, for a minute")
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
    .action(() => console.log(JSON.stringify(withoutSecrets(requireSettings(program.opts())), null, 2)));

  program
    .command("simulate")
    .description("run the show's river with no display, flat out; given --data-dir, it fills that archive too")
    .requiredOption("--minutes <n>", "how long a show to run", amount(0, 600_000))
    .option("--every <seconds>", "the time between samples", amount(0.01, 36_000_000), 10)
    .requiredOption("--out <file>", "a .jsonl file of samples, or an .svg picture of them")
    .action((_, command: Command) => host.simulate(command.optsWithGlobals<SimulateOptions>()));

  program
    .command("export")
    .description("make a print, a drawing, a film or data from the archive")
    .addOption(
      new Option("--at <time>", "one moment, as 2027-03-21T14:30; a date alone means its end").conflicts([
        "since",
        "until",
      ]),
    )
    .option("--since <time>", "the start of a period")
    .option("--until <time>", "the end of a period")
    .option("--width <pixels>", "of a .png (default: 12000) or a .webm (default: 1920)", (text) =>
      Math.round(amount(64, 60_000)(text)),
    )
    .option("--seconds <n>", "the longest that a .webm may run", amount(1, 600), 20)
    .option("--every <seconds>", "the time between scars in an .svg or a .jsonl", amount(0.01, 36_000_000))
    .requiredOption("--out <file>", "a .png, .svg, .webm or .jsonl file")
    .action((_, command: Command) => host.export(command.optsWithGlobals<ExportOptions>()));

  program
    .command("autostart")
    .description("start the show at login, with these options, and keep it running")
    .addArgument(new Argument("<state>").choices(["on", "off"]))
    .action((state: "on" | "off") => host.autostart(state, program.opts()));

  const archive = program.command("archive").description("look after the archive");
  for (const [action, file, does] of ARCHIVE_ACTIONS) {
    const command = archive.command(`${action} ${file}`.trim()).description(does);
    command.action(() => host.archive(action, program.opts(), command.args[0]));
  }
  return program;
}

/** Runs a command line. A fault of the user's is one line and exit code 1, not a stack trace. */
export async function run(args: readonly string[], host: Host): Promise<void> {
  try {
    await describe(host).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof Refusal || (error instanceof Error && ("syscall" in error || "errcode" in error))))
      throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
