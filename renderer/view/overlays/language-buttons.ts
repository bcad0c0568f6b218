import type { CaptionLayout } from "#core/picture/snapshot.ts";
import type { Rectangle } from "#core/geometry/geometry.ts";

export function nativeName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** A button for each language that a visitor may choose, inside the band set by `story.reach`. */
export class LanguageButtons {
  #renderedKey = "";
  #bounds: Rectangle[] = [];

  constructor(
    private readonly container: HTMLElement,
    private readonly choose: (code: string) => void,
  ) {
    // A font that loads late changes the size of the buttons.
    document.fonts.addEventListener("loadingdone", () => (this.#renderedKey = ""));
  }

  /** Returns the rectangle of each button, in CSS pixels. */
  update({ choices, language, reach, scale }: CaptionLayout): Rectangle[] {
    const key = JSON.stringify([choices, language, reach, scale, innerWidth, innerHeight]);
    if (key === this.#renderedKey) return this.#bounds;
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
    const { offsetLeft, offsetTop, children } = this.container;
    this.#bounds = ([...children] as HTMLElement[]).map((button) => {
      const [x, y] = [offsetLeft + button.offsetLeft, offsetTop + button.offsetTop];
      return [x, y, x + button.offsetWidth, y + button.offsetHeight];
    });
    return this.#bounds;
  }
}
