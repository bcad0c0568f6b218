import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { EditableCaption } from "#core/messages/console-api.ts";
import { CaptionEditor } from "./caption-editor.tsx";
import { askFirst } from "./confirmation.tsx";
import { useShow, valueOf } from "./connected-show.ts";
import { SelectField } from "./field.tsx";
import { languageNames } from "./format.ts";
import { runAction } from "./message.tsx";
import { callJson, getJson } from "./requests.ts";
import { questionIfUnsaved } from "./unsaved.ts";
import { usePolled } from "./use-polled.ts";

const OCCASIONS: Record<EditableCaption["when"], string> = {
  opening: "As a new river grows",
  repeat: "Now and then",
  cue: "When the programme calls for it",
  touch: "At a visitor's first touch",
  lake: "When a visitor makes a lake",
  replay: "As a replay starts",
  cutoff: "When a loop is cut off",
  flood: "As a flood rises",
  "town-lost": "When a town is lost",
  "town-stranded": "When a town is stranded",
  challenge: "As a challenge",
  "challenge-won": "When a challenge is won",
  "river-history": "At a real river's past",
  "river-present": "At a real river's present",
  "river-future": "At a real river's future",
};

/** Every line of the story in one language. Each opens to be reworded. */
export function CaptionList(): JSX.Element {
  const { settings } = useShow();
  const { value: captions, error, set } = usePolled(() => getJson<EditableCaption[]>("captions"), 5000);
  // It does not follow the wall's language, since a change of that would discard a caption that is being typed.
  const [language, setLanguage] = useState(valueOf<string>(settings, "story.language"));
  const [, redraw] = useState({});
  // If staff decline, drawing again puts the menu back.
  const changeLanguage = (wanted: string): void =>
    void askFirst(questionIfUnsaved()).then((yes) => (yes ? setLanguage(wanted) : redraw({})));
  const save = (name: string, text?: string): Promise<boolean> =>
    runAction(
      callJson<EditableCaption[]>(text === undefined ? "DELETE" : "PUT", `captions/${name}/${language}`, { text }).then(
        set,
      ),
      "The caption is saved. The wall uses it the next time that it is shown.",
    );
  return (
    <section>
      <h2>Captions</h2>
      <SelectField
        id="caption-language"
        label="Edit them in"
        choices={languageNames(settings.languages)}
        value={language}
        change={changeLanguage}
      />
      {!captions && <p>{error ? "The captions will appear when the show answers." : "Loading…"}</p>}
      {captions?.map((caption, i) => (
        <details key={`${i} ${language}`} name="caption">
          <summary>
            <span lang={language} dir="auto">
              {caption.texts[language] ?? "…"}
            </span>{" "}
            <small>
              {OCCASIONS[caption.when]}
              {caption.texts[language] !== caption.originals[language] && ". Reworded here"}
            </small>
          </summary>
          <CaptionEditor caption={caption} language={language} save={(text) => save(caption.name, text)} />
        </details>
      ))}
    </section>
  );
}
