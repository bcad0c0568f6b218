// What stands at a place in the world, but is not part of the land: trays, held tools, names, the inviting hand
// and a presenter's marks.
import { type JSX, render } from "preact";
import { contains, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { nearestSide, type Side, towardSide } from "#core/geometry/sides.ts";
import { townNameAt } from "#core/landscape/shapes.ts";
import { visitorColours } from "#core/picture/look.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { markersOf, type RealRiver } from "#core/real-river/real-river.ts";
import { pointAt } from "#core/geometry/world.ts";
import { Camera } from "#core/geometry/camera.ts";
import type { TownShape } from "#core/history/structure-shapes.ts";
import { ComparisonTable } from "./comparison-table.tsx";
import { townYearsLabel, underWaterLabel } from "./map-key-content.ts";
import { boxAround, centredOn, lineBetween, type ScreenSpace } from "./screen-space.ts";
import { formatDepth } from "./text-format.ts";

/** In the picture's units. A held tool floats beyond the finger, where the hand does not hide it. */
const HELD_TOOL_SIZE = 3.6;
const HELD_TOOL_OFFSET = 3.6;
const HAND_SIZE = 4.6;
const POINTER_SIZE = 5;
/** About what a marker and its name cover. Measuring them would force a layout in every frame. */
const MARKER_AREA = [12, 5];
/** A name is drawn while its place is this near to the view, so that it crosses from one display to the next. */
const NAME_REACH = 20;

interface Props {
  snapshot: Snapshot;
  screen: ScreenSpace;
  realRiver?: RealRiver;
}

/** SVG paths on a grid of 24 by 24. */
const ICONS = {
  town: "M2.5 20V11l5.5-5 5.5 5v9zM13.5 20v-6l4-3.5 4 3.5v6zM6.7 20v-4.5h2.6V20",
  levee: "M8.5 19l4.5-12h4l5 12zM11.5 11h7M10 15h10.3M1.5 11.5q1.5-2.2 3 0t3 0M1.5 16q1.2-2.2 2.4 0t2.4 0",
  stone: "M2 20l1.5-5 5-1.5 3 6.5zM11.5 20l1.5-6 6-1 3 7zM7 13.5l1.5-5.5 6-1.5 3 6.5",
  trees: "M8 21v-5M8 16a5 5 0 1 1 .01 0M17.5 21v-3.5M13.5 17.5l4-10.5 4 10.5z",
  dig: "M16 3l5 5M18.5 5.5l-8 8M8 11l5 5-3.5 3.5Q7 21 3.5 20.5 3 17 4.5 14.5z",
  flood:
    "M7 10.5a3 3 0 0 1 .5-6 4.5 4.5 0 0 1 8.5.5 2.8 2.8 0 0 1 1 5.5zM8.5 13l-.8 2.2M12.5 13l-.8 2.2M16.5 13l-.8 2.2M2 20q2.5-3 5 0t5 0 5 0 5 0",
  /** Its fingertip is at (10, 3). */
  hand: "M8 14V4a2 2 0 0 1 4 0v6l6 1.2a2.5 2.5 0 0 1 2 2.8l-1 6a3 3 0 0 1-3 2.5h-5a3 3 0 0 1-2.4-1.2L4 15.5a1.8 1.8 0 0 1 2.7-2.3z",
};

function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg viewBox="0 0 24 24" class="icon">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** `at` and `size` are in the picture's units. */
function squareAt(screen: ScreenSpace, at: Point, size: number, side: number): Record<string, string> {
  const length = `${size * screen.pixelsPerUnit}px`;
  return { width: length, height: length, transform: centredOn(screen.picturePoint(at), side) };
}

/** A transform that stands something at a place, facing the nearest side. */
function standingAt({ snapshot: { captionLayout, world }, screen }: Props, at: Point): string {
  return centredOn(screen.point(at), nearestSide(captionLayout.sides, world, screen.camera.project(at)));
}

/** The towns that are named, each with the side that its name faces and its place on the screen. A lost town's label takes the place of its name. */
function namedTowns(
  { structures, captionLayout, world, riverWidth }: Snapshot,
  screen: ScreenSpace,
): { town: TownShape; side: Side; at: Point }[] {
  const { camera } = screen;
  return structures.towns
    .filter(({ state, at }) => state !== "lost" && screen.shows(at, NAME_REACH))
    .map((town) => {
      const side = nearestSide(captionLayout.sides, world, camera.project(town.at));
      return { town, side, at: screen.picturePoint(townNameAt(town, riverWidth, side, camera)) };
    });
}

function Tools({ snapshot, screen }: Props): JSX.Element {
  return (
    <>
      {snapshot.trays.map(({ item, at, size, side, ready }) => (
        <div class={ready ? "tool" : "tool waiting"} data-tool={item} style={squareAt(screen, at, 0.92 * size, side)}>
          <Icon name={item} />
        </div>
      ))}
      {snapshot.heldTools.map(({ tool, at, side }) => (
        <div
          class="tool held"
          style={squareAt(screen, towardSide(screen.camera.project(at), side, -HELD_TOOL_OFFSET), HELD_TOOL_SIZE, side)}
        >
          <Icon name={tool} />
        </div>
      ))}
    </>
  );
}

function TownNames({ snapshot, screen }: Props): JSX.Element {
  const { challengeTown, look, mapKey } = snapshot;
  return (
    <>
      {namedTowns(snapshot, screen).map(({ town, side, at }) => {
        const { id, name, state, years, colour, opacity, isReal, waterMetres } = town;
        const note = waterMetres > 0 ? underWaterLabel(waterMetres, mapKey) : !isReal && townYearsLabel(years, mapKey);
        const transform = centredOn(at, side);
        const borderColor = colour === undefined ? undefined : visitorColours(look)[colour];
        return (
          <div
            key={id}
            class={`town ${state} ${waterMetres > 0 ? "wet" : ""}`}
            style={{ transform, opacity, borderColor }}
          >
            <bdi>{name}</bdi> {note && <small dir="auto">{note}</small>}
            {challengeTown?.id === id && <progress value={challengeTown.progress.toFixed(2)} />}
          </div>
        );
      })}
    </>
  );
}

function PlaceMarkers(props: Props): JSX.Element {
  const { snapshot, screen, realRiver } = props;
  return (
    <>
      {markersOf(realRiver, snapshot.structures.towns)
        .filter(({ at }) => screen.shows(at, NAME_REACH))
        .map(({ name, at }) => (
          <div class="place" style={{ transform: standingAt(props, at) }}>
            <bdi class="town">{name}</bdi>
          </div>
        ))}
    </>
  );
}

function Gauges(props: Props): JSX.Element {
  const { gauges, mapKey } = props.snapshot;
  return (
    <>
      {gauges
        .filter(({ at }) => props.screen.shows(at, NAME_REACH))
        .map(({ id, at, waterMetres }) => (
          <div key={id} class="place" style={{ transform: standingAt(props, at) }}>
            <span class={waterMetres > 0 ? "town wet" : "town"}>
              <bdi>{id}</bdi> <small dir="auto">{formatDepth(waterMetres, mapKey.language)}</small>
            </span>
          </div>
        ))}
    </>
  );
}

function InvitingHand({ snapshot: { invitation }, screen }: Props): JSX.Element | null {
  if (!invitation) return null;
  const { from, at, side, pressed, opacity } = invitation;
  return (
    <>
      <div
        class="trail"
        style={{ ...lineBetween(screen.point(from), screen.point(at)), opacity: 0.6 * opacity * pressed }}
      />
      <div
        class="hand"
        style={{
          ...squareAt(screen, screen.camera.project(at), HAND_SIZE, side),
          opacity: opacity * (0.6 + 0.3 * pressed),
        }}
      >
        <div class="ring" style={{ opacity: pressed }} />
        <Icon name="hand" />
      </div>
    </>
  );
}

/** A tilt flattens it. */
function circleOnLand(screen: ScreenSpace, centre: Point, radius: number): Record<string, string> {
  const { camera } = screen;
  const size = (2 * radius * camera.zoom) / Math.max(camera.depthOf(...centre), 0.1);
  const square = squareAt(screen, camera.project(centre), size, 0);
  return { ...square, height: `${size * screen.pixelsPerUnit * camera.cosTilt}px` };
}

/** A place that is out of the picture gives the nearest point of its edge. */
function pointInPicture(camera: Camera, place: Point): Point {
  const { x, y } = camera.positionOf(place);
  return pointAt(camera.frame, x, y);
}

function PresenterMarks({ snapshot: { pointer, whatIf, mapKey, look }, screen }: Props): JSX.Element {
  return (
    <>
      {whatIf && <div class="counted" style={circleOnLand(screen, whatIf.centre, whatIf.radius)} />}
      {whatIf && contains(screen.bounds, ...pointInPicture(screen.camera, whatIf.centre)) && (
        <div class={screen.point(whatIf.centre)[0] < screen.size[0] / 2 ? "what-if right" : "what-if"}>
          <ComparisonTable comparison={whatIf} {...mapKey} riverColour={look.palette.river} />
        </div>
      )}
      {pointer && (
        <div class="presenter-pointer" style={squareAt(screen, screen.camera.project(pointer), POINTER_SIZE, 0)} />
      )}
    </>
  );
}

/** About what each town and its name cover, in CSS pixels. */
export function townBounds(snapshot: Snapshot, screen: ScreenSpace): Rectangle[] {
  return namedTowns(snapshot, screen).map(({ side, at }) => {
    const area = side % 2 === 0 ? MARKER_AREA : MARKER_AREA.toReversed();
    return boxAround(at, area.map((length) => length * screen.pixelsPerUnit) as Point);
  });
}

/** Returns the rectangles that the trays and a real river's markers cover, in CSS pixels. */
export function renderMarkers(container: HTMLElement, props: Props): Rectangle[] {
  render(
    <>
      <PlaceMarkers {...props} />
      <Gauges {...props} />
      <TownNames {...props} />
      <InvitingHand {...props} />
      <Tools {...props} />
      <PresenterMarks {...props} />
    </>,
    container,
  );
  const { snapshot, screen, realRiver } = props;
  return [
    ...snapshot.trays.map(({ at, size }) => screen.square(screen.picturePoint(at), size)),
    ...markersOf(realRiver, snapshot.structures.towns)
      .filter(({ at }) => screen.shows(at))
      .map(({ at }) =>
        boxAround(screen.point(at), MARKER_AREA.map((length) => length * screen.pixelsPerUnit) as Point),
      ),
  ];
}
