import type { CaptionLayout } from "../../core/picture/snapshot.ts";

function nativeName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** A button for each language that a visitor may choose, inside the band set by `story.reach`. */
export class LanguageButtons {
  #renderedKey = "";
  #width = 0;

  constructor(
    private readonly container: HTMLElement,
    private readonly choose: (code: string) => void,
  ) {}

  /** Returns how much of the picture's width they take, in CSS pixels. */
  update({ choices, language, reach, scale }: CaptionLayout): number {
    const key = JSON.stringify([choices, language, reach, scale, innerWidth, innerHeight]);
    if (key === this.#renderedKey) return this.#width;
    this.#renderedKey = key;
    Object.assign(this.container.style, {
      top: `${100 * reach[0]}%`,
      bottom: `${100 * (1 - reach[1])}%`,
      fontSize: `${2.6 * Math.sqrt(scale)}vmin`,
    });
    this.container.replaceChildren(
      ...choices.map((code) => {
        const button = Object.assign(document.createElement("button"), {
          lang: code,
          textContent: nativeName(code),
          ariaPressed: String(code === language),
        });
        button.addEventListener("click", () => {
          this.choose(code);
          button.blur();
        });
        return button;
      }),
    );
    return (this.#width = Math.round(1.2 * this.container.offsetWidth));
  }
}
