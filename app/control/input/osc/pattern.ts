import { UserError } from "#config/user-error.ts";

/** One token of an OSC address pattern. Given the offsets where it may start, it marks the offsets where it can end. */
type Token = (address: string, starts: Uint8Array, ends: Uint8Array) => void;

function oneCharacter(accepts: (character: string) => boolean): Token {
  return (address, starts, ends) => {
    for (let at = 0; at < address.length; at++)
      if (starts[at] && address[at] !== "/" && accepts(address[at])) ends[at + 1] = 1;
  };
}

function anyOf(words: readonly string[]): Token {
  return (address, starts, ends) => {
    for (let at = 0; at <= address.length; at++) {
      if (starts[at]) for (const word of words) if (address.startsWith(word, at)) ends[at + word.length] = 1;
    }
  };
}

const star: Token = (address, starts, ends) => {
  for (let at = 0; at <= address.length; at++)
    ends[at] = starts[at] || (ends[at - 1] && address[at - 1] !== "/") ? 1 : 0;
};

/** OSC 1.1's `//`, which skips any number of parts. */
const anyDepth: Token = (address, starts, ends) => {
  for (let at = 0, open = false; at < address.length; at++) {
    if (address[at] !== "/") continue;
    open ||= starts[at] === 1;
    if (open) ends[at + 1] = 1;
  }
};

function characterSet(inside: string): Token {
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

function parse(pattern: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < pattern.length; at++) {
    const character = pattern[at];
    if (character === "[" || character === "{") {
      const close = pattern.indexOf(character === "[" ? "]" : "}", at);
      if (close < 0) throw new UserError(`the pattern's ${character} is never closed`);
      const inside = pattern.slice(at + 1, close);
      tokens.push(character === "[" ? characterSet(inside) : anyOf(inside.split(",")));
      at = close;
    } else if (pattern.startsWith("//", at)) {
      tokens.push(anyDepth);
      at++;
    } else if (character === "*") tokens.push(star);
    else tokens.push(character === "?" ? oneCharacter(() => true) : anyOf([character]));
  }
  return tokens;
}

export function isPattern(address: string): boolean {
  return /[*?[{]|\/\//.test(address);
}

/** Tracks all possible matches at once, with no backtracking, so the time is linear in the pattern's length. */
export function matcher(pattern: string): (address: string) => boolean {
  const tokens = parse(pattern);
  return (address) => {
    let starts = new Uint8Array(address.length + 1);
    let ends = new Uint8Array(address.length + 1);
    starts[0] = 1;
    for (const token of tokens) {
      token(address, starts, ends.fill(0));
      if (!ends.includes(1)) return false;
      [starts, ends] = [ends, starts];
    }
    return starts[address.length] === 1;
  };
}
