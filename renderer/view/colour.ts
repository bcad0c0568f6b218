import { wcagContrast, wcagLuminance } from "culori";
import type { Palette } from "#config/look-colours.ts";
import { type Look, visitorColours } from "#core/picture/look.ts";
import type { Uniforms } from "./gl/program.ts";

/** Each channel runs from 0 to 1. */
type Rgb = [red: number, green: number, blue: number];

export function rgb(hex: string): Rgb {
  const channel = (at: number): number => parseInt(hex.slice(at, at + 2), 16) / 255;
  return [channel(1), channel(3), channel(5)];
}

/** A palette as shader uniforms: `u_river`, `u_lake` and so on. `u_visitors` holds each visitor's colour in turn. */
export function paletteUniforms(look: Look): Uniforms {
  const roles = Object.entries(look.palette).map(([role, hex]) => [`u_${role}`, rgb(hex)]);
  return { ...Object.fromEntries(roles), u_visitors: visitorColours(look).flatMap(rgb) };
}

/** The palette's text colour, or black or white if its contrast with the ground is under 7:1. */
export function readableTextColour({ text, ground }: Palette): string {
  if (wcagContrast(text, ground) >= 7) return text;
  return wcagLuminance(ground) > 0.18 ? "#000000" : "#ffffff";
}
