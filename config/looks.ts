/** The ways of drawing the river. The setting that chooses one is `show.preset`. */
export const LOOK_NAMES = ["night", "survey", "lidar", "classic"] as const;
export type LookName = (typeof LOOK_NAMES)[number];

/** What each colour of a look is for. */
export const COLOUR_ROLES = {
  ground: "Land that the river has not reached lately.",
  land: "Young land, and the lines of its scroll bars.",
  river: "The living river.",
  current: "The streaks in the water.",
  neck: "A neck that is about to close.",
  lake: "Lakes and ghosts.",
  spark: "The burst at a cutoff.",
  visitor: "Touches, and what grows from them.",
  text: "Captions and the legend.",
};
export const INKS = ["ink_1", "ink_2", "ink_3", "ink_4", "ink_5"] as const;

/** Colours as `#rrggbb`. Only `survey` has inks, for its dated courses. */
export type Palette = Record<keyof typeof COLOUR_ROLES, string> & Partial<Record<(typeof INKS)[number], string>>;

export interface LookDefinition {
  /** The migration law. Switching between looks with the same law keeps the river. */
  law: "upstream" | "local";
  /** Whether the land that the river has crossed is drawn. */
  floodplain: boolean;
  palette: Palette;
}

const NIGHT: Palette = {
  ground: "#0b1019",
  land: "#5b7699",
  river: "#d1deeb",
  current: "#6f9cc4",
  neck: "#ffab3d",
  lake: "#596b80",
  spark: "#4fe0f5",
  visitor: "#7df0d2",
  text: "#dfe7f0",
};

export const LOOKS: Record<LookName, LookDefinition> = {
  night: { law: "upstream", floodplain: true, palette: NIGHT },
  survey: {
    law: "upstream",
    floodplain: true,
    palette: {
      ground: "#f2ecdd",
      land: "#6b543a",
      river: "#2c4a6e",
      current: "#5078a3",
      neck: "#b4460f",
      lake: "#7fa8c9",
      spark: "#1f7f9e",
      visitor: "#8e2a5e",
      text: "#33291d",
      ink_1: "#c26d3f",
      ink_2: "#7d9455",
      ink_3: "#cba63a",
      ink_4: "#b9524f",
      ink_5: "#5f9490",
    },
  },
  lidar: {
    law: "upstream",
    floodplain: true,
    palette: {
      ground: "#040b22",
      land: "#2f8fd0",
      river: "#ffffff",
      current: "#c4e6f8",
      neck: "#ffc46b",
      lake: "#58b6e4",
      spark: "#b8f4ff",
      visitor: "#5cf0c8",
      text: "#f2f8ff",
    },
  },
  classic: { law: "local", floodplain: false, palette: { ...NIGHT, ground: "#10151d" } },
};
