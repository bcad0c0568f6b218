// The defaults that come from the visitor's browser and screen.
import type { Settings } from "#config/settings.ts";
import { languagesOf } from "#config/story.ts";
import { TEXT_SIZE } from "../view/overlays/fonts.ts";

const LANGUAGE_KEY = "the-bend.language";
/** In CSS pixels. Japanese captions are four fifths of this, which is still over 14. */
const MIN_CAPTION_SIZE = 18;

export function saveLanguage(code: string): void {
  try {
    localStorage.setItem(LANGUAGE_KEY, code);
  } catch {
    // The browser may block storage. The choice is still in the address.
  }
}

function savedLanguage(): string | null {
  try {
    return localStorage.getItem(LANGUAGE_KEY);
  } catch {
    return null;
  }
}

export function visitorDefaults({ story, show, look }: Settings): [name: string, value: unknown][] {
  const wanted = [savedLanguage(), ...navigator.languages.map((tag) => tag.split("-")[0])];
  const offered = languagesOf(story.lines);
  return [
    ["story.language", wanted.find((code) => code && offered.includes(code)) ?? story.language],
    ["story.scale", Math.max(story.scale, MIN_CAPTION_SIZE / (TEXT_SIZE * Math.min(innerWidth, innerHeight)))],
    // One person at a screen needs one side, and a key to the look that they choose.
    ["story.sides", ["bottom"]],
    ["story.reach", [story.reach[0], 1]],
    ["look.legend", show.setup === "table" || /[?&](show\.)?preset=/.test(location.search) ? "on" : look.legend],
    ["show.calm", matchMedia("(prefers-reduced-motion)").matches],
  ];
}
