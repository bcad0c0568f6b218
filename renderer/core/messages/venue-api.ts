// The JSON that tells the console of projectors, blending and followers.
import type { Projection } from "#config/screen-schema.ts";
import type { Rectangle } from "../geometry/geometry.ts";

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
