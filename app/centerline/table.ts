import papa from "papaparse";
import { Refusal, shown } from "../../config/change.ts";
import type { Point } from "../../renderer/river/geometry.ts";

/** In order of trust: a comma may be a decimal point, and a space may be anything. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const SAMPLED_ROWS = 60;
const HEADINGS = [/^(x|e|east(ing)?|rechtswert)$/, /^(y|n|north(ing)?|hochwert)$/];
const DEGREES = /^(lon|lng|long|longitude|lat|latitude)$/;
const NUMERAL = /^[+-]?[\d.,]*\d[.,]?(e[+-]?\d+)?$/i;

const tidy = (cell = ""): string => cell.replaceAll(/[\s']/g, "").replace("−", "-");
const numeric = (cell: string | undefined): boolean => NUMERAL.test(tidy(cell));
const isData = (row: string[]): boolean => row.filter(numeric).length >= 2;
const wordsOf = (heading: string): string[] => heading.toLowerCase().split(/[^a-z]+/);

function rowsOf(text: string): string[][] {
  const parse = (delimiter: string, preview = 0): string[][] =>
    papa.parse<string[]>(delimiter === " " ? text.replaceAll(/^ +| +(?= )/gm, "") : text, { delimiter, preview }).data;
  const scores = DELIMITERS.map((delimiter) => parse(delimiter, SAMPLED_ROWS).filter(isData).length);
  const best = Math.max(...scores);
  if (best === 0)
    throw new Refusal("it has no rows with two numbers. It should be GeoJSON, or a table of x and y in metres");
  return parse(DELIMITERS[scores.findIndex((score) => score >= 0.9 * best)]);
}

/** The x and y columns, and the first row of data. */
function columnsOf(rows: string[][]): { columns: number[]; start: number } {
  // A title may hold numbers too, so the header is looked for first.
  for (const [i, row] of rows.slice(0, SAMPLED_ROWS).entries()) {
    const find = (heading: RegExp): number => {
      const first = row.findIndex((cell) => heading.test(wordsOf(cell.trim())[0]));
      return first >= 0 ? first : row.findIndex((cell) => wordsOf(cell).some((word) => heading.test(word)));
    };
    const columns = HEADINGS.map(find);
    if (!columns.includes(-1) && columns[0] !== columns[1]) return { columns, start: i + 1 };
    if (row.filter((cell) => wordsOf(cell).some((word) => DEGREES.test(word))).length >= 2)
      throw new Refusal("its columns are longitude and latitude. A table must be in metres; give degrees as GeoJSON");
  }
  const start = rows.findIndex(isData);
  const sample = rows.slice(start, start + SAMPLED_ROWS).filter(isData);
  const counts = (column: number): boolean =>
    sample.every((row, i) => Number(row[column]) === Number(sample[0][column]) + i && Number(sample[0][column]) <= 1);
  const all = sample[0].flatMap((_, column) => (sample.every((row) => numeric(row[column])) ? column : []));
  const columns = all.length > 2 ? all.filter((column) => !counts(column)) : all;
  if (columns.length !== 2)
    throw new Refusal(
      `it has ${all.length} columns of numbers, and no header to say which are x and y. Add a first row that does`,
    );
  return { columns, start };
}

/** The mark that stands for the decimal point. One that is ever followed by other than three digits must be it. */
function decimalMark(cells: string[]): string {
  const both = cells.find((cell) => cell.includes(",") && cell.includes("."));
  if (both) return both.lastIndexOf(",") > both.lastIndexOf(".") ? "," : ".";
  const commas = cells.filter((cell) => cell.includes(","));
  if (commas.length === 0 || commas.some((cell) => /,.*,/.test(cell))) return ".";
  if (commas.some((cell) => !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell))) return ",";
  throw new Refusal(
    `the comma in ${shown(commas[0])} could mark decimals or thousands. Save it without thousands separators`,
  );
}

/** The points in a table of x and y, as a spreadsheet may have saved it. */
export function pointsInTable(text: string): Point[] {
  const rows = rowsOf(text.normalize("NFKC"));
  const { columns, start } = columnsOf(rows);
  const lines = rows.map((row, i) => ({ line: i + 1, cells: columns.map((column) => tidy(row[column])) })).slice(start);
  // Rows of units before the numbers, and of notes after them, are not data.
  const hasNumber = ({ cells }: (typeof lines)[number]): boolean => cells.some(numeric);
  const data = lines
    .slice(lines.findIndex(hasNumber), lines.findLastIndex(hasNumber) + 1)
    .filter(({ cells }) => cells.some(Boolean));
  const thousands = decimalMark(data.flatMap(({ cells }) => cells)) === "," ? "." : ",";
  return data.map(({ line, cells }) => {
    const point = cells.map((cell) =>
      numeric(cell) ? Number(cell.replaceAll(thousands, "").replace(",", ".")) : NaN,
    ) as Point;
    if (!point.every(Number.isFinite))
      throw new Refusal(`row ${line} should have a number for x and for y, not ${shown(cells.join(" and "))}`);
    return point;
  });
}
