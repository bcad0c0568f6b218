import type { JSX } from "preact";

/** SVG paths on a grid of 24 by 24. */
const ICONS = {
  town: "M2.5 20V11l5.5-5 5.5 5v9zM13.5 20v-6l4-3.5 4 3.5v6zM6.7 20v-4.5h2.6V20",
  /** Water, a bank of earth that holds it back, and a dry house. */
  levee:
    "M0.5 20h23M6 20l3.5-12h2L15 20M17 20v-4.5l3-3 3 3V20M0.5 12q1.3-2 2.6 0t2.6 0 2.4-.4M0.5 16q1.1-2 2.2 0t2.2 0 2-.4",
  stone: "M2 20l1.5-5 5-1.5 3 6.5zM11.5 20l1.5-6 6-1 3 7zM7 13.5l1.5-5.5 6-1.5 3 6.5",
  trees: "M8 21v-5M8 16a5 5 0 1 1 .01 0M17.5 21v-3.5M13.5 17.5l4-10.5 4 10.5z",
  dig: "M16 3l5 5M18.5 5.5l-8 8M8 11l5 5-3.5 3.5Q7 21 3.5 20.5 3 17 4.5 14.5z",
  flood:
    "M7 10.5a3 3 0 0 1 .5-6 4.5 4.5 0 0 1 8.5.5 2.8 2.8 0 0 1 1 5.5zM8.5 13l-.8 2.2M12.5 13l-.8 2.2M16.5 13l-.8 2.2M2 20q2.5-3 5 0t5 0 5 0 5 0",
  today: "M4.5 9A8 8 0 1 1 4 13M4 4v5h5M12 8v4.5l3 2",
  star: "M12 2.5l2.9 6.3 6.8.8-5 4.7 1.3 6.8-6-3.4-6 3.4 1.3-6.8-5-4.7 6.8-.8z",
  /** Its fingertip is at (10, 3). */
  hand: "M8 14V4a2 2 0 0 1 4 0v6l6 1.2a2.5 2.5 0 0 1 2 2.8l-1 6a3 3 0 0 1-3 2.5h-5a3 3 0 0 1-2.4-1.2L4 15.5a1.8 1.8 0 0 1 2.7-2.3z",
};
export type IconName = keyof typeof ICONS;

export function Icon({ name, isSpent = false }: { name: IconName; isSpent?: boolean }): JSX.Element {
  return (
    <svg viewBox="0 0 24 24" class={`icon ${name}-icon ${isSpent ? "spent" : ""}`}>
      <path d={ICONS[name]} />
    </svg>
  );
}
