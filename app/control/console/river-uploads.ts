import { createHash } from "node:crypto";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UserError } from "#config/user-error.ts";

const UPLOADS_FOLDER = "uploaded-rivers";
/** Besides those in use. More than one, so that two people can try files at once. */
const KEPT_UPLOADS = 4;
const MAX_NAME_LENGTH = 60;
const HASH_LENGTH = 12;

/** The river files that have been uploaded to the console. Each is stored under a hash of its bytes, and its own name. */
export class RiverUploads {
  readonly #folder: string;

  constructor(dataFolder: string) {
    this.#folder = join(dataFolder, UPLOADS_FOLDER);
  }

  /** Returns the stored file's name. Older files are deleted, except those whose paths are `inUse`. */
  async add(name: string, bytes: Uint8Array, inUse: string[]): Promise<string> {
    const hash = createHash("sha256").update(bytes).digest("hex").slice(0, HASH_LENGTH);
    const stored = `${hash}-${name.slice(-MAX_NAME_LENGTH).replaceAll(/[^\p{L}\p{N}_.-]|\.$/gu, "_")}`;
    const path = join(this.#folder, stored);
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    await this.#deleteOld([path, ...inUse]);
    return stored;
  }

  async pathOf(stored: string): Promise<string> {
    const all = await readdir(this.#folder).catch((): string[] => []);
    if (!all.includes(stored)) throw new UserError("That file is no longer on the show's machine. Upload it again.");
    return join(this.#folder, stored);
  }

  /** A file's name as its user knows it. */
  static originalName(fileName: string): string {
    return fileName.replace(new RegExp(`^[\\da-f]{${HASH_LENGTH}}-`), "");
  }

  async #deleteOld(kept: string[]): Promise<void> {
    const others = (await readdir(this.#folder))
      .map((name) => join(this.#folder, name))
      .filter((path) => !kept.includes(path));
    const dated = await Promise.all(others.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
    for (const { path } of dated.sort((a, b) => b.time - a.time).slice(KEPT_UPLOADS - 1))
      await rm(path, { force: true });
  }
}
