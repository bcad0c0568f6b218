// The trays, the tools in visitors' hands, and the keyboard's cursor.
import type { JSX } from "preact";
import { FLOOD_ZONE_COLOURS } from "#config/look-colours.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { towardSide } from "#core/geometry/sides.ts";
import type { HeldTool, Snapshot } from "#core/picture/snapshot.ts";
import { Icon } from "./icons.tsx";
import type { ScreenSpace } from "./screen-space.ts";

/** In the picture's units. A held tool floats beyond the finger, where the hand does not hide it. */
const HELD_TOOL_SIZE = 3.6;
const HELD_TOOL_OFFSET = 5.4;
const CURSOR_SIZE = 3;
/** A word of more letters is set smaller, to fit its button. */
const FITTING_LETTERS = 7;
const ZONE_WORDS = ["floods-often", "floods-sometimes", "floods-rarely", "above-floods"] as const;
const FAST_GROWTH = 0.6;

interface Props {
  snapshot: Snapshot;
  screen: ScreenSpace;
  /** The keyboard's, in the picture. */
  cursor?: Point;
}

function SiteNote({
  site,
  words,
}: {
  site: NonNullable<HeldTool["site"]>;
  words: Snapshot["mapKey"]["words"];
}): JSX.Element {
  return (
    <div class="site">
      <div>
        <i style={{ background: FLOOD_ZONE_COLOURS[site.zone] }} /> <bdi>{words[ZONE_WORDS[site.zone]]}</bdi>
      </div>
      <bdi>{words[site.growth >= FAST_GROWTH ? "grows-fast" : "grows-slowly"]}</bdi>
    </div>
  );
}

/** What has been drawn, but will not be built. */
function Excess({ snapshot, screen }: Props): JSX.Element | null {
  const lines = snapshot.heldTools.flatMap(({ plan }) => plan?.excess ?? []);
  if (lines.length === 0) return null;
  return (
    <svg class="excess" width={screen.size[0]} height={screen.size[1]}>
      {lines.map((line) => (
        <polyline points={line.map((at) => screen.point(at).map(Math.round).join(",")).join(" ")} />
      ))}
    </svg>
  );
}

export function Tools(props: Props): JSX.Element {
  const { snapshot, screen, cursor } = props;
  const { trays, heldTools, mapKey } = snapshot;
  const chosen = heldTools.length === 0 && trays.find(({ state, item }) => state === "chosen" && item !== "flood");
  return (
    <>
      {trays.map(({ item, at, size, side, state }) => {
        const word = mapKey.words[item];
        const fontSize = `${0.225 * size * screen.pixelsPerUnit * Math.min(1, FITTING_LETTERS / word.length)}px`;
        return (
          <div
            class={`tool ${state}`}
            data-tool={item}
            style={{ ...screen.squareStyle(at, 0.94 * size, side), fontSize }}
          >
            <Icon name={item} />
            <bdi>{word}</bdi>
          </div>
        );
      })}
      <Excess {...props} />
      {heldTools.map(({ tool, at, side, site }) => (
        <div
          class="tool held"
          style={screen.squareStyle(
            towardSide(screen.camera.project(at), side, -HELD_TOOL_OFFSET),
            HELD_TOOL_SIZE,
            side,
          )}
        >
          <Icon name={tool} />
          {site && <SiteNote site={site} words={mapKey.words} />}
        </div>
      ))}
      {cursor && (
        <div class="keyboard-cursor" style={screen.squareStyle(cursor, CURSOR_SIZE, 0)}>
          {chosen && <Icon name={chosen.item} />}
        </div>
      )}
    </>
  );
}
