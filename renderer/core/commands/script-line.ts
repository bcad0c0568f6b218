// A line of a script or of a cue: an OSC address and its arguments, with spaces between.

/** A quoted text, a comment, or a run of anything but spaces. */
const TOKEN = /"([^"]*)"|'([^']*)'|#.*|[^\s#]+/g;
const NUMBER = /^[+-]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function tokensOf(line: string): (string | number)[] {
  return [...line.matchAll(TOKEN)].flatMap(([token, ...inQuotes]) => {
    if (token.startsWith("#")) return [];
    return inQuotes[0] ?? inQuotes[1] ?? (NUMBER.test(token) ? Number(token.replace(",", ".")) : token);
  });
}
