import type { EventBody } from "#core/events/events.ts";
import type { Show } from "#core/show/show.ts";
import { ShowFrames } from "#core/sound/show-frames.ts";
import { Player } from "../sound/player.ts";
import { elementById } from "../view/dom.ts";
import { showMessage } from "./message.ts";
import { setPageLanguage } from "./page-words.ts";

/** Turns the sound on and off. The page is silent until it is pressed, whatever the settings say. */
export class SoundButton {
  readonly #button = elementById("sound");
  readonly #frames = new ShowFrames();
  #player: Player | undefined;
  /** Presses are carried out in order, since opening a player takes a moment. */
  #lastPress = Promise.resolve();

  constructor(private readonly currentShow: () => Show) {
    this.#button.addEventListener("click", () => {
      const on = this.#button.ariaPressed !== "true";
      this.#button.ariaPressed = String(on);
      this.#lastPress = this.#lastPress.then(() => (on ? this.#turnOn() : this.#turnOff()));
    });
  }

  /** Call whenever the show has stepped, with the events of those steps. */
  play(events: EventBody[]): void {
    const frame = this.#player && this.#frames.next(this.currentShow(), events);
    if (frame) this.#player?.play(frame);
  }

  async #turnOn(): Promise<void> {
    const { show, sound, story } = this.currentShow().settings;
    // Otherwise an iPhone in silent mode plays nothing, though the button says that it does.
    if ("audioSession" in navigator) Object.assign(navigator.audioSession as object, { type: "playback" });
    try {
      this.#player = await Player.open({ seed: show.seed, speakers: sound.speakers, sinkId: "", levels: sound });
    } catch {
      this.#button.ariaPressed = "false";
      showMessage("noSound", isSecureContext ? [] : ["Sound needs a page that is served over https."]);
      setPageLanguage(story.language);
    }
  }

  #turnOff(): void {
    void this.#player?.close();
    this.#player = undefined;
  }
}
