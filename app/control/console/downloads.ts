import type { Context } from "hono";
import papa from "papaparse";

export function fileDownload(
  context: Context,
  name: string,
  type: string,
  body: string | Uint8Array<ArrayBuffer> | ReadableStream,
): Response {
  return context.body(body, 200, { "Content-Type": type, "Content-Disposition": `attachment; filename="${name}"` });
}

/** The CSV has a byte-order mark for spreadsheets, and any cell that looks like a formula is escaped. */
export function csvDownload(context: Context, name: string, fields: string[], data: object[]): Response {
  const text = papa.unparse({ fields, data }, { escapeFormulae: /^\s*[=+\-@]/ });
  return fileDownload(context, name, "text/csv; charset=utf-8", `\uFEFF${text}`);
}
