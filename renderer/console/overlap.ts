import type { ScreenSetUp } from "#core/messages/console-api.ts";

const middleOf = ({ part }: ScreenSetUp, axis: number): number => (part[axis] + part[axis + 2]) / 2;
const lengthOf = ({ part }: ScreenSetUp, axis: number): number => part[axis + 2] - part[axis];

function withBlend(screen: ScreenSetUp, side: number, width: number): ScreenSetUp {
  const blend = screen.projection.blend.with(side, width) as ScreenSetUp["projection"]["blend"];
  return { ...screen, projection: { ...screen.projection, blend } };
}

/**
 * The screens that change when one's overlap is set on a side, from 0 for the left to 3 for the bottom. That is every
 * screen along the seam, since ramps add up only if they are equally wide on the wall.
 */
export function withOverlap(screens: ScreenSetUp[], screen: ScreenSetUp, side: number, width: number): ScreenSetUp[] {
  const axis = side % 2;
  const beyond = (other: ScreenSetUp): number => (middleOf(other, axis) - middleOf(screen, axis)) * (side < 2 ? -1 : 1);
  const tolerance = lengthOf(screen, axis) / 4;
  const nearest = Math.min(...screens.map(beyond).filter((distance) => distance > tolerance));
  return screens.flatMap((other) => {
    const sameWidth = width * (lengthOf(screen, axis) / lengthOf(other, axis));
    const rounded = Number(sameWidth.toFixed(6));
    if (other === screen || (nearest < Infinity && Math.abs(beyond(other)) < tolerance))
      return withBlend(other, side, rounded);
    return Math.abs(beyond(other) - nearest) < tolerance ? withBlend(other, (side + 2) % 4, rounded) : [];
  });
}
