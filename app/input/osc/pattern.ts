import { Refusal } from "../../../config/change.ts";

/** One piece of a pattern: given where it starts in an address, it marks every place where it can end. */
type Piece = (address: string, starts: Uint8Array, ends: Uint8Array) => void;

function oneCharacter(accepts: (character: string) => boolean): Piece {
  return (address, starts, ends) => {
    for (let at = 0; at < address.length; at++)
      if (starts[at] && address[at] !== "/" && accepts(address[at])) ends[at + 1] = 1;
  };
}

function anyOf(words: readonly string[]): Piece {
  return (address, starts, ends) => {
    for (let at = 0; at <= address.length; at++) {
      if (starts[at]) for (const word of words) if (address.startsWith(word, at)) ends[at + word.length] = 1;
    }
  };
}

const star: Piece = (address, starts, ends) => {
  for (let at = 0; at <= address.length; at++)
    ends[at] = starts[at] || (ends[at - 1] && address[at - 1] !== "/") ? 1 : 0;
};

/** OSC 1.1's `//`, which skips any number of parts. */
const anyDepth: Piece = (address, starts, ends) => {
  for (let at = 0, open = false; at < address.length; at++) {
    if (address[at] !== "/") continue;
    open ||= starts[at] === 1;
    if (open) ends[at + 1] = 1;
  }
};

function characterSet(inside: string): Piece {
  const negated = inside.startsWith("!");
  const set = negated ? inside.slice(1) : inside;
  return oneCharacter((character) => {
    for (let i = 0; i < set.length; i++) {
      const least = set[i];
      if (set[i + 1] === "-" && i + 2 < set.length) i += 2;
      if (character >= least && character <= set[i]) return !negated;
    }
    return negated;
  });
}

function parse(pattern: string): Piece[] {
  const pieces: Piece[] = [];
  for (let at = 0; at < pattern.length; at++) {
    const character = pattern[at];
    if (character === "[" || character === "{") {
      const close = pattern.indexOf(character === "[" ? "]" : "}", at);
      if (close < 0) throw new Refusal(`the pattern's ${character} is never closed`);
      const inside = pattern.slice(at + 1, close);
      pieces.push(character === "[" ? characterSet(inside) : anyOf(inside.split(",")));
      at = close;
    } else if (pattern.startsWith("//", at)) {
      pieces.push(anyDepth);
      at++;
    } else if (character === "*") pieces.push(star);
    else pieces.push(character === "?" ? oneCharacter(() => true) : anyOf([character]));
  }
  return pieces;
}

export function isPattern(address: string): boolean {
  return /[*?[{]|\/\//.test(address);
}

/** Every way of matching is followed at once, never tried in turn, so the time is linear in the pattern's length. */
export function matcher(pattern: string): (address: string) => boolean {
  const pieces = parse(pattern);
  return (address) => {
    let starts = new Uint8Array(address.length + 1);
    let ends = new Uint8Array(address.length + 1);
    starts[0] = 1;
    for (const piece of pieces) {
      piece(address, starts, ends.fill(0));
      if (!ends.includes(1)) return false;
      [starts, ends] = [ends, starts];
    }
    return starts[address.length] === 1;
  };
}
