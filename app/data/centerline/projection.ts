import { quoted, UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { WGS_84 } from "./formats/layer.ts";
import type { Conversion } from "./map-frame.ts";

export const isOnEarth = ([longitude, latitude]: Point): boolean =>
  Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90;

/**
 * Older national datums that proj4 does not know by the names in a Shapefile's .prj, with their EPSG codes. Without
 * them a river would lie up to a few hundred metres from its towns.
 */
const DATUM_CODES: Record<string, number | undefined> = {
  D_Australian_1966: 4202,
  D_Australian_1984: 4203,
  D_Belge_1972: 4313,
  D_Corrego_Alegre: 4225,
  D_Deutsches_Hauptdreiecksnetz: 4314,
  D_European_1950: 4230,
  D_GGRS_1987: 4121,
  D_Hungarian_1972: 4237,
  D_KKJ: 4123,
  D_Lisbon: 4207,
  D_Monte_Mario: 4265,
  D_New_Zealand_1949: 4272,
  D_NTF: 4275,
  D_Provisional_S_American_1956: 4248,
  D_Pulkovo_1942: 4284,
  D_RT_1990: 4124,
  D_South_American_1969: 4618,
  D_Tokyo: 4301,
};

/** A projection's code is better than its text, which seldom says how its datum lies. */
async function definitionOf(projection: string): Promise<string> {
  const code = /(?:^EPSG:|AUTHORITY\["EPSG", ?")(\d+)(?:"\]\])?$/.exec(projection)?.[1];
  const listed = code && (await import("proj4-list")).default[`EPSG:${code}`];
  if (listed) return listed[1];
  return (
    projection
      .replace(/(?<=DATUM\[")\w+/, (name) => (DATUM_CODES[name] ? `EPSG_${DATUM_CODES[name]}` : name))
      // proj4 misreads these two of Esri's names.
      .replace('"Longitude_Of_Origin"', '"Central_Meridian"')
      .replace('"Stereographic_North_Pole"', '"Polar Stereographic (variant B)"')
  );
}

async function inverseOf(projection: string): Promise<Conversion> {
  if (projection === WGS_84) return (point) => point;
  const { default: proj4 } = await import("proj4");
  const definition = await definitionOf(projection);
  try {
    return proj4(definition).inverse;
  } catch {
    const name = /"(.*?)"/.exec(projection)?.[1] ?? projection;
    throw new UserError(`its projection, ${quoted(name)}, is not one that can be read. Export it in WGS 84`);
  }
}

/** From a projection, given as well-known text or an EPSG code, to longitude and latitude. */
export async function toDegrees(projection: string): Promise<Conversion> {
  const inverse = await inverseOf(projection.trim());
  return (point) => {
    const degrees = inverse(point);
    if (degrees && isOnEarth(degrees)) return degrees;
    const fault = projection === WGS_84 ? "is not a longitude and latitude" : "is outside its projection";
    throw new UserError(`${quoted(point)} ${fault}. Export it in WGS 84`);
  };
}
