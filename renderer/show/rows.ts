export const LONGEST_ROW = 55;

const PIECES = new Intl.Segmenter("en", { granularity: "word" });
const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });
const LETTERS = new Intl.Segmenter("en");
/** Chinese, Japanese and Korean letters are twice as wide. */
const WIDE = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]/;

const lettersOf = (text: string): string[] => Array.from(LETTERS.segment(text), ({ segment }) => segment);
const widthOf = (text: string): number =>
  lettersOf(text.trim()).reduce((sum, letter) => sum + (WIDE.test(letter) ? 2 : 1), 0);

/** The pieces between which a row may break. Punctuation stays with the word before it. */
function wordsOf(text: string, longest: number): string[] {
  const words: string[] = [];
  for (const { segment, isWordLike } of PIECES.segment(text)) {
    const last = words.at(-1);
    if (last === undefined || (isWordLike && (/\s$/.test(last) || WIDE.test(segment)))) words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words.flatMap((word) => (widthOf(word) > longest ? lettersOf(word) : word));
}

function filled(words: readonly string[], width: number): string[] {
  const rows = [""];
  for (const word of words) {
    if (rows[rows.length - 1] && widthOf(rows[rows.length - 1] + word) > width) rows.push(word);
    else rows[rows.length - 1] += word;
  }
  return rows.map((row) => row.trim());
}

/** Breaks a caption into as few rows as will hold it: between sentences, or else as even as they can be. */
export function rowsOf(text: string, longest = LONGEST_ROW): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const words = wordsOf(paragraph, longest);
    const fewest = filled(words, longest).length;
    const bySentence = filled(
      Array.from(SENTENCES.segment(paragraph), ({ segment }) => segment),
      longest,
    );
    if (bySentence.length === fewest && bySentence.every((row) => widthOf(row) <= longest)) return bySentence;
    let width = Math.floor(widthOf(paragraph) / fewest);
    while (width < longest && filled(words, width).length > fewest) width++;
    return filled(words, width);
  });
}
