import type { NarrowestNeck, Report } from "../../../renderer/core/events/report.ts";

/** The simulator or, on a follower, the leader's. */
export interface ReportSource {
  readonly running: boolean;
  on(event: "report", listener: (report: Report, neck: NarrowestNeck) => void): unknown;
  once(event: "report", listener: () => void): unknown;
}
