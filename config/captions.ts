export interface Caption {
  id: string;
  text: string;
  /** Titles are centred, observations go at the top, reflections at the bottom. */
  place: "centre" | "top" | "bottom";
  /** What the river in view must have reached. */
  after: { sinuosity?: number; cutoffs?: number };
}

/** The story, in the order told. */
export const CAPTIONS: readonly Caption[] = [
  { id: "straight", text: "A river begins as a straight line.", place: "centre", after: {} },
  { id: "deviation", text: "Any deviation amplifies itself.", place: "top", after: { sinuosity: 1.03 } },
  {
    id: "feedback",
    text: "Greater curvature. More erosion. Greater curvature.",
    place: "top",
    after: { sinuosity: 1.25 },
  },
  { id: "ghost", text: "What was the path is now a ghost.", place: "bottom", after: { cutoffs: 1 } },
  {
    id: "shaped",
    text: "The bend is not an error. It is how the world is shaped.",
    place: "bottom",
    after: { cutoffs: 3 },
  },
];

export const REPLAY_CAPTION = { text: "The last few minutes, remembered.", place: "bottom" } as const;
