/** The ways of drawing the river. The setting that chooses one is `show.preset`. */
export const LOOK_NAMES = ["night", "survey", "lidar", "classic", "aerial"] as const;
export type LookName = (typeof LOOK_NAMES)[number];

/** What each colour is for. Every look has these. */
export const COLOUR_ROLES = {
  ground: "Land that the river has not reached lately. In aerial, old forest.",
  land: "Young land, and the lines of its scroll bars. In aerial, young forest.",
  river: "The living river.",
  current: "The streaks in the water.",
  neck: "A neck that is about to close.",
  lake: "Lakes and ghosts.",
  spark: "The burst at a cutoff.",
  visitor: "Touches, and what grows from them.",
  text: "Captions and the legend.",
};
export const INKS = ["ink_1", "ink_2", "ink_3", "ink_4", "ink_5"] as const;

/** Only some looks have these. */
export const EXTRA_COLOUR_ROLES = {
  sand: "Point bars.",
  flood: "Flood water over the land.",
  grass: "The first plants on new land.",
  marsh: "A lake that has nearly silted up.",
  crop: "Ripe fields.",
  soil: "Ploughed fields, and the face of a cut bank.",
  ...(Object.fromEntries(INKS.map((ink) => [ink, "One of the five colours of the dated courses."])) as Record<
    (typeof INKS)[number],
    string
  >),
};

/** Colours as `#rrggbb`. */
export type Palette = Record<keyof typeof COLOUR_ROLES, string> &
  Partial<Record<keyof typeof EXTRA_COLOUR_ROLES, string>>;

/**
 * Each visitor's bend has one of these many colours. The first is the palette's `visitor`, and these are the others.
 * A test checks that they differ with each kind of colour blindness.
 */
export const VISITOR_COLOUR_COUNT = 5;
const ON_DARK = ["#c3a5f9", "#d03a50", "#a25cc8", "#20a07b"];
export const MORE_VISITOR_COLOURS: Record<LookName, string[]> = {
  night: ON_DARK,
  survey: ["#8b5dce", "#9bb611", "#e586a5", "#228653"],
  lidar: ON_DARK,
  classic: ON_DARK,
  aerial: ["#8fa6ff", "#f5d723", "#e0485f", "#6d48ca"],
};

/** These differ in lightness as well as hue, so that they are told apart with colour blindness too. */
export const SPEED_COLOURS = { slow: "#2f5fc4", fast: "#ffe14d" };

export const CLIMATES = ["rainforest", "farmland", "savanna"] as const;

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

/** The default colours, by settings section. Each look has a section, and so do aerial's other climates. */
export const PALETTES = {
  night: { ...NIGHT, sand: "#726e64", flood: "#24466e" },
  survey: {
    ground: "#f2ecdd",
    land: "#6b543a",
    river: "#2c4a6e",
    current: "#5078a3",
    neck: "#b4460f",
    lake: "#7fa8c9",
    spark: "#1f7f9e",
    visitor: "#8e2a5e",
    text: "#33291d",
    sand: "#ecd28c",
    flood: "#6f9fc8",
    ink_1: "#c26d3f",
    ink_2: "#7d9455",
    ink_3: "#cba63a",
    ink_4: "#b9524f",
    ink_5: "#5f9490",
  },
  lidar: {
    ground: "#040b22",
    land: "#2f8fd0",
    river: "#ffffff",
    current: "#c4e6f8",
    neck: "#ffc46b",
    lake: "#3d3aa3",
    spark: "#b8f4ff",
    visitor: "#5cf0c8",
    text: "#f2f8ff",
    sand: "#3690cc",
    flood: "#9fd4f2",
  },
  classic: { ...NIGHT, ground: "#10151d" },
  aerial: {
    ground: "#263a29",
    land: "#485f3a",
    river: "#a69569",
    current: "#7e7553",
    neck: "#bd9460",
    lake: "#31535a",
    spark: "#f4ecd8",
    visitor: "#ffd9f0",
    text: "#f6f3e7",
    sand: "#efe0b4",
    flood: "#9c8a68",
    grass: "#8a9460",
    marsh: "#768a58",
    crop: "#b9b070",
    soil: "#8e7354",
  },
  farmland: {
    ground: "#2b4330",
    land: "#4e6c43",
    river: "#86a09a",
    current: "#587b7c",
    neck: "#c79a5e",
    lake: "#27464c",
    spark: "#f2f5f0",
    visitor: "#ffd9f0",
    text: "#f6f3e7",
    sand: "#ddd5c0",
    flood: "#a8a485",
    grass: "#7b8c5c",
    marsh: "#788a4a",
    crop: "#b0a67c",
    soil: "#85705a",
  },
  savanna: {
    ground: "#2c4129",
    land: "#56683a",
    river: "#b09a6c",
    current: "#86794f",
    neck: "#bd9460",
    lake: "#3c5c58",
    spark: "#f4ecd8",
    visitor: "#ffd9f0",
    text: "#f6f3e7",
    sand: "#efe0b4",
    flood: "#a08f6c",
    grass: "#a39d66",
    marsh: "#7f9156",
    crop: "#b9b070",
    soil: "#96764f",
  },
} satisfies Record<LookName | "farmland" | "savanna", Palette>;
export type PaletteName = keyof typeof PALETTES;

export function paletteFor(look: LookName, climate: (typeof CLIMATES)[number]): PaletteName {
  return look === "aerial" && climate !== "rainforest" ? climate : look;
}

/** Where a real river may be in 10, 30 and 100 years. */
export const FAN_COLOURS = ["#b8324f", "#dd8496", "#f5cdd2"];

/** Land that floods often, sometimes and rarely. They differ in lightness too. */
export const FLOOD_ZONE_COLOURS = ["#1f4fd8", "#58aef5", "#d9f1ff"];

/** In a "what if", the river that has no levee or ditch. No look uses a colour near it. */
export const UNBUILT_RIVER_COLOUR = "#f050c8";
