import type { Telling } from "../protocol.ts";

function ownName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** A button for each language that a visitor may choose, inside the band that everyone can reach. */
export class Languages {
  #shown = "";
  #width = 0;

  constructor(
    private readonly box: HTMLElement,
    private readonly choose: (code: string) => void,
  ) {}

  /** Returns how much of the picture's width they take, in CSS pixels. */
  show({ choices, language, reach, scale }: Telling): number {
    const subject = JSON.stringify([choices, language, reach, scale, innerWidth, innerHeight]);
    if (subject === this.#shown) return this.#width;
    this.#shown = subject;
    Object.assign(this.box.style, {
      top: `${100 * reach[0]}%`,
      bottom: `${100 * (1 - reach[1])}%`,
      fontSize: `${2.6 * Math.sqrt(scale)}vmin`,
    });
    this.box.replaceChildren(
      ...choices.map((code) => {
        const button = Object.assign(document.createElement("button"), {
          lang: code,
          textContent: ownName(code),
          ariaPressed: String(code === language),
        });
        button.addEventListener("click", () => {
          this.choose(code);
          button.blur();
        });
        return button;
      }),
    );
    return (this.#width = Math.round(1.2 * this.box.offsetWidth));
  }
}
