import type { Settings } from "#config/settings.ts";
import type { ArchiveSummary } from "#core/messages/console-api.ts";
import type { Child } from "#app/system/supervisor/jobs.ts";
import type { Clock } from "#app/system/time/clock.ts";
import type { OpeningHours } from "#app/wall/schedule/hours.ts";
import { type MonthlyReport, monthlyReport } from "../report/monthly-report.ts";
import type { ArchiveStore, StoreListener } from "./archive-store.ts";
import { type BackupResult, makeBackup } from "./backups.ts";
import { type Sketch, sketchAt, summarise } from "./console-queries.ts";

/** What the main process can call on an archive process. */
export interface ArchiveApi extends Pick<
  ArchiveStore,
  "resume" | "append" | "addHours" | "closeFile" | "backupStatus" | "repair" | "replace"
> {
  summary(): Promise<ArchiveSummary>;
  sketch(time: number, settings: Settings): Promise<Sketch | undefined>;
  report(month: string, hours: OpeningHours): Promise<MonthlyReport>;
  /** This is slow, so it is called on a second process. */
  makeBackup(): Promise<BackupResult>;
}

export interface ArchiveProcess extends Child {
  api: ArchiveApi;
}

/** `name` is what the system's task manager shows. */
export type StartArchiveProcess = (name: string, listener: StoreListener & { onExit(): void }) => ArchiveProcess;

export function createArchiveApi(store: ArchiveStore, folder: string, clock: Pick<Clock, "now">): ArchiveApi {
  return {
    resume: (skipCheckpoints) => store.resume(skipCheckpoints),
    append: (batch, settings) => store.append(batch, settings),
    addHours: (change) => store.addHours(change),
    closeFile: () => store.closeFile(),
    backupStatus: () => store.backupStatus(),
    repair: (rows) => store.repair(rows),
    replace: (reason) => store.replace(reason),
    summary: () => store.use(summarise),
    sketch: (time, settings) => store.use((archive) => sketchAt(archive, time, settings)),
    report: (month, hours) => store.use((archive) => monthlyReport(archive, month, hours, clock.now())),
    makeBackup: () => makeBackup(folder, clock.now()),
  };
}
