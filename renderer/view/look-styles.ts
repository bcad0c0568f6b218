import type { LookName } from "../../config/looks.ts";
import classic from "../../shaders/looks/classic.glsl";
import lidar from "../../shaders/looks/lidar.glsl";
import night from "../../shaders/looks/night.glsl";
import survey from "../../shaders/looks/survey.glsl";

/** How a look is drawn, apart from its colours. Each number runs from 0 to 1. */
export interface LookStyle {
  /** The fragment shader that colours the land. */
  landShader: string;
  /** How much the river glows on its banks. */
  shine: number;
  /** How much the land beside the river fades to the ground colour, softly and as a sharp margin. */
  shadow: number;
  casing: number;
  /** The fraction of the half width over which the water's edge softens. */
  feather: number;
  /** Whether sparks are drawn in ink, not as light. */
  onPaper: boolean;
}

export const LOOK_STYLES: Record<LookName, LookStyle> = {
  night: { landShader: night, shine: 1, shadow: 0.35, casing: 0, feather: 0, onPaper: false },
  survey: { landShader: survey, shine: 0, shadow: 0.75, casing: 0.92, feather: 0, onPaper: true },
  lidar: { landShader: lidar, shine: 0.4, shadow: 0.42, casing: 0, feather: 0, onPaper: false },
  classic: { landShader: classic, shine: 1, shadow: 0, casing: 0, feather: 0.35, onPaper: false },
};
