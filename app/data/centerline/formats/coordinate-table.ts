import papa from "papaparse";
import { quoted, UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { metresIn, WIDTH_FIELD } from "../fields.ts";
import { type Feature, type Layer } from "./layer.ts";

/** In order of preference. Commas and spaces come last, since they also occur inside numbers. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const SAMPLED_ROWS = 60;
const SAMPLED_CHARACTERS = 2 ** 18;
const X_HEADING = /^(x|e|east(ing)?|rechtswert)$/;
const Y_HEADING = /^(y|n|north(ing)?|hochwert)$/;
const LONGITUDE_HEADING = /^(lon|lng|long|longitude?|longitudine|lange|langengrad)$/;
const LATITUDE_HEADING = /^(lat|latitude?|latitudine|breite|breitengrad)$/;
const NUMERAL = /^[+-]?[\d.,]*\d[.,]?(e[+-]?\d+)?$/i;

export interface TableOptions {
  /** Whether the rows make a line, or each is a place with a name. */
  rowsAre: "line" | "places";
  /** Which pair of columns to take if there are both. */
  preferDegrees?: boolean;
}

interface Columns {
  /** The x and y columns, or the longitude and latitude. */
  columns: number[];
  inDegrees: boolean;
  headings: string[];
  /** The first row of data. */
  start: number;
}

/** Removes spaces and apostrophes between thousands (1'000), and turns the typographic minus into a hyphen. */
const cleanCell = (cell = ""): string => cell.replaceAll(/[\s']|°$/g, "").replace("−", "-");
const isNumeric = (cell: string | undefined): boolean => NUMERAL.test(cleanCell(cell));
const isData = (row: string[]): boolean => row.filter(isNumeric).length >= 2;
const wordsOf = (heading: string): string[] =>
  heading
    .toLowerCase()
    .replaceAll("ä", "a")
    .split(/[^a-z]+/);
const hasWord = (cell: string, heading: RegExp): boolean => wordsOf(cell).some((word) => heading.test(word));

/** With spaces as the delimiter, a run of them counts as one. */
const collapseSpaces = (text: string, delimiter: string): string =>
  delimiter === " " ? text.replaceAll(/^ +| +(?= )/gm, "") : text;

/** Parses the first rows with the first delimiter that gives nearly as many rows of numbers as any other. */
function sampleRows(text: string): { delimiter: string; rows: string[][] } {
  const start = text.slice(0, SAMPLED_CHARACTERS);
  const samples = DELIMITERS.map((delimiter) => {
    const rows = papa.parse<string[]>(collapseSpaces(start, delimiter), { delimiter, preview: 2 * SAMPLED_ROWS }).data;
    // The sample may end in the middle of a row.
    if (start.length < text.length && rows.length < 2 * SAMPLED_ROWS) rows.pop();
    return { delimiter, rows, score: rows.slice(0, SAMPLED_ROWS).filter(isData).length };
  });
  const best = Math.max(...samples.map(({ score }) => score));
  if (best === 0)
    throw new UserError(
      "it has no rows with two numbers. It should be a map file, or a table of x and y in metres, or of longitude and latitude in decimal degrees",
    );
  return samples.find(({ score }) => score >= 0.9 * best)!;
}

/** The columns that have these two headings, if the row has both. */
function findPair(row: string[], headings: RegExp[]): number[] | undefined {
  const [x, y] = headings.map((heading) => {
    const first = row.findIndex((cell) => heading.test(wordsOf(cell.trim())[0]));
    return first >= 0 ? first : row.findIndex((cell) => hasWord(cell, heading));
  });
  return x >= 0 && y >= 0 && x !== y ? [x, y] : undefined;
}

function findColumns(rows: string[][], preferDegrees = false): Columns {
  // A title may hold numbers too, so the header is looked for first.
  for (const [i, headings] of rows.slice(0, SAMPLED_ROWS).entries()) {
    const degrees = findPair(headings, [LONGITUDE_HEADING, LATITUDE_HEADING]);
    // The N in "Latitude (N)" does not stand for a northing.
    const others = headings.map((cell, column) => (degrees?.includes(column) ? "" : cell));
    const metres = findPair(others, [X_HEADING, Y_HEADING]);
    const columns = preferDegrees ? (degrees ?? metres) : (metres ?? degrees);
    if (columns) return { columns, inDegrees: columns === degrees, headings, start: i + 1 };
  }
  const start = rows.findIndex(isData);
  const sample = rows.slice(start, start + SAMPLED_ROWS).filter(isData);
  const isRowNumber = (column: number): boolean => {
    const first = Number(sample[0][column]);
    return first <= 1 && sample.every((row, i) => Number(row[column]) === first + i);
  };
  const numericColumns = [...sample[0].keys()].filter((column) => sample.every((row) => isNumeric(row[column])));
  const columns = numericColumns.length > 2 ? numericColumns.filter((column) => !isRowNumber(column)) : numericColumns;
  if (columns.length !== 2)
    throw new UserError(
      `it has ${numericColumns.length} columns of numbers, and no header to say which are x and y. Add a first row that does`,
    );
  return { columns, inDegrees: false, headings: [], start };
}

/** Finds the decimal mark. A comma is decimal unless it could separate thousands, as in 1,234. */
function decimalMark(cells: string[]): string {
  const both = cells.find((cell) => cell.includes(",") && cell.includes("."));
  if (both) return both.lastIndexOf(",") > both.lastIndexOf(".") ? "," : ".";
  const commas = cells.filter((cell) => cell.includes(","));
  if (commas.length === 0 || commas.some((cell) => /,.*,/.test(cell))) return ".";
  if (commas.some((cell) => !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell))) return ",";
  throw new UserError(
    `the comma in ${quoted(commas[0])} could mark decimals or thousands. Save it without thousands separators`,
  );
}

/** Calls `onData` with the x and y cells of every row of data, and the row itself. */
function forEachRow(
  text: string,
  delimiter: string,
  { columns, start, inDegrees }: Columns,
  rowsAre: TableOptions["rowsAre"],
  onData: (x: string, y: string, row: string[]) => void,
): void {
  let rowNumber = 0;
  let hasData = false;
  let firstBadRow: UserError | undefined;
  const onRow = (row: string[]): void => {
    if (++rowNumber <= start) return;
    const x = cleanCell(row[columns[0]]);
    const y = cleanCell(row[columns[1]]);
    const hasX = NUMERAL.test(x);
    const hasY = NUMERAL.test(y);
    const isTextAfterData = !hasX && !hasY && hasData && x + y !== "";
    // Such as a place whose position is in degrees and minutes.
    const isBadPlace = rowsAre === "places" && !(hasX && hasY) && /\d/.test(x) && /\d/.test(y);
    // A place may have no position yet.
    if (rowsAre === "places" && !(hasX && hasY) && !isBadPlace) return;
    // Text after the data is only an error if more numbers follow it. Otherwise it is a closing note.
    if (hasX !== hasY || isTextAfterData || isBadPlace)
      firstBadRow ??= new UserError(
        `row ${rowNumber} should have a number for ${inDegrees ? "longitude and for latitude, in decimal degrees" : "x and for y"}, not ${quoted(`${x} and ${y}`)}`,
      );
    if (!hasX && !hasY && !isBadPlace) return;
    if (firstBadRow) throw firstBadRow;
    hasData = true;
    onData(x, y, row);
  };
  // In chunks, so that the whole table is never in memory as arrays. Papa Parse holds on to each chunk, so it is
  // emptied.
  const config = {
    delimiter,
    chunkSize: 2 ** 18,
    chunk: ({ data }: { data: string[][] }): void => data.splice(0).forEach(onRow),
  };
  papa.parse(collapseSpaces(text, delimiter), config as papa.ParseConfig);
}

/** `cells` is a flat list of x and y. */
function toPoints(cells: string[], inDegrees: boolean): Point[] {
  // Degrees never reach a thousand.
  const thousandsMark = inDegrees ? " " : decimalMark(cells) === "," ? "." : ",";
  const toNumber = (cell: string): number => {
    const number = Number(cell.replaceAll(thousandsMark, "").replace(",", "."));
    if (!Number.isFinite(number)) throw new UserError(`${quoted(cell)} is not a number`);
    return number;
  };
  return Array.from({ length: cells.length / 2 }, (_, i) => [toNumber(cells[2 * i]), toNumber(cells[2 * i + 1])]);
}

/** A table, as a spreadsheet may have saved it. A column of years divides its rows into several lines. */
export function readTable(typed: string, { rowsAre, preferDegrees }: TableOptions): Layer {
  const text = typed.normalize("NFKC");
  const { delimiter, rows } = sampleRows(text);
  const found = findColumns(rows, preferDegrees);
  const headings = found.headings.map((heading) => heading.trim());
  const year = headings.findIndex((heading) => /^year$/i.test(heading));
  const width = headings.findIndex((heading) => WIDTH_FIELD.test(heading));
  const cells: string[] = [];
  const groups: { row: string[]; first: number; widths: number[] }[] = [];
  forEachRow(text, delimiter, found, rowsAre, (x, y, row) => {
    // A year may be written only on its first row.
    const isNewYear = row[year]?.trim() && row[year] !== groups.at(-1)?.row[year];
    if (rowsAre === "places" || groups.length === 0 || isNewYear)
      groups.push({ row, first: cells.length / 2, widths: [] });
    else if (x === cells.at(-2) && y === cells.at(-1)) return;
    if (width >= 0) groups.at(-1)!.widths.push(metresIn(row[width]));
    cells.push(x, y);
  });
  const all = toPoints(cells, found.inDegrees);
  const features = groups.map(({ row, first, widths }, i): Feature => {
    const points = all.slice(first, groups[i + 1]?.first);
    if (rowsAre === "places")
      return {
        fields: Object.fromEntries(headings.map((heading, column) => [heading, row[column]])),
        lines: [],
        points,
      };
    const known = widths.filter(Boolean).sort((a, b) => a - b);
    return { fields: { year: row[year], width: known[known.length >> 1] }, lines: [points], points: [] };
  });
  return { features, inDegrees: found.inDegrees };
}
