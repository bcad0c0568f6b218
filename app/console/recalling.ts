import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setPriority } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Context, Hono } from "hono";
import papa from "papaparse";
import { Refusal } from "../../config/change.ts";
import { withoutDisplay } from "../cli/no-display.ts";
import { commandFor } from "../cli/self.ts";
import { spanOf, spelt } from "../export/times.ts";
import type { Installation } from "../installation.ts";

const TYPES = { png: "image/png", svg: "image/svg+xml", webm: "video/webm", jsonl: "application/jsonl" };
/** The whole file is held in memory on its way out. */
const LONGEST_DATA_MS = 3 * 3_600_000;
const LOWEST_PRIORITY = 19;

function attachment(context: Context, name: string, type: string, body: string | Uint8Array<ArrayBuffer>): Response {
  return context.body(body, 200, { "Content-Type": type, "Content-Disposition": `attachment; filename="${name}"` });
}

/** With a byte-order mark for spreadsheets, and nothing that one would take for a formula. */
function csv(context: Context, name: string, fields: string[], data: object[]): Response {
  const text = papa.unparse({ fields, data }, { escapeFormulae: /^\s*[=+\-@]/ });
  return attachment(context, name, "text/csv; charset=utf-8", `\uFEFF${text}`);
}

/** Runs `export` beside the show, at the lowest priority, until it is done or whoever asked has gone. */
async function exported(
  show: Installation,
  format: string,
  query: Record<string, string>,
  signal: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  const { at, since, until } = query;
  if (
    format === "jsonl" &&
    !at &&
    !(since && until && spanOf(until, "until").end - spanOf(since, "since").start <= LONGEST_DATA_MS)
  )
    throw new Refusal("The console gives at most three hours of geometry at once. For more, use the export command.");
  const asked = ["at", "since", "until", "width"].flatMap((name) => (query[name] ? `--${name}=${query[name]}` : []));
  let bytes = new Uint8Array();
  await withoutDisplay(async (switches, env) => {
    const file = join(env.THE_BEND_SCRATCH!, `export.${format}`);
    const [program, ...args] = commandFor({ ...show.options, preset: show.conductor.settings.show.preset }, switches);
    const running = promisify(execFile)(program, [...args, "export", ...asked, "--out", file], {
      env,
      signal,
      killSignal: "SIGKILL",
    });
    if (running.child.pid) setPriority(running.child.pid, LOWEST_PRIORITY);
    await running.catch(({ stderr }: { stderr: string }) =>
      Promise.reject(new Refusal(stderr.trim().split("\n").at(-1) || "The export failed.")),
    );
    bytes = new Uint8Array(await readFile(file));
  });
  return bytes;
}

/** The routes that draw on the archive. */
export function recalling(show: Installation): Hono {
  const { archivist, conductor, traffic } = show;
  let exporting = false;
  return new Hono()
    .get("/api/history", async (context) => context.json(await archivist.history()))
    .get("/api/history/moment", async (context) => {
      const { settings } = conductor;
      const sketch = await archivist.sketch(
        spanOf(context.req.query("at") ?? "", "at").end,
        settings[settings.show.preset],
      );
      return sketch ? context.json(sketch) : context.text("The archive is still empty.", 404);
    })
    .get("/api/use.csv", async (context) => {
      const rows = (await archivist.history()).hours.map((hour) => ({ ...hour, hour: spelt(hour.time) }));
      return csv(
        context,
        "the-bend-use.csv",
        ["hour", "minutes", "touch", "osc", "tuio", "cutoffs", "sinuosity"],
        rows,
      );
    })
    .get("/api/traffic.csv", (context) =>
      csv(
        context,
        "the-bend-traffic.csv",
        ["sender", "address", "reason", "count"],
        [...traffic.received.toJSON().recent, ...traffic.dropped.toJSON().recent],
      ),
    )
    .get(`/api/export/:format{${Object.keys(TYPES).join("|")}}`, async (context) => {
      const format = context.req.param("format") as keyof typeof TYPES;
      if (exporting) return context.text("Another export is being made. Try again when it is done.", 429);
      exporting = true;
      const bytes = await exported(show, format, context.req.query(), context.req.raw.signal).finally(
        () => (exporting = false),
      );
      return attachment(context, `the-bend.${format}`, TYPES[format], bytes);
    });
}
