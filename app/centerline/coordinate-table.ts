import papa from "papaparse";
import { quoted, UserError } from "../../config/user-error.ts";
import type { Point } from "../../renderer/core/river/geometry.ts";

/** In order of preference. Commas and spaces come last, since they also occur inside numbers. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const SAMPLED_ROWS = 60;
const SAMPLED_CHARACTERS = 2 ** 18;
const X_HEADING = /^(x|e|east(ing)?|rechtswert)$/;
const Y_HEADING = /^(y|n|north(ing)?|hochwert)$/;
const DEGREES = /^(lon|lng|long|longitude|lat|latitude)$/;
const NUMERAL = /^[+-]?[\d.,]*\d[.,]?(e[+-]?\d+)?$/i;

/** Removes spaces and apostrophes between thousands (1'000), and turns the typographic minus into a hyphen. */
const cleanCell = (cell = ""): string => cell.replaceAll(/[\s']/g, "").replace("−", "-");
const isNumeric = (cell: string | undefined): boolean => NUMERAL.test(cleanCell(cell));
const isData = (row: string[]): boolean => row.filter(isNumeric).length >= 2;
const wordsOf = (heading: string): string[] => heading.toLowerCase().split(/[^a-z]+/);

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
    throw new UserError("it has no rows with two numbers. It should be GeoJSON, or a table of x and y in metres");
  return samples.find(({ score }) => score >= 0.9 * best)!;
}

/** The x and y columns, and the first row of data. */
function findColumns(rows: string[][]): { columns: number[]; start: number } {
  // A title may hold numbers too, so the header is looked for first.
  for (const [i, row] of rows.slice(0, SAMPLED_ROWS).entries()) {
    const find = (heading: RegExp): number => {
      const first = row.findIndex((cell) => heading.test(wordsOf(cell.trim())[0]));
      return first >= 0 ? first : row.findIndex((cell) => wordsOf(cell).some((word) => heading.test(word)));
    };
    const columns = [find(X_HEADING), find(Y_HEADING)];
    if (!columns.includes(-1) && columns[0] !== columns[1]) return { columns, start: i + 1 };
    if (row.filter((cell) => wordsOf(cell).some((word) => DEGREES.test(word))).length >= 2)
      throw new UserError("its columns are longitude and latitude. A table must be in metres; give degrees as GeoJSON");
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
  return { columns, start };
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

/** The x and y cells of every row of data, in one flat list. A row that repeats the one before is left out. */
function readCells(text: string): string[] {
  const { delimiter, rows } = sampleRows(text);
  const { columns, start } = findColumns(rows);
  const cells: string[] = [];
  let rowNumber = 0;
  let firstBadRow: UserError | undefined;
  const onRow = (row: string[]): void => {
    if (++rowNumber <= start) return;
    const x = cleanCell(row[columns[0]]);
    const y = cleanCell(row[columns[1]]);
    if (x === cells.at(-2) && y === cells.at(-1)) return;
    const hasX = NUMERAL.test(x);
    const hasY = NUMERAL.test(y);
    const isTextAfterData = !hasX && !hasY && cells.length > 0 && x + y !== "";
    // Text after the data is only an error if more numbers follow it. Otherwise it is a closing note.
    if (hasX !== hasY || isTextAfterData)
      firstBadRow ??= new UserError(
        `row ${rowNumber} should have a number for x and for y, not ${quoted(`${x} and ${y}`)}`,
      );
    if (!hasX && !hasY) return;
    if (firstBadRow) throw firstBadRow;
    cells.push(x, y);
  };
  // In chunks, so that the whole table is never in memory as arrays. Papa Parse holds on to each chunk, so it is
  // emptied.
  const config = {
    delimiter,
    chunkSize: 2 ** 18,
    chunk: ({ data }: { data: string[][] }): void => data.splice(0).forEach(onRow),
  };
  papa.parse(collapseSpaces(text, delimiter), config as papa.ParseConfig);
  return cells;
}

/** The points in a table of x and y, as a spreadsheet may have saved it. */
export function pointsInTable(text: string): Point[] {
  const cells = readCells(text.normalize("NFKC"));
  const thousandsMark = decimalMark(cells) === "," ? "." : ",";
  const toNumber = (cell: string): number => {
    const number = Number(cell.replaceAll(thousandsMark, "").replace(",", "."));
    if (!Number.isFinite(number)) throw new UserError(`${quoted(cell)} is not a number`);
    return number;
  };
  return Array.from({ length: cells.length / 2 }, (_, i) => [toNumber(cells[2 * i]), toNumber(cells[2 * i + 1])]);
}
