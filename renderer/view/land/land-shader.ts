import { INKS } from "#config/look-colours.ts";
import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import { contains, expand, smoothstep } from "#core/geometry/geometry.ts";
import { DATED_COURSE_INTERVAL, datedCourses } from "#core/history/dated-courses.ts";
import { type ChannelRecord, ribbonOfRecord } from "#core/history/lines.ts";
import type { OccupancyGrid } from "#core/history/occupancy-grid.ts";
import { FLOODPLAIN_MEMORY, type RecentHistory } from "#core/history/recent-history.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { rgb } from "../colour.ts";
import type { FullscreenPass, Graphics } from "../gl/graphics.ts";
import type { DrawRibbon } from "../gl/ribbon-renderer.ts";
import { compileForEachLook, LOOK_STYLES } from "../look-shading.ts";
import { BaseMapTexture } from "./base-map.ts";
import type { FloodplainTexture } from "./floodplain-texture.ts";
import { OccupancyTexture } from "./occupancy-texture.ts";
import type { RelicTexture } from "./relic-texture.ts";
import { TerrainTexture } from "./terrain-texture.ts";
import daylightShader from "#shaders/land/daylight.glsl";
import mapLightShader from "#shaders/land/map-light.glsl";
import courseShader from "#shaders/floodplain/dated-course.glsl";
import { RenderTarget } from "../gl/render-target.ts";
import { compileTowns } from "./towns.ts";
import { Viewport } from "../gl/viewport.ts";

interface LandDraw {
  snapshot: Snapshot;
  history: RecentHistory;
  floodplain: FloodplainTexture;
  relics: RelicTexture;
  viewport: Viewport;
}

/** Shades land in two passes. The first finds its colour and shape, with the towns on it. The second lights it. */
export class LandShader {
  readonly #occupancy: OccupancyTexture;
  readonly #terrain: TerrainTexture;
  readonly #baseMap: BaseMapTexture;
  readonly #ribbons = new WeakMap<ChannelRecord, Float32Array>();
  readonly #looks: Record<string, FullscreenPass>;
  readonly #daylight: FullscreenPass;
  readonly #mapLight: FullscreenPass;
  readonly #drawTowns: (snapshot: Snapshot) => void;
  readonly #drawCourse: DrawRibbon;

  constructor(private readonly graphics: Graphics) {
    this.#occupancy = new OccupancyTexture(graphics.gl);
    this.#terrain = new TerrainTexture(graphics.gl);
    this.#baseMap = new BaseMapTexture(graphics.gl);
    this.#looks = compileForEachLook("land", (fragment) => graphics.ground(fragment));
    this.#daylight = graphics.ground(daylightShader);
    this.#mapLight = graphics.ground(mapLightShader);
    this.#drawTowns = compileTowns(graphics);
    this.#drawCourse = graphics.ribbons.compile(courseShader);
  }

  /** Every strip draws the same few courses, so their ribbons are kept. */
  #ribbonOf(scar: ChannelRecord): Float32Array {
    if (!this.#ribbons.has(scar)) this.#ribbons.set(scar, ribbonOfRecord(scar));
    return this.#ribbons.get(scar)!;
  }

  loadBaseMap(image: HTMLImageElement | undefined): void {
    this.#baseMap.load(image);
  }

  loadOccupancy(grid: OccupancyGrid): void {
    this.#occupancy.load(grid);
  }

  drawSurface({ snapshot, history, floodplain, relics, viewport }: LandDraw): void {
    const { look, shownTick, world } = snapshot;
    this.#looks[look.name]({
      blend: "replace",
      uniforms: {
        ...floodplain.uniforms(shownTick),
        ...this.#occupancy.uniforms,
        ...this.#terrain.uniforms(history, snapshot),
        ...this.#baseMap.uniforms(history.realRiver?.picture, LOOK_STYLES[look.name].baseMapOpacity),
        u_longRun: smoothstep(0.6, 0.75, (shownTick - (history.clearedAt ?? 0)) / FLOODPLAIN_MEMORY),
        u_worldCorner: [world[2], world[3]],
        u_hardGround: look.hardGround,
        u_relics: relics.texture,
        u_farmland: look.fields,
        u_isSavanna: look.isSavanna,
        u_hasFields: look.fields > 0,
        u_seesBeyond: viewport.footprint.some((corner) => !contains(expand(world, 0.01), ...corner)),
        u_inks: INKS.flatMap((ink) => rgb(look.palette[ink] ?? look.palette.land)),
        u_courseInterval: DATED_COURSE_INTERVAL / TICKS_PER_SECOND,
      },
    });
    // Alpha holds the ground's height, which nothing that lies on it may change.
    this.graphics.gl.colorMask(true, true, true, false);
    for (const { scar, inkIndex, colour, life } of datedCourses(history, shownTick, look)) {
      this.#drawCourse({
        ribbon: this.#ribbonOf(scar),
        uniforms: { u_colour: rgb(colour), u_opacity: Math.sqrt(life), u_hatching: inkIndex },
      });
    }
    this.#drawTowns(snapshot);
    this.graphics.gl.colorMask(true, true, true, true);
  }

  drawLight({ look }: Snapshot, surface: RenderTarget): void {
    const draw = LOOK_STYLES[look.name].hasSky ? this.#daylight : this.#mapLight;
    draw({ blend: "replace", uniforms: { u_albedo: surface.texture, u_shape: surface.shape } });
  }
}
