// What stands at a place in the world, but is not part of the land: trays, held tools, names, the inviting hand
// and a presenter's marks.
import { type JSX, render } from "preact";
import { contains, type Point, pointBetween, type Rectangle } from "#core/geometry/geometry.ts";
import { nearestSide } from "#core/geometry/sides.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { markersOf, type RealRiver } from "#core/real-river/real-river.ts";
import { pointAt } from "#core/geometry/world.ts";
import { Camera } from "#core/geometry/camera.ts";
import { ComparisonTable } from "./comparison-table.tsx";
import { Icon } from "./icons.tsx";
import { DepthGraph, SectionGraph } from "./lesson-graphs.tsx";
import { Tools } from "./tool-markers.tsx";
import { NAME_AREA, NAME_REACH, TownNames } from "./town-markers.tsx";
import { boxAround, centredOn, lineBetween, type ScreenSpace } from "./screen-space.ts";
import { formatDepth } from "#core/picture/text-format.ts";

/** In the picture's units. */
const HAND_SIZE = 4.6;
const POINTER_SIZE = 5;

interface Props {
  snapshot: Snapshot;
  screen: ScreenSpace;
  realRiver?: RealRiver;
  /** The keyboard's, in the picture. */
  cursor?: Point;
}

/** A transform that stands something at a place, facing the nearest side. */
function standingAt({ snapshot: { captionLayout, world }, screen }: Props, at: Point): string {
  return centredOn(screen.point(at), nearestSide(captionLayout.sides, world, screen.camera.project(at)));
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
          ...screen.squareStyle(screen.camera.project(at), HAND_SIZE, side),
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
  const square = screen.squareStyle(camera.project(centre), size, 0);
  return { ...square, height: `${size * screen.pixelsPerUnit * camera.cosTilt}px` };
}

function PresenterMarks({ snapshot, screen }: Props): JSX.Element {
  const { pointer, comparison, section, mapKey, look } = snapshot;
  const subject =
    comparison?.centre ?? (section && pointBetween(section.from, section.to, section.pointer / section.ground.length));
  const isHigh = subject && screen.point(subject)[1] < screen.size[1] / 3;
  return (
    <>
      {comparison && <div class="counted" style={circleOnLand(screen, comparison.centre, comparison.radius)} />}
      {section && (
        <div class="section-line" style={lineBetween(screen.point(section.from), screen.point(section.to))} />
      )}
      {subject && contains(screen.bounds, ...pointInPicture(screen.camera, subject)) && (
        <div class={isHigh ? "what-if low" : "what-if"}>
          {comparison && <ComparisonTable comparison={comparison} {...mapKey} riverColour={look.palette.river} />}
          {comparison?.graph && <DepthGraph {...comparison.graph} {...mapKey} />}
          {section && <SectionGraph section={section} {...mapKey} />}
        </div>
      )}
      {pointer && (
        <div class="presenter-pointer" style={screen.squareStyle(screen.camera.project(pointer), POINTER_SIZE, 0)} />
      )}
    </>
  );
}

/** A place that is out of the picture gives the nearest point of its edge. */
function pointInPicture(camera: Camera, place: Point): Point {
  const { x, y } = camera.positionOf(place);
  return pointAt(camera.frame, x, y);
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
      .map(({ at }) => boxAround(screen.point(at), NAME_AREA.map((length) => length * screen.pixelsPerUnit) as Point)),
  ];
}
