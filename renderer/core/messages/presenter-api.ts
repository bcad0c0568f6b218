import type { WordName } from "#config/story.ts";
import type { LessonStatus } from "../events/report.ts";

/** What GET /api/presenter/status returns. */
export interface PresenterStatus {
  paused: boolean;
  flooding: boolean;
  /** Undefined while the river is not running. */
  lesson?: LessonStatus;
  open: boolean;
  /** For the table of a "what if". */
  words: Record<WordName, string>;
  riverColour: string;
}
