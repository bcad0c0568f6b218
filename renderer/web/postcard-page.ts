import { wordsIn } from "#config/story.ts";
import type { Postcard } from "#core/postcard/link.ts";
import { elementById } from "../view/dom.ts";
import { setPageLanguage, wordsLanguage, WORDS } from "./page-words.ts";
import { drawPostcard, type PostcardText } from "./postcard-picture.ts";
import { localesFor } from "../view/overlays/text-format.ts";

/** A canvas does not wait for fonts. The large ones are fetched only for text that needs them. */
function loadFontsFor(text: string): Promise<unknown> {
  const fonts = ['1em "EB Garamond"', 'italic 1em "EB Garamond"'];
  if (/\p{Script=Arabic}/u.test(text)) fonts.push('1em "Amiri"');
  if (/[\u3000-\u9fff]/.test(text)) fonts.push('1em "Noto Serif JP"');
  return Promise.allSettled(fonts.map((font) => document.fonts.load(font, text)));
}

function saveAsPng(canvas: HTMLCanvasElement, download: string): void {
  canvas.toBlob((blob) =>
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob!), download }).click(),
  );
}

/** Shows a postcard in place of the river. */
export async function showPostcard({ lake, years, venue, ...postcard }: Postcard): Promise<void> {
  const language = wordsLanguage(postcard.language);
  const text: PostcardText = {
    title: wordsIn(language, []).lake,
    year: WORDS[language].cutOff.replace("{n}", years.toLocaleString(localesFor(language))),
    definition: WORDS[language].definition,
    venue: venue.replaceAll(/\s+/g, " ").trim(),
  };
  const description = Object.values(text).filter(Boolean).join(" · ");
  const canvas = elementById<HTMLCanvasElement>("postcard-picture");
  setPageLanguage(language);
  document.title = `${text.title} · The Bend`;
  canvas.ariaLabel = description;
  elementById("river-page").remove();
  elementById<HTMLAnchorElement>("living-river").href = location.pathname + location.search;
  elementById("save").addEventListener("click", () => saveAsPng(canvas, `oxbow-lake-${years}.png`));

  await loadFontsFor(description);
  const portrait = matchMedia("(orientation: portrait)");
  const draw = (): void => drawPostcard(canvas, lake, text, portrait.matches);
  portrait.addEventListener("change", draw);
  draw();
  elementById("postcard").hidden = false;
}
