import type { JSX } from "preact";

/** SVG paths on a grid of 24 by 24. */
const ICONS = {
  town: "M2.5 20V11l5.5-5 5.5 5v9zM13.5 20v-6l4-3.5 4 3.5v6zM6.7 20v-4.5h2.6V20",
  levee: "M8.5 19l4.5-12h4l5 12zM11.5 11h7M10 15h10.3M1.5 11.5q1.5-2.2 3 0t3 0M1.5 16q1.2-2.2 2.4 0t2.4 0",
  dig: "M16 3l5 5M18.5 5.5l-8 8M8 11l5 5-3.5 3.5Q7 21 3.5 20.5 3 17 4.5 14.5z",
  flood:
    "M7 10.5a3 3 0 0 1 .5-6 4.5 4.5 0 0 1 8.5.5 2.8 2.8 0 0 1 1 5.5zM8.5 13l-.8 2.2M12.5 13l-.8 2.2M16.5 13l-.8 2.2M2 20q2.5-3 5 0t5 0 5 0 5 0",
  /** Its fingertip is at (10, 3). */
  hand: "M8 14V4a2 2 0 0 1 4 0v6l6 1.2a2.5 2.5 0 0 1 2 2.8l-1 6a3 3 0 0 1-3 2.5h-5a3 3 0 0 1-2.4-1.2L4 15.5a1.8 1.8 0 0 1 2.7-2.3z",
};

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg viewBox="0 0 24 24" class="icon">
      <path d={ICONS[name]} />
    </svg>
  );
}
