// Towns' names, and what stands by a town that is in play.
import type { JSX } from "preact";
import type { RoundShape } from "#core/challenges/rounds.ts";
import { distance, type Point, pointBetween, type Rectangle } from "#core/geometry/geometry.ts";
import { nearestSide, type Side, towardSide } from "#core/geometry/sides.ts";
import type { TownShape } from "#core/history/structure-shapes.ts";
import { townNameAt } from "#core/landscape/shapes.ts";
import { visitorColours } from "#core/picture/look.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { Icon, type IconName } from "./icons.tsx";
import { townNote } from "./map-key-content.ts";
import { boxAround, centredOn, lineBetween, type ScreenSpace } from "./screen-space.ts";

/** About what a name covers, in the picture's units. Measuring it would force a layout in every frame. */
export const NAME_AREA: Point = [12, 5];
const ROUND_AREA: Point = [14, 7];
/** A round's name stands this much further off, clear of a ring levee. */
const ROUND_GAP = 2.7;
/** A name is drawn while its place is this near to the view, so that it crosses from one display to the next. */
export const NAME_REACH = 20;
/** In widths: what the arrow from a bend leaves clear, at the town. */
const ARROW_GAP = 1.3;

interface Props {
  snapshot: Snapshot;
  screen: ScreenSpace;
}

/** Each with the side that its name faces, and its place on the screen. A lost town's label takes the place of its name. */
function namedTowns({ snapshot, screen }: Props): { town: TownShape; side: Side; at: Point; round?: RoundShape }[] {
  const { structures, captionLayout, world, riverWidth, rounds } = snapshot;
  const { camera } = screen;
  const { sides } = captionLayout;
  return structures.towns
    .filter(({ state, at }) => state !== "lost" && screen.shows(at, NAME_REACH))
    .map((town) => {
      const side = sides.find((one) => one === town.side) ?? nearestSide(sides, world, camera.project(town.at));
      const round = rounds.find((one) => one.town === town.id);
      const at = towardSide(townNameAt(town, riverWidth, side, camera), side, round ? ROUND_GAP : 0);
      return { town, side, round, at: screen.picturePoint(at) };
    });
}

/** What is left to build with, and how near the flood is. */
function RoundStatus({ round: { pieces, progress } }: { round: RoundShape }): JSX.Element {
  return (
    <>
      <div class="pieces">
        {pieces.flatMap(({ kind, all, left }) =>
          Array.from({ length: all }, (_, i) => <Icon name={kind as IconName} isSpent={i >= left} />),
        )}
      </div>
      <div class="until-flood">
        <progress value={progress.toFixed(2)} />
        <Icon name="flood" />
      </div>
    </>
  );
}

function BendArrow({
  from,
  to,
  width,
  screen,
}: {
  from: Point;
  to: Point;
  width: number;
  screen: ScreenSpace;
}): JSX.Element | null {
  const length = distance(from, to) / width;
  if (length < 1.5 * ARROW_GAP) return null;
  const tip = pointBetween(from, to, Math.min(2.2, length - ARROW_GAP) / length);
  return <div class="bend-arrow" style={lineBetween(screen.point(from), screen.point(tip))} />;
}

export function TownNames(props: Props): JSX.Element {
  const { look, mapKey, riverWidth } = props.snapshot;
  return (
    <>
      {namedTowns(props).map(({ town, side, at, round }) => {
        const { id, name, state, colour, opacity, waterMetres } = town;
        const note = townNote(town, mapKey);
        const borderColor = colour === undefined ? undefined : visitorColours(look)[colour];
        return [
          round?.bend && <BendArrow from={round.bend} to={town.at} width={riverWidth} screen={props.screen} />,
          <div
            key={id}
            class={`town ${state} ${waterMetres > 0 ? "wet" : ""} ${round ? "in-play" : ""}`}
            style={{ transform: centredOn(at, side), opacity, borderColor }}
          >
            <bdi>{name}</bdi> {note && <small dir="auto">{note}</small>}
            {round && <RoundStatus round={round} />}
          </div>,
        ];
      })}
    </>
  );
}

/** About what each town and its name cover, in CSS pixels. */
export function townBounds(snapshot: Snapshot, screen: ScreenSpace): Rectangle[] {
  return namedTowns({ snapshot, screen }).map(({ side, at, round }) => {
    const area = round ? ROUND_AREA : NAME_AREA;
    return boxAround(
      at,
      (side % 2 === 0 ? area : area.toReversed()).map((length) => length * screen.pixelsPerUnit) as Point,
    );
  });
}
