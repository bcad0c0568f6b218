import * as z from "zod";

const point = z.tuple([z.number(), z.number()]) as z.ZodType<[number, number]>;

/** How a river's banks have moved: the rate of an average one, in widths a year, and samples along its course. */
const bankFitSchema = z.object({
  rate: z.number(),
  /** Each is x, y, the erodibility there, and the x and y of a drift in widths a year. */
  samples: z.array(z.array(z.number())),
});
export type BankFit = z.output<typeof bankFitSchema>;

/** Where a river may be in so many years. Each area is an outline, and then its holes. */
const fanSchema = z.object({ years: z.number(), areas: z.array(z.array(z.array(point))) });
export type Fan = z.output<typeof fanSchema>;
/** The chance that a point of the later river lies in its fan. */
export const FAN_CHANCE = 0.8;

/**
 * What is known of a real river besides its course. Every point but `origin` is in the course's own terms: river widths
 * east and south of the course's first point. Checkpoints hold a hash of it, so the order of its keys cannot change.
 */
export const riverMapSchema = z.object({
  /** The course's first point: a longitude and latitude, or a table's own x and y. */
  origin: point,
  inDegrees: z.boolean(),
  widthMetres: z.number(),
  name: z.string(),
  /** What the data's licence asks to be shown, such as "© OpenStreetMap contributors". */
  credit: z.string(),
  /** The same reach in earlier years, oldest first. */
  earlier: z.array(z.object({ year: z.number(), course: z.array(point) })),
  places: z.array(z.object({ name: z.string(), kind: z.enum(["town", "marker"]), at: point })),
  /** The calendar year of the course, if it is known. */
  year: z.number().optional(),
  /** A map or an air photo: its full path, and its top left, top right and bottom left corners. */
  picture: z
    .object({
      file: z.string(),
      corners: z.array(point).length(3),
      /** When the file was last saved, so that a new picture under the same name changes the settings. */
      modified: z.number().optional(),
    })
    .optional(),
  /** These three follow from the rest, or only furnish it, so the hash leaves them out. */
  fit: bankFitSchema.optional(),
  fans: z.array(fanSchema).optional(),
  /** Outlines of lakes, and lines of other streams, upstream first. */
  waters: z.object({ lakes: z.array(z.array(point)), streams: z.array(z.array(point)) }).optional(),
});

export type RiverMap = z.output<typeof riverMapSchema>;

export const NO_MAP: RiverMap = {
  name: "",
  credit: "",
  widthMetres: 0,
  origin: [0, 0],
  inDegrees: false,
  earlier: [],
  places: [],
};
