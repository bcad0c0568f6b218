// GDAL and PROJ, as WebAssembly. They see only the files that are copied into their memory, and no disk or network.

import { createRequire } from "node:module";
import { dirname } from "node:path";
import { quoted, UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { cleanText } from "../fields.ts";
import type { Conversion } from "../map-frame.ts";

export type Driver = "ESRI Shapefile" | "GPKG" | "GeoJSON" | "KML" | "GPX" | "GML" | "XLSX" | "ODS" | "GTiff" | "JPEG";

interface Handle {
  pointer: number;
  path: string;
}
type Program = (handle: Handle, options: string[], outputName?: string) => Promise<{ local: string }>;

/** The part of gdal3.js that is used. Its own types leave out `Module`, without which no driver can be named. */
interface Library {
  ogr2ogr: Program;
  gdal_translate: Program;
  ogrinfo(handle: Handle, options: string[]): Promise<{ layers: VectorLayer[] }>;
  gdalinfo(handle: Handle, options: string[]): Promise<RasterInfo>;
  Module: {
    ccall<Result = number>(name: string, returns: string | null, types: string[], args: unknown[]): Result;
    _malloc(bytes: number): number;
    _free(address: number): void;
    stringToUTF8(text: string, address: number, room: number): void;
    HEAPU32: Uint32Array;
    HEAPF64: Float64Array;
    FS: {
      writeFile(path: string, bytes: Uint8Array): void;
      readFile(path: string): Uint8Array;
      readdir(path: string): string[];
      unlink(path: string): void;
    };
  };
}

export interface VectorLayer {
  name: string;
  geometryFields: { coordinateSystem?: { wkt: string } | null }[];
}

export interface RasterInfo {
  size: [width: number, height: number];
  geoTransform?: number[];
  coordinateSystem?: { wkt: string };
  metadata: Record<string, Record<string, string> | undefined>;
  bands: { type: string; colorInterpretation: string }[];
}

const FOLDERS = { input: "/input", output: "/output" };
const SAY_WHY_NOT = 0x40;
/** x is the easting or the longitude, whatever order the projection's authority gives. */
const TRADITIONAL_AXES = 0;

let loading: Promise<Library> | undefined;
/** Its files have fixed names, so one is open at a time. */
let turn: Promise<unknown> = Promise.resolve();
let lastError = "";

function load(): Promise<Library> {
  const require = createRequire(import.meta.url);
  const script = require.resolve("#gdal/gdal3.cjs");
  const errorHandler = (text: string): void => {
    if (text.startsWith("ERROR")) lastError ||= text.replace(/^ERROR \d+: /, "");
  };
  const start = require(script) as (options: object) => Promise<Library>;
  return (loading ??= start({ path: dirname(script), errorHandler, logHandler: () => {} }));
}

/** GDAL reports some faults and then goes on with what it has, so any error at all refuses the file. */
function refuseOnError(driver: Driver, failed = false): void {
  const reason = cleanText(lastError)
    .replaceAll(/\/(in|out)put\//g, "")
    .replace(/\.$/, "")
    .slice(0, 200);
  if (failed || reason)
    throw new UserError(
      `it is damaged, or is a kind of ${driver.replace("GPKG", "GeoPackage")} that cannot be read${reason && ` (${reason})`}`,
    );
}

/** An open file. */
export class Dataset {
  constructor(
    private readonly library: Library,
    private readonly handle: Handle,
    private readonly driver: Driver,
  ) {}

  async layers(): Promise<VectorLayer[]> {
    return (await this.#checked(this.library.ogrinfo(this.handle, ["-so", "-nocount", "-noextent"]))).layers;
  }

  raster(): Promise<RasterInfo> {
    return this.#checked(this.library.gdalinfo(this.handle, []));
  }

  /** Runs one of GDAL's programs, and returns the file that it writes. */
  async convert(program: "ogr2ogr" | "gdal_translate", options: string[]): Promise<Buffer> {
    const { FS } = this.library.Module;
    const { local } = await this.#checked(this.library[program](this.handle, options, "converted"));
    const bytes = Buffer.from(FS.readFile(local));
    FS.unlink(local);
    return bytes;
  }

  async #checked<Result>(work: Promise<Result>): Promise<Result> {
    const result = await work.catch(() => undefined);
    refuseOnError(this.driver, !result);
    return result!;
  }
}

function open({ Module }: Library, path: string, driver: Driver): number {
  // A list of one name, as C has it: its address, a null, and then the name itself.
  const list = Module._malloc(64);
  Module.HEAPU32.set([list + 8, 0], list / 4);
  Module.stringToUTF8(driver, list + 8, 56);
  const types = ["string", "number", "number", "number", "number"];
  const pointer = Module.ccall("GDALOpenEx", "number", types, [path, SAY_WHY_NOT, list, 0, 0]);
  Module._free(list);
  return pointer;
}

/** Opens a file with one driver, and no other. `parts` are its bytes and its sidecars', by their endings, its own first. */
export function withDataset<Result>(
  driver: Driver,
  parts: Record<string, Uint8Array | undefined>,
  use: (dataset: Dataset) => Promise<Result>,
  config: Record<string, string> = {},
): Promise<Result> {
  const work = async (): Promise<Result> => {
    const library = await load();
    const { Module } = library;
    lastError = "";
    for (const entry of Object.entries(config)) Module.ccall("CPLSetConfigOption", null, ["string", "string"], entry);
    for (const [ending, bytes] of Object.entries(parts))
      if (bytes) Module.FS.writeFile(`${FOLDERS.input}/map${ending}`, bytes);
    const path = `${FOLDERS.input}/map${Object.keys(parts)[0]}`;
    const pointer = open(library, path, driver);
    try {
      refuseOnError(driver, pointer === 0);
      return await use(new Dataset(library, { pointer, path }, driver));
    } finally {
      Module.ccall("GDALClose", null, ["number"], [pointer]);
      Module.ccall("CPLErrorReset", null, [], []);
      for (const folder of Object.values(FOLDERS))
        for (const name of Module.FS.readdir(folder)) if (!name.startsWith(".")) Module.FS.unlink(`${folder}/${name}`);
    }
  };
  return (turn = turn.then(work, work));
}

export const isOnEarth = ([longitude, latitude]: Point): boolean =>
  Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90;

function unreadableProjection(projection: string): UserError {
  const name = /"(.*?)"/.exec(projection)?.[1] ?? projection;
  return new UserError(`its projection, ${quoted(name)}, is not one that can be read. Export it in WGS 84`);
}

/** From a projection, given as well-known text, to longitude and latitude. */
export async function toDegrees(projection: string): Promise<Conversion> {
  const { Module } = await load();
  const call = (name: string, ...args: (string | number)[]): number =>
    Module.ccall(
      name,
      "number",
      args.map((arg) => typeof arg),
      args,
    );
  const [from, to] = [projection.trim(), "EPSG:4326"].map((definition) => {
    const system = call("OSRNewSpatialReference", 0);
    call("OSRSetAxisMappingStrategy", system, TRADITIONAL_AXES);
    if (call("OSRSetFromUserInput", system, definition) !== 0) throw unreadableProjection(projection);
    return system;
  });
  const transform = call("OCTNewCoordinateTransformation", from, to);
  if (!transform) throw unreadableProjection(projection);
  return (point) => {
    const address = Module._malloc(16);
    Module.HEAPF64.set(point, address / 8);
    const isDone = call("OCTTransform", transform, 1, address, address + 8, 0);
    const degrees = [...Module.HEAPF64.subarray(address / 8, address / 8 + 2)] as Point;
    Module._free(address);
    if (isDone && isOnEarth(degrees)) return degrees;
    throw new UserError(
      `${quoted(point)} is outside its projection, or is not a longitude and latitude. Export it in WGS 84`,
    );
  };
}
