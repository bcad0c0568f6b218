export const PRESET_NAMES = ["night", "classic"] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

/** The colours that a look is made of, as `#rrggbb`. */
export interface Palette {
  ground: string;
  river: string;
  /** The streaks in the water. */
  current: string;
  neck: string;
  lake: string;
  spark: string;
  /** Touches, and what grows from them. */
  visitor: string;
  text: string;
}

export interface Preset {
  /** Presets with the same law share a river. */
  law: "upstream" | "local";
  palette: Palette;
}

export const PRESETS: Record<PresetName, Preset> = {
  night: {
    law: "upstream",
    palette: {
      ground: "#0b1019",
      river: "#d1deeb",
      current: "#6f9cc4",
      neck: "#ffab3d",
      lake: "#596b80",
      spark: "#4fe0f5",
      visitor: "#7df0d2",
      text: "#dfe7f0",
    },
  },
  classic: {
    law: "local",
    palette: {
      ground: "#10151d",
      river: "#d1deeb",
      current: "#6f9cc4",
      neck: "#ffab3d",
      lake: "#596b80",
      spark: "#4fe0f5",
      visitor: "#7df0d2",
      text: "#dfe7f0",
    },
  },
};
