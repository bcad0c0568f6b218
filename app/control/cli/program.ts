import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../../package.json";
import { describeError, isExpectedError } from "#app/system/health/describe-error.ts";
import type { CommonOptions } from "./options.ts";
import type { RiverOptions } from "./river.ts";
import type { SimulateOptions } from "./simulate.ts";
import type { SheetOptions } from "#app/data/export/print-export.ts";
import { toSeconds } from "#config/programme.ts";

export interface ShowOptions extends CommonOptions {
  windowed?: boolean;
  identify?: boolean;
}

export interface ExportOptions extends CommonOptions, SheetOptions {
  programme?: string;
  from?: number;
  at?: string;
  since?: string;
  until?: string;
  every?: number;
  width?: number;
  seconds?: number;
  shape?: string;
  camera?: string;
  date: boolean;
  out: string;
}

const ARCHIVE_ACTIONS = [
  ["info", "", "print what the archive holds, as JSON"],
  ["verify", "[file]", "check every record of the archive, or of a backup"],
  ["backup", "<file>", "copy the archive, even while the show runs"],
  ["restore", "<file>", "put a backup in the archive's place, keeping the old one"],
] as const;

/** The commands that may need Electron. app/run-command.ts runs them, and build/the-bend.js starts Electron for them. */
export interface CommandHandlers {
  show(options: ShowOptions): Promise<void>;
  check(options: CommonOptions): Promise<void>;
  river(file: string, options: RiverOptions): Promise<void>;
  autostart(state: "on" | "off", options: CommonOptions): Promise<void>;
  simulate(options: SimulateOptions): Promise<void>;
  export(options: ExportOptions): Promise<void>;
  archive(action: (typeof ARCHIVE_ACTIONS)[number][0], options: CommonOptions, file?: string): Promise<void>;
}

function numberBetween(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = Number(text.trim() || NaN);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

function defineProgram(handlers: CommandHandlers): Command {
  const program = new Command("the-bend")
    .description("A living, meandering river. With no command, runs the show.")
    .version(version)
    .configureHelp({ showGlobalOptions: true })
    .option("--windowed", "run in a window instead of fullscreen")
    .option("--identify", "begin with a test pattern on every display, for a minute")
    .option("--config <file>", "the settings file (default: settings.toml in the data folder)")
    .option("--data-dir <folder>", "where the show keeps its files")
    .option("--setup <name>", "the same as --set show.setup=NAME")
    .option("--preset <name>", "the same as --set show.preset=NAME")
    .option("--seed <text>", "the same as --set show.seed=TEXT")
    .option("--set <section.key=value>", "change one setting; repeatable", (next, all?: string[]) => [
      ...(all ?? []),
      next,
    ])
    .action((options: ShowOptions) => handlers.show(options));

  program
    .command("check")
    .description("validate the settings, and print the effective ones as JSON")
    .action(() => handlers.check(program.opts()));

  program
    .command("river")
    .description("list the rivers in a file, and preview the reach that would be shown")
    .argument("<file>", "a GeoJSON, OpenStreetMap, KML, GPX, GML, Shapefile or GeoPackage file, or a table")
    .option("--name <text>", "which river: any part of its name")
    .option("--out <file>", "an .svg picture of the reach")
    .action((file: string, _, command: Command) => handlers.river(file, command.optsWithGlobals()));

  program
    .command("simulate")
    .description("run the river with no display, as fast as possible; with --data-dir, add it to that archive")
    .requiredOption("--minutes <n>", "how long a show to run", numberBetween(0, 600_000))
    .option("--every <seconds>", "the time between samples", numberBetween(0.01, 36_000_000), 10)
    .option("--script <file>", "timed input to play, in lines such as: 2.5 /bend/perturb 0.4 0.6")
    .requiredOption(
      "--out <file>",
      "a .jsonl or .geojson file of samples, an .svg picture of them, a .wav file of the sound, or an .asc grid of the ground",
    )
    .action((_, command: Command) => handlers.simulate(command.optsWithGlobals<SimulateOptions>()));

  program
    .command("export")
    .description("make a print, a drawing, a film or data from the archive, or film a programme")
    .addOption(
      new Option("--at <time>", "one moment, as 2027-03-21T14:30; a date alone means its end").conflicts([
        "since",
        "until",
      ]),
    )
    .option("--since <time>", "the start of a period")
    .option("--until <time>", "the end of a period")
    .option(
      "--width <pixels>",
      "of a .png (default: 12000) or a film (default: to fit 1920 by 1080, either way)",
      (text) => Math.round(numberBetween(64, 60_000)(text)),
    )
    .option("--shape <ratio>", "of a film or a .png, such as 9:16 (default: the wall's)")
    .option(
      "--camera <x,y,widths,tilt,heading>",
      "of a print or a film, as for /bend/camera (default: whole, which is all the river from above)",
    )
    .option("--seconds <n>", "a film's exact length (default: 20, or less for a short period)", numberBetween(1, 600))
    .addOption(
      new Option("--programme <name or file>", "film a programme at life speed, with a new river").conflicts([
        "at",
        "since",
        "until",
        "camera",
      ]),
    )
    .option("--from <time>", "where in the programme the film starts, as 1:30", (text) =>
      numberBetween(0, 3600)(String(toSeconds(text))),
    )
    .option("--no-date", "leave the date off a film or a print")
    .option("--paper <size>", "lay a print out on A0 to A5, letter, legal, tabloid, or such as 600x400mm (default: A2)")
    .option("--portrait", "stand the paper on its short side")
    .option("--dpi <n>", "of a print on paper (default: 300)", numberBetween(10, 2400))
    .option("--margin <mm>", "of a print on paper (default: a twentieth of its short side)", numberBetween(0, 1000))
    .option("--title <text>", "of a print on paper; empty for none")
    .option(
      "--every <seconds>",
      "the time between scars in an .svg, a .jsonl or a .geojson",
      numberBetween(0.01, 36_000_000),
    )
    .requiredOption("--out <file>", "a .png, .pdf, .svg, .webm, .mp4, .jsonl, .geojson or .asc file")
    .action((_, command: Command) => handlers.export(command.optsWithGlobals<ExportOptions>()));

  program
    .command("autostart")
    .description("start the show at login, with these options, and keep it running")
    .addArgument(new Argument("<state>").choices(["on", "off"]))
    .action((state: "on" | "off") => handlers.autostart(state, program.opts()));

  const archive = program.command("archive").description("inspect, back up or restore the archive");
  for (const [action, file, description] of ARCHIVE_ACTIONS) {
    const command = archive.command(`${action} ${file}`.trim()).description(description);
    command.action(() => handlers.archive(action, program.opts(), command.args[0]));
  }
  return program;
}

/** Runs a command line. A user's mistake gives a one-line message and exit code 1, not a stack trace. */
export async function runCommandLine(args: readonly string[], handlers: CommandHandlers): Promise<void> {
  try {
    await defineProgram(handlers).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!isExpectedError(error)) throw error;
    const { path } = error as NodeJS.ErrnoException;
    console.error(path ? `${path}: ${describeError(error)}.` : describeError(error));
    process.exitCode = 1;
  }
}
