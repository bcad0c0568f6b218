import { Unzip, UnzipInflate } from "fflate";
import { UserError } from "#config/user-error.ts";

const MAX_UNPACKED_MB = 60;
const MAX_ENTRIES = 1000;
/** A piece this large unpacks to at most 8 MB, so the limit is noticed in time whatever sizes the zip claims. */
const STEP_BYTES = 8192;

/** Unpacks the wanted files, by their names in lower case. */
export function unzip(bytes: Uint8Array, wanted: RegExp): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  let [entries, unpacked] = [0, 0];
  const reader = new Unzip((entry) => {
    if (++entries > MAX_ENTRIES) throw new UserError(`it holds over the limit of ${MAX_ENTRIES} files`);
    // macOS adds a hidden metadata file for each file.
    if (!wanted.test(entry.name) || /(^|\/)\._/.test(entry.name)) return;
    const chunks: Uint8Array[] = [];
    entry.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      unpacked += chunk.length;
      if (unpacked > MAX_UNPACKED_MB * 2 ** 20)
        throw new UserError(`it unpacks to over the limit of ${MAX_UNPACKED_MB} MB. Export only the river`);
      chunks.push(chunk);
      if (isLast) files.set(entry.name.toLowerCase(), Buffer.concat(chunks));
    };
    entry.start();
  });
  reader.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STEP_BYTES)
    reader.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
  return files;
}
