// The JSON that the console's routes return.
import type { LookName } from "#config/look-colours.ts";
import type { RiverChoice } from "#config/river-settings.ts";
import type { StoryLine, WordName } from "#config/story.ts";
import type { Source } from "../events/actor.ts";
import type { CameraStatus, LessonStatus, ProgrammeStatus } from "../events/report.ts";
import type { Projection } from "#config/screen-schema.ts";
import type { Rectangle } from "../geometry/geometry.ts";

/** The console's own pages send this header with each of their requests. */
export const PAGE_HEADER = "X-Requested-With";
/** In milliseconds since the show started: when it answered, and the latest that it may begin on a request. */
export const TIME_HEADER = "X-Show-Time";
export const DEADLINE_HEADER = "X-Show-Deadline";

export interface TrafficCounts<Kind> {
  total: number;
  /** The most recent first. */
  recent: (Kind & { sender: string; count: number })[];
}

export interface SoundStatus {
  /** "quiet" is during `sound.quiet_hours`, and "testing" during the speaker test. */
  state: "off" | "starting" | "no device" | "testing" | "closed" | "quiet" | "playing";
  /** The names of the output devices, while the sound is on. */
  devices: string[];
}

export interface Status {
  tick: number;
  /** Frames a second on the slowest display. */
  fps: number;
  sinuosity: number;
  cutoffs: number;
  /** River years since this river began. */
  years: number;
  /** The one on the wall, which a programme may have chosen in place of `preset`. */
  look: LookName;
  programme: ProgrammeStatus | null;
  perturbations: Record<Source, number>;
  problems: string[];
  /** False when frames have stopped during opening hours. */
  healthy: boolean;
  /** "down" when it is not healthy, and "degraded" when it is healthy but has problems. */
  state: "ok" | "degraded" | "down";
  open: boolean;
  /** ISO times, or null if there is none in the coming year. */
  next_open: string | null;
  next_close: string | null;
  paused: boolean;
  replaying: boolean;
  preset: string;
  language: string;
  version: string;
  uptime_seconds: number;
  last_touch: string | null;
  memory_mb: number;
  disk_free_mb: number | null;
  renderer: string;
  displays: { at: string; label: string; fps: number; scale: number }[];
  sound: SoundStatus;
  received: TrafficCounts<{ address: string }>;
  dropped: TrafficCounts<{ reason: string }>;
  /** Which of the four calibration targets is on screen, from 1. */
  calibrating: number | null;
}

export type SettingValue = string | number | boolean | unknown[];

export interface SettingControl {
  name: string;
  /** For a secret, this is only whether it is set. */
  value: SettingValue;
  /** Whether the console has changed it. */
  changed: boolean;
  /** Whether the command line will set it again at the next start. */
  onCommandLine: boolean;
  schema: {
    type?: string;
    description?: string;
    enum?: string[];
    minimum?: number;
    maximum?: number;
    pattern?: string;
  };
}

export interface SettingsResponse {
  controls: SettingControl[];
  /** The names of all settings that the console has changed, including a calibration. */
  changed: string[];
  languages: string[];
  trackers: string[];
  /** The look that undoing the console's choice would bring back. */
  fileLook: LookName;
  /** The programme that the settings file names. */
  fileProgramme: string;
  /** The zone to show times in, such as "Europe/Paris". */
  timeZone: string;
  /** Whether staff have changed today's hours. */
  hoursOverridden: boolean;
  firstRun: boolean;
  /** Where other devices can open the console, if they may. */
  addresses: string[];
}

export interface EditableCaption extends Pick<StoryLine, "name" | "when" | "place"> {
  /** By language: as the wall shows it, and as the story has it. */
  texts: Record<string, string>;
  originals: Record<string, string>;
}

export interface ExportStatus {
  /** The file's name, which also identifies the export. */
  name: string;
  state: "running" | "ready" | "failed";
  /** From 0 to 1, while it is running. */
  progress?: number;
  bytes?: number;
  error?: string;
  /** What a finished file lacks, such as its sound. */
  note?: string;
}

export interface HourlyUse extends Record<"touch" | "osc" | "tuio" | "cutoffs" | "sinuosity", number> {
  /** Milliseconds since 1970. */
  time: number;
  /** How long the show ran during this hour. */
  minutes: number;
}

export interface ArchiveSummary {
  from?: number;
  until?: number;
  hours: HourlyUse[];
}

export interface HistoryResponse extends ArchiveSummary {
  /** The zone to show dates in, such as "Europe/Paris". */
  time_zone: string;
}

export const MAX_RIVER_FILE_BYTES = 20 * 2 ** 20;

export interface RiverResponse {
  /** The name of the real river's file, or "" if the river is an invented one. */
  file: string;
  name: string;
  choice: RiverChoice;
  /** Whether the console chose it. */
  changed: boolean;
  lookShowsIt: boolean;
}

export interface ListedRiver {
  name: string;
  /** Of its main stem, such as "12.5 km". */
  length: string;
  /** Its width, or why it cannot be shown. */
  remark: string;
}

/** If it has no `svg` and no `problems`, one of the rivers has yet to be chosen. */
export interface RiverReport {
  /** The longest first. */
  rivers: ListedRiver[];
  svg?: string;
  notes: string[];
  problems: string[];
}

/** What GET /api/presenter/status returns. */
export interface PresenterStatus {
  paused: boolean;
  flooding: boolean;
  /** Undefined while the river is not running. */
  lesson?: LessonStatus;
  camera?: CameraStatus;
  gauges: (string | number)[];
  open: boolean;
  /** For the table of a "what if". */
  words: Record<WordName, string>;
  riverColour: string;
}

export interface ProjectorStatus {
  host: string;
  port: number;
  power: "on" | "off" | "warming" | "cooling" | "unknown";
  /** One for each lamp. */
  lamp_hours: number[];
  /** Such as "filter warning" or "lamp error". */
  errors: string[];
}

export interface ClusterStatus {
  role: "none" | "leader" | "follower";
  /** On a leader, those that it has heard from since it started. */
  followers: { name: string; online: boolean }[];
}

/** What the building's systems add to the status. */
export interface VenueStatus {
  projectors: ProjectorStatus[];
  cluster: ClusterStatus;
}

export interface ScreenSetUp {
  /** As the test pattern shows them. */
  number: number;
  at: string;
  /** As fractions of the whole picture. */
  part: Rectangle;
  projection: Projection;
}

export interface ScreensResponse {
  /** The displays that the show uses now. */
  screens: ScreenSetUp[];
  /** Whether the console has changed them. */
  changed: boolean;
}
