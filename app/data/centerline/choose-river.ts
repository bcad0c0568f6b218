import { quoted, UserError } from "#config/user-error.ts";
import { normaliseName, cleanText } from "./fields.ts";
import type { Ruler } from "./measure.ts";
import { groupPieces, linesOf, type Piece } from "./pieces.ts";
import { isOneRiver } from "./trace-river.ts";

/** Stands for the lines that have no name, in a list and in `river.name`. */
const NO_NAME = "(no name)";
const NAMES_IN_MESSAGE = 10;

export interface River {
  name: string;
  pieces: Piece[];
}

/** The file has several rivers, and no name was given. */
export class NoChoiceError extends UserError {}

const lengthOf = ({ pieces }: River, ruler: Ruler): number =>
  linesOf(pieces).reduce((sum, line) => sum + ruler.length(line), 0);

/** Of two spellings of one name, that is the worse. */
const isInCapitals = ({ names: [name = ""] }: Piece): boolean => name === name.toUpperCase();

/** Groups pieces by their usual name. Those with the most line come first. */
export function riversIn(pieces: Piece[], ruler: Ruler): River[] {
  return [...groupPieces(pieces, ({ names }) => normaliseName(names[0] ?? NO_NAME)).values()]
    .map((group) => group.toSorted((a, b) => Number(isInCapitals(a)) - Number(isInCapitals(b))))
    .map((group) => ({ name: group[0].names[0] ?? NO_NAME, pieces: group }))
    .map((river) => ({ river, metres: lengthOf(river, ruler) }))
    .sort((a, b) => b.metres - a.metres)
    .map(({ river }) => river);
}

function listed(rivers: River[]): string {
  const names = rivers.slice(0, NAMES_IN_MESSAGE).map(({ name }) => quoted(name));
  const more = rivers.length - names.length;
  return names.join(", ") + (more > 0 ? ` and ${more} more, which \`the-bend river FILE\` lists` : "");
}

const isNamed = ({ name }: River): boolean => name !== NO_NAME;
const namesOf = ({ name, pieces }: River): string[] => [...new Set([name, ...pieces.flatMap(({ names }) => names)])];
const piecesOf = (rivers: River[]): Piece[] => rivers.flatMap(({ pieces }) => pieces);

/** The river that has `typed` in any of its names. A whole name wins over a part of one. `width` is 0 if it is not known. */
export function chooseRiver(rivers: River[], typed: string, ruler: Ruler, width: number): River {
  const named = rivers.filter(isNamed);
  if (named.length === 0) return { name: cleanText(typed.replace(NO_NAME, "")), pieces: piecesOf(rivers) };
  const wanted = normaliseName(typed);
  if (!wanted) {
    if (rivers.length === 1 || isOneRiver(piecesOf(rivers), ruler, width))
      return { name: named[0].name, pieces: piecesOf(rivers) };
    throw new NoChoiceError(`it has ${rivers.length} rivers. Set river.name to one of them: ${listed(rivers)}`);
  }

  const isWhole = (name: string): boolean => normaliseName(name) === wanted;
  const isPart = (name: string): boolean => normaliseName(name).includes(wanted);
  const whole = rivers.filter((river) => namesOf(river).some(isWhole));
  const found = whole.length > 0 ? whole : named.filter((river) => namesOf(river).some(isPart));
  if (found.length === 0) throw new UserError(`it has no river named ${quoted(typed)}. It has ${listed(rivers)}`);
  if (whole.length === 0 && found.length > 1 && !isOneRiver(piecesOf(found), ruler, width))
    throw new UserError(`${quoted(typed)} is in the names of ${found.length} rivers. Choose one: ${listed(found)}`);
  const names = namesOf(found[0]);
  return { name: (names.find(isWhole) ?? names.find(isPart)!).replace(NO_NAME, ""), pieces: piecesOf(found) };
}
