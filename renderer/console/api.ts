/** What the console's routes answer with. */
import type { Source } from "../protocol.ts";

export interface Counted<Kind> {
  total: number;
  /** The most recent first. */
  recent: (Kind & { sender: string; count: number })[];
}

export interface Status {
  tick: number;
  /** Of the slowest display. */
  fps: number;
  sinuosity: number;
  cutoffs: number;
  perturbations: Record<Source, number>;
  problems: string[];
  /** False when frames have stopped during opening hours. */
  healthy: boolean;
  open: boolean;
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
  received: Counted<{ address: string }>;
  dropped: Counted<{ reason: string }>;
  /** Which of a calibration's four targets is on show. */
  calibrating: number | null;
}

export interface Control {
  name: string;
  value: string | number | boolean;
  /** Whether the console has changed it. */
  changed: boolean;
  schema: {
    type?: string;
    description?: string;
    enum?: string[];
    minimum?: number;
    maximum?: number;
    pattern?: string;
  };
}

export interface Controls {
  controls: Control[];
  /** Every setting that the console has changed, a calibration among them. */
  changed: string[];
  languages: string[];
  trackers: string[];
}

export interface Hour extends Record<"touch" | "osc" | "tuio" | "cutoffs" | "sinuosity", number> {
  /** Milliseconds since 1970. */
  time: number;
  /** How long the show ran in it. */
  minutes: number;
}

export interface History {
  from?: number;
  until?: number;
  hours: Hour[];
}
