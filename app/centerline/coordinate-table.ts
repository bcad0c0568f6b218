import papa from "papaparse";
import { quoted, UserError } from "../../config/user-error.ts";
import type { Point } from "../../renderer/core/river/geometry.ts";

/** In order of preference. A comma may be a decimal point instead, and a space may be anything. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const SAMPLED_ROWS = 60;
const SAMPLED_CHARACTERS = 2 ** 18;
const HEADINGS = [/^(x|e|east(ing)?|rechtswert)$/, /^(y|n|north(ing)?|hochwert)$/];
const DEGREES = /^(lon|lng|long|longitude|lat|latitude)$/;
const NUMERAL = /^[+-]?[\d.,]*\d[.,]?(e[+-]?\d+)?$/i;

const cleanCell = (cell = ""): string => cell.replaceAll(/[\s']/g, "").replace("−", "-");
const isNumeric = (cell: string | undefined): boolean => NUMERAL.test(cleanCell(cell));
const isData = (row: string[]): boolean => row.filter(isNumeric).length >= 2;
const wordsOf = (heading: string): string[] => heading.toLowerCase().split(/[^a-z]+/);

/** With spaces as the delimiter, a run of them counts as one. */
const prepare = (text: string, delimiter: string): string =>
  delimiter === " " ? text.replaceAll(/^ +| +(?= )/gm, "") : text;

/** The delimiter that gives the most rows of numbers at the start of the text, and those first rows. */
function sampleRows(text: string): { delimiter: string; rows: string[][] } {
  const start = text.slice(0, SAMPLED_CHARACTERS);
  const samples = DELIMITERS.map((delimiter) => {
    const rows = papa.parse<string[]>(prepare(start, delimiter), { delimiter, preview: 2 * SAMPLED_ROWS }).data;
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
    const columns = HEADINGS.map(find);
    if (!columns.includes(-1) && columns[0] !== columns[1]) return { columns, start: i + 1 };
    if (row.filter((cell) => wordsOf(cell).some((word) => DEGREES.test(word))).length >= 2)
      throw new UserError("its columns are longitude and latitude. A table must be in metres; give degrees as GeoJSON");
  }
  const start = rows.findIndex(isData);
  const sample = rows.slice(start, start + SAMPLED_ROWS).filter(isData);
  const isRowNumber = (column: number): boolean =>
    sample.every((row, i) => Number(row[column]) === Number(sample[0][column]) + i && Number(sample[0][column]) <= 1);
  const all = sample[0].flatMap((_, column) => (sample.every((row) => isNumeric(row[column])) ? column : []));
  const columns = all.length > 2 ? all.filter((column) => !isRowNumber(column)) : all;
  if (columns.length !== 2)
    throw new UserError(
      `it has ${all.length} columns of numbers, and no header to say which are x and y. Add a first row that does`,
    );
  return { columns, start };
}

/** Finds the decimal mark. A mark that is ever followed by other than three digits must be the decimal one. */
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
    if (row[columns[0]] === cells.at(-2) && row[columns[1]] === cells.at(-1)) return;
    const [x, y] = [cleanCell(row[columns[0]]), cleanCell(row[columns[1]])];
    const numbers = Number(NUMERAL.test(x)) + Number(NUMERAL.test(y));
    // Rows of units before the numbers, and of notes after them, are not errors.
    if (numbers === 1 || (numbers === 0 && cells.length > 0 && (x || y)))
      firstBadRow ??= new UserError(
        `row ${rowNumber} should have a number for x and for y, not ${quoted(`${x} and ${y}`)}`,
      );
    if (numbers === 0) return;
    if (firstBadRow) throw firstBadRow;
    cells.push(x, y);
  };
  // In chunks, so that the whole table is never in memory as arrays of strings.
  const config = {
    delimiter,
    chunkSize: 2 ** 18,
    chunk: ({ data }: { data: string[][] }): void => data.forEach(onRow),
  };
  papa.parse(prepare(text, delimiter), config as papa.ParseConfig);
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
