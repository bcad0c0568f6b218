import { existsSync } from "node:fs";
import { copyFile, readdir, rm, stat } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { LruMap } from "#core/basics/lru-map.ts";
import type { ExportStatus } from "#core/messages/console-api.ts";
import { requireFreeSpace } from "#app/data/archive/files.ts";
import { writeOutputWith } from "../cli/output.ts";
import { EXPORT_NAME, exportsFolder } from "#app/system/files/spare-files.ts";
import { LOW_DISK_BYTES } from "#app/system/health/disk.ts";
import type { BackgroundExporter } from "./background-exporter.ts";
import { type ExportRequest, mediaTypeOf } from "./export-request.ts";

const KEPT_FILES = 8;
const KEPT_BYTES = 2e9;

/** Exports that go on when their page is closed. The latest files wait in the data folder, so they outlast a restart. */
export class ExportJobs {
  readonly #folder: string;
  /** The latest export, while it is running or if it has failed. */
  #unfinished: ExportStatus | undefined;
  readonly #notes = new LruMap<string, string>(KEPT_FILES);
  #abort = new AbortController();
  #ended: Promise<unknown> = Promise.resolve();

  constructor(
    dataFolder: string,
    private readonly exporter: BackgroundExporter,
  ) {
    this.#folder = exportsFolder(dataFolder);
  }

  /** The latest first. */
  async list(): Promise<ExportStatus[]> {
    const unfinished = this.#unfinished;
    const files = await this.#files();
    return unfinished ? [unfinished, ...files.filter(({ name }) => name !== unfinished.name)] : files;
  }

  /** Undefined unless a finished export has this name. */
  pathOf(name: string): string | undefined {
    const path = join(this.#folder, name);
    return EXPORT_NAME.test(name) && mediaTypeOf(name) && existsSync(path) ? path : undefined;
  }

  start(request: ExportRequest): void {
    const job: ExportStatus = { name: this.#unusedName(request.name), state: "running", progress: 0 };
    const { signal } = (this.#abort = new AbortController());
    this.#unfinished = job;
    this.#notes.delete(job.name);
    this.#ended = this.exporter
      .run(request, {
        signal,
        onProgress: (done) => (job.progress = done),
        onNote: (note) => this.#notes.set(job.name, note),
        useFile: (file) => this.#keep(file, job.name),
      })
      .then(
        () => (this.#unfinished = undefined),
        ({ message }: Error) =>
          (this.#unfinished = signal.aborted ? undefined : { name: job.name, state: "failed", error: message }),
      );
  }

  /** Cancels a running export, forgets a failed one, or deletes a finished one. */
  async remove(name: string): Promise<void> {
    if (name === this.#unfinished?.name) {
      this.#abort.abort();
      await this.#ended;
      this.#unfinished = undefined;
    }
    const path = this.pathOf(name);
    if (path) await rm(path, { force: true });
  }

  #unusedName(wanted: string): string {
    const { name, ext } = parse(wanted);
    let unused = wanted;
    for (let copy = 2; this.pathOf(unused); copy++) unused = `${name}-${copy}${ext}`;
    return unused;
  }

  async #keep(file: string, name: string): Promise<void> {
    let total = (await stat(file)).size;
    requireFreeSpace(dirname(this.#folder), total + LOW_DISK_BYTES);
    await writeOutputWith(join(this.#folder, name), (partial) => copyFile(file, partial));
    const older = (await this.#files())
      .filter((other) => other.name !== name)
      .filter(({ bytes = 0 }, i) => (total += bytes) > KEPT_BYTES || i >= KEPT_FILES - 1);
    await Promise.all(older.map((other) => rm(join(this.#folder, other.name), { force: true })));
  }

  async #files(): Promise<ExportStatus[]> {
    const names = (await readdir(this.#folder).catch(() => [])).filter((name) => this.pathOf(name));
    const found = await Promise.allSettled(
      names.map(async (name) => ({ name, stats: await stat(join(this.#folder, name)) })),
    );
    return found
      .flatMap((result) => (result.status === "fulfilled" ? result.value : []))
      .toSorted((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)
      .map(({ name, stats }) => ({ name, state: "ready", bytes: stats.size, note: this.#notes.get(name) }));
  }
}
