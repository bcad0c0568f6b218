import { LOOK_NAMES } from "#config/look-colours.ts";
import { type Settings, settingValue } from "#config/settings.ts";
import { SETUPS } from "#config/setups.ts";
import { languagesOf } from "#config/story.ts";
import { elementById } from "../view/dom.ts";
import { setPageLanguage } from "./page-words.ts";
import { nativeName } from "../view/overlays/language-buttons.ts";

export type ControlName = "show.preset" | "story.language" | "show.setup";

function wordOption(value: string): HTMLOptionElement {
  const option = new Option("", value);
  option.dataset.word = value;
  return option;
}

function languageOption(lang: string): HTMLOptionElement {
  return Object.assign(new Option(nativeName(lang), lang), { lang });
}

/** The menus for look, language and set-up. On a small screen they fold behind one button. */
export class Controls {
  readonly #root = elementById("controls");
  readonly #toggle = elementById("menu");
  readonly #river = elementById("river");
  readonly #selects = [...this.#root.querySelectorAll("select")];
  /** Whether the focus came to the controls by a mouse or a finger, rather than by Tab. */
  #usedPointer = false;

  constructor({ story }: Settings, onChange: (name: ControlName, value: string) => void) {
    const options: Record<ControlName, HTMLOptionElement[]> = {
      "show.preset": LOOK_NAMES.map(wordOption),
      "story.language": languagesOf(story.lines).map(languageOption),
      "show.setup": Object.keys(SETUPS).map(wordOption),
    };
    for (const select of this.#selects) {
      const name = select.name as ControlName;
      select.append(...options[name]);
      select.addEventListener("change", () => {
        onChange(name, select.value);
        if (this.#usedPointer) this.#river.focus();
      });
    }
    this.#root.addEventListener("pointerdown", () => (this.#usedPointer = true));
    this.#toggle.addEventListener("click", () => this.#setOpen(this.#toggle.ariaExpanded !== "true"));
    this.#river.addEventListener("pointerdown", () => this.#setOpen(false));
    // This runs before the keyboard cursor's listener, which looks at where the focus is.
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    // A resize can hide the control that has the focus.
    this.#root.addEventListener("focusout", ({ target }) => {
      if ((target as HTMLElement).offsetParent === null) this.#river.focus();
    });
    this.#root.hidden = false;
  }

  update(settings: Settings): void {
    for (const select of this.#selects) select.value = String(settingValue(settings, select.name));
    setPageLanguage(settings.story.language);
  }

  #setOpen(open: boolean): void {
    this.#toggle.ariaExpanded = String(open);
  }

  #onKey({ key }: KeyboardEvent): void {
    const hasFocus = this.#root.contains(document.activeElement);
    if (key === "Escape" && this.#toggle.ariaExpanded === "true") {
      if (hasFocus) this.#toggle.focus();
      this.#setOpen(false);
    }
    // A control that was clicked keeps the focus, but the next key is meant for the river.
    if (hasFocus && this.#usedPointer && key !== "Tab" && key !== "Shift") this.#river.focus();
    this.#usedPointer = false;
  }
}
