import {
  type LookName,
  MORE_VISITOR_COLOURS,
  type Palette,
  paletteFor,
  type PaletteName,
} from "#config/look-colours.ts";
import { SETTINGS, type Settings, valuesOf } from "#config/settings.ts";
import type { LookSettings } from "../history/records.ts";
import { restingZoom } from "./allowed-pose.ts";

/** A look, with the colours and other settings that affect how it is drawn. */
export interface Look {
  name: LookName;
  palette: Palette;
  grain: number;
  /** Freezes the grain and slows the water. */
  calm: boolean;
  /** From 0 to 1: how strongly hard ground shows. */
  hardGround: number;
  /** From 0 to 1: the share of old land that `aerial` draws as fields. */
  fields: number;
  /** Whether forest grows only near the river, with grass beyond. */
  isSavanna: boolean;
  /** Whether the water is coloured by its speed. */
  showsSpeed: boolean;
  /** The hour, from 0 to 24. */
  sun: number;
  fadeSeconds: number;
  /** Of the resting view. */
  zoom: number;
}

/** The settings section that holds the colours in use. */
export function paletteName({ show, look }: Settings): PaletteName {
  return paletteFor(show.preset, look.climate);
}

export function lookFromSettings(settings: Settings): Look {
  const { fields, ...palette } = { fields: 0, ...settings[paletteName(settings)] };
  return {
    name: settings.show.preset,
    palette,
    grain: settings.look.grain,
    calm: settings.show.calm,
    hardGround: settings.river.uneven_ground,
    fields,
    isSavanna: paletteName(settings) === "savanna",
    showsSpeed: settings.look.speed,
    sun: settings.look.sun,
    fadeSeconds: settings.show.fade_seconds,
    zoom: restingZoom(settings),
  };
}

export function visitorColours({ name, palette }: Look): string[] {
  return [palette.visitor, ...MORE_VISITOR_COLOURS[name]];
}

/** All that `Look` and `MapKey` are made from, besides the colours, the venue's own words and its logo. */
const LOOK_SETTING =
  /^(look\.\w+|show\.(setup|preset|calm)|story\.(language|scale|font|audience)|river\.(uneven_ground|width_m|centerline|zoom))$/;

/** What the archive keeps, so that a picture of the past is drawn as the wall drew it. */
export function lookSettings(settings: Settings): LookSettings {
  const palette = `${paletteName(settings)}.`;
  const names = [...SETTINGS.keys()].filter((name) => LOOK_SETTING.test(name) || name.startsWith(palette));
  return Object.fromEntries(valuesOf(settings, names));
}
