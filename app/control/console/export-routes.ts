import { openAsBlob } from "node:fs";
import { readFile } from "node:fs/promises";
import { Hono } from "hono";
import type { Services } from "#app/system/services.ts";
import type { BackgroundExporter } from "./background-exporter.ts";
import { fileDownload } from "./downloads.ts";
import { ExportJobs } from "./export-jobs.ts";
import { type ExportRequest, MEDIA_TYPES, mediaTypeOf, parseExportRequest } from "./export-request.ts";

const BUSY = "Another export is running. Try again when it has finished.";

/** `/api/export` answers with the file when it is ready. `/api/exports` answers at once, and keeps the file. */
export function exportRoutes({ clock, settings }: Services, exporter: BackgroundExporter, folder: string): Hono {
  const exportJobs = new ExportJobs(folder, exporter);
  const parse = (input: unknown): ExportRequest =>
    parseExportRequest(input, settings.current.hours.time_zone, clock.now());
  return new Hono()
    .get(`/api/export/:format{${Object.keys(MEDIA_TYPES).join("|")}}`, async (context) => {
      if (exporter.busy) return context.text(BUSY, 429);
      const format = context.req.param("format");
      const request = parse({ ...context.req.query(), format });
      const bytes = await exporter.run(request, { signal: context.req.raw.signal, useFile: (file) => readFile(file) });
      return fileDownload(context, request.name, MEDIA_TYPES[format], new Uint8Array(bytes));
    })
    .get("/api/exports", async (context) => context.json(await exportJobs.list()))
    .post("/api/exports", async (context) => {
      const request = parse(await context.req.json());
      if (exporter.busy) return context.text(BUSY, 429);
      exportJobs.start(request);
      return context.json(await exportJobs.list(), 202);
    })
    .get("/api/exports/:name", async (context) => {
      const name = context.req.param("name");
      const path = exportJobs.pathOf(name);
      if (!path) return context.text("There is no finished export with that name.", 404);
      const file = await openAsBlob(path);
      context.header("Content-Length", String(file.size));
      return fileDownload(context, name, mediaTypeOf(name)!, file.stream());
    })
    .delete("/api/exports/:name", async (context) => {
      await exportJobs.remove(context.req.param("name"));
      return context.json(await exportJobs.list());
    });
}
