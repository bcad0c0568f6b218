export const MAX_ROW_LENGTH = 55;

const WORDS = new Intl.Segmenter("en", { granularity: "word" });
const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });
const LETTERS = new Intl.Segmenter("en");
/** Chinese, Japanese and Korean letters are twice as wide. */
const WIDE = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]/;

const lettersOf = (text: string): string[] => Array.from(LETTERS.segment(text), ({ segment }) => segment);
const widthOf = (text: string): number =>
  lettersOf(text.trim()).reduce((sum, letter) => sum + (WIDE.test(letter) ? 2 : 1), 0);

/** Splits text where a row may break. Punctuation stays with the word before it. */
function wordsOf(text: string, maxLength: number): string[] {
  const words: string[] = [];
  for (const { segment, isWordLike } of WORDS.segment(text)) {
    const last = words.at(-1);
    if (last === undefined || (isWordLike && (/\s$/.test(last) || WIDE.test(segment)))) words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words.flatMap((word) => (widthOf(word) > maxLength ? lettersOf(word) : word));
}

function fillRows(words: readonly string[], width: number): string[] {
  const rows = [""];
  for (const word of words) {
    if (rows[rows.length - 1] && widthOf(rows[rows.length - 1] + word) > width) rows.push(word);
    else rows[rows.length - 1] += word;
  }
  return rows.map((row) => row.trim());
}

/** Breaks a caption into the fewest rows. It breaks between sentences if it can, and otherwise makes the rows even. */
export function breakIntoRows(text: string, maxLength = MAX_ROW_LENGTH): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const words = wordsOf(paragraph, maxLength);
    const fewest = fillRows(words, maxLength).length;
    const bySentence = fillRows(
      Array.from(SENTENCES.segment(paragraph), ({ segment }) => segment),
      maxLength,
    );
    if (bySentence.length === fewest && bySentence.every((row) => widthOf(row) <= maxLength)) return bySentence;
    let width = Math.floor(widthOf(paragraph) / fewest);
    while (width < maxLength && fillRows(words, width).length > fewest) width++;
    return fillRows(words, width);
  });
}
