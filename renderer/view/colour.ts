import type { Palette } from "../../config/looks.ts";
import { type Look, visitorColours } from "../core/picture/look.ts";

/** Each channel runs from 0 to 1. */
export type Rgb = [red: number, green: number, blue: number];

/** A palette as shader uniforms: `u_river`, `u_lake` and so on. `u_visitors` holds each visitor's colour in turn. */
export type PaletteUniforms = { [Role in keyof Palette as `u_${Role}`]: Rgb } & { u_visitors: number[] };

export function rgb(hex: string): Rgb {
  const channel = (at: number): number => parseInt(hex.slice(at, at + 2), 16) / 255;
  return [channel(1), channel(3), channel(5)];
}

export function paletteUniforms(look: Look): PaletteUniforms {
  const roles = Object.entries(look.palette).map(([role, hex]) => [`u_${role}`, rgb(hex)]);
  return { ...Object.fromEntries(roles), u_visitors: visitorColours(look).flatMap(rgb) } as PaletteUniforms;
}

/** WCAG's relative luminance. */
function luminance(hex: string): number {
  const [red, green, blue] = rgb(hex).map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The palette's text colour, or black or white if its contrast with the ground is under 7:1. */
export function readableTextColour({ text, ground }: Palette): string {
  const ratio = (luminance(text) + 0.05) / (luminance(ground) + 0.05);
  if (Math.max(ratio, 1 / ratio) >= 7) return text;
  return luminance(ground) > 0.18 ? "#000000" : "#ffffff";
}
