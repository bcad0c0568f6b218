import type { RecentHistory } from "../history/recent-history.ts";
import type { HistoryRecord } from "../history/records.ts";
import type { Landscape, LandscapeState } from "../landscape/landscape.ts";
import type { RealRiver } from "../real-river/real-river.ts";

/** A moment that the show can go back to: the landscape, and the records that its land is drawn from. */
export interface SavedScene {
  tick: number;
  landscape: LandscapeState;
  records: HistoryRecord[];
  realRiver?: RealRiver;
}

/** A scene that has been saved or, with no `scene`, deleted. */
export interface SceneChange {
  name: string;
  scene?: SavedScene;
}

export function sceneOf(landscape: Landscape, { records, realRiver }: RecentHistory): SavedScene {
  return { tick: landscape.tick, landscape: landscape.save(), records: [...records], realRiver };
}
