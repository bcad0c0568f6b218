import { wordsIn } from "#config/story.ts";
import type { Postcard } from "#core/postcard/link.ts";
import { elementById } from "../view/dom.ts";
import { setPageLanguage, wordsLanguage, WORDS } from "./page-words.ts";
import { drawPostcard, type PostcardText } from "./postcard-picture.ts";
import { formatNumber } from "#core/picture/text-format.ts";
import { findingText } from "#core/challenges/findings.ts";

/** A canvas does not wait for fonts. The large ones are fetched only for text that needs them. */
function loadFontsFor(text: string): Promise<unknown> {
  const fonts = ['1em "EB Garamond"', 'italic 1em "EB Garamond"'];
  if (/\p{Script=Arabic}/u.test(text)) fonts.push('1em "Amiri"');
  if (/[\u3000-\u9fff]/.test(text)) fonts.push('1em "Noto Serif JP"');
  return Promise.allSettled(fonts.map((font) => document.fonts.load(font, text)));
}

/** On an iPhone a download goes to Files, and only the share sheet leads to Photos. */
function save(file: File): void {
  const download = (): void =>
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  const files = [file];
  if (!matchMedia("(pointer: coarse)").matches || !navigator.canShare?.({ files })) return download();
  // Closing the sheet is a choice, and not a failure.
  navigator.share({ files }).catch(({ name }: Error) => name === "AbortError" || download());
}

function textOf(postcard: Postcard, language: string): PostcardText {
  const words = wordsIn(language, []);
  const venue = postcard.venue.replaceAll(/\s+/g, " ").trim();
  if ("lake" in postcard) {
    const year = WORDS[language].cutOff.replace("{n}", formatNumber(postcard.years, language));
    return { title: words.lake, year, definition: WORDS[language].definition, venue };
  }
  const { name, people, findings } = postcard.town;
  return {
    title: name,
    year: people > 0 ? words.people.replace("{n}", formatNumber(people, language)) : "",
    definition: findings.map((finding) => findingText(finding, language, [])).join("\n"),
    venue,
  };
}

/** Shows a postcard in place of the river. */
export async function showPostcard(postcard: Postcard): Promise<void> {
  const language = wordsLanguage(postcard.language);
  const text = textOf(postcard, language);
  const description = Object.values(text).filter(Boolean).join(" · ");
  const canvas = elementById<HTMLCanvasElement>("postcard-picture");
  setPageLanguage(language);
  document.title = `${text.title} · The Bend`;
  canvas.ariaLabel = description;
  elementById("river-page").remove();
  elementById<HTMLAnchorElement>("living-river").href = location.pathname + location.search;

  await loadFontsFor(description);
  const portrait = matchMedia("(orientation: portrait)");
  const name = `${"lake" in postcard ? "oxbow-lake" : "town"}-${postcard.years}.png`;
  // The file is made beforehand, since Safari shares only in the very moment of a tap.
  let png: Promise<Blob | null>;
  const draw = (): void => {
    drawPostcard(canvas, postcard, text, portrait.matches);
    png = new Promise((resolve) => canvas.toBlob(resolve));
  };
  elementById("save").addEventListener("click", () => {
    void png.then((blob) => save(new File([blob!], name, { type: "image/png" })));
  });
  portrait.addEventListener("change", draw);
  draw();
  elementById("postcard").hidden = false;
}
