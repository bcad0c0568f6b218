import type { PresetName } from "../../config/presets.ts";
import classic from "../../shaders/looks/classic.fragment.glsl";
import lidar from "../../shaders/looks/lidar.fragment.glsl";
import night from "../../shaders/looks/night.fragment.glsl";
import survey from "../../shaders/looks/survey.fragment.glsl";

export interface Style {
  /** The fragment shader that colours the land. */
  land: string;
  /** Uniforms of the halo, the water and the sparks. */
  uniforms: { u_shine: number; u_shadow: number; u_casing: number; u_feather: number; u_opaque: number };
}

export const STYLES: Record<PresetName, Style> = {
  night: { land: night, uniforms: { u_shine: 1, u_shadow: 0.35, u_casing: 0, u_feather: 0, u_opaque: 0 } },
  survey: { land: survey, uniforms: { u_shine: 0, u_shadow: 0.75, u_casing: 0.92, u_feather: 0, u_opaque: 1 } },
  lidar: { land: lidar, uniforms: { u_shine: 0.4, u_shadow: 0.42, u_casing: 0, u_feather: 0, u_opaque: 0 } },
  classic: { land: classic, uniforms: { u_shine: 1, u_shadow: 0, u_casing: 0, u_feather: 0.35, u_opaque: 0 } },
};
