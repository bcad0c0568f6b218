// The part of a snapshot that shows visitors' tools.
import { growthRate } from "../landscape/towns.ts";
import { distanceToRiver } from "../models/near-river.ts";
import type { HeldTool, Snapshot } from "../picture/snapshot.ts";
import { waitingTools } from "../visitors/tapped-tools.ts";
import { buttonAt, type TrayButton, trayButtons } from "../visitors/trays.ts";
import { floodLevels, floodZoneAt } from "../water/flood-zones.ts";
import type { Show } from "./show.ts";

export function trayShapes(show: Show): Snapshot["trays"] {
  const { floods } = show.landscape;
  const stateOf = (item: TrayButton["item"], side: number): Snapshot["trays"][number]["state"] => {
    if (item === "today") return show.landscape.run.realRun?.stage === "present" ? "waiting" : "ready";
    if (item !== "flood") return show.holdsTool(item, side) ? "chosen" : "ready";
    return floods.underWay ? "waiting" : floods.isRequested ? "chosen" : "ready";
  };
  return trayButtons(show.landscape).map((button) => ({ ...button, state: stateOf(button.item, button.side) }));
}

export function heldToolShapes({ fingers, landscape, tick }: Show): Pick<Snapshot, "heldTools" | "floodZones"> {
  const { ground, river, structures } = landscape;
  const { down, tapped } = fingers.state;
  const heldTools = down.flatMap(({ tool, at, side, plan, button, inPicture }): HeldTool[] => {
    const isOnLand = tool === "town" && ground && !(button && buttonAt([button], inPicture));
    const place = isOnLand ? structures.towns.siteNear(at) : undefined;
    const site = place && { zone: floodZoneAt(ground!, place), growth: growthRate(distanceToRiver(river, place)) };
    return tool === "bend" ? [] : [{ tool, at, side, plan, site }];
  });
  const placesTown = [...down, ...waitingTools(tapped, tick)].some(({ tool }) => tool === "town");
  return {
    heldTools,
    floodZones: placesTown && ground ? { levels: floodLevels(ground), bounds: ground.grid.bounds } : undefined,
  };
}
