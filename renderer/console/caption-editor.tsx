import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { MAX_LINE_LENGTH } from "#config/caption-edits.ts";
import type { EditableCaption } from "#core/messages/console-api.ts";
import { breakIntoRows } from "#core/story/line-breaks.ts";
import { fontFamily } from "../view/overlays/fonts.ts";
import { askFirst } from "./confirmation.tsx";
import { useShow, valueOf } from "./connected-show.ts";
import { onInput, onSubmit } from "./field.tsx";
import { paletteOf, pictureOf } from "./look-picker.tsx";
import { useUnsaved } from "./unsaved.ts";

/** What each placeholder stands for, and an example for the preview. */
const PLACEHOLDERS: Record<string, [meaning: string, example: string]> = {
  "{town}": ["the town's name", "Alder"],
  "{river}": ["the river's name", "Severn"],
  "{n}": ["a number", "300"],
};

/** The wall's typeface, colours and rows, over a picture of its look. */
function Preview({ text, language, place }: { text: string; language: string; place: string }): JSX.Element {
  const { settings } = useShow();
  const palette = paletteOf(settings);
  const font =
    valueOf(settings, "story.font") || (valueOf(settings, "story.audience") === "children" ? "plain" : "serif");
  const style = {
    "--ground": valueOf(settings, `${palette}.ground`),
    color: valueOf(settings, `${palette}.text`),
    fontFamily: fontFamily(font),
    fontStyle: font === "serif" && !["ja", "ar"].includes(language) ? "italic" : "normal",
  };
  const filledIn = text.replaceAll(/{\w+}/g, (placeholder) => PLACEHOLDERS[placeholder]?.[1] ?? placeholder);
  return (
    <figure class={`caption-preview ${place}`} aria-label="Preview">
      <img src={pictureOf(palette)} alt="" />
      <p lang={language} dir="auto" style={style}>
        {breakIntoRows(filledIn).join("\n")}
      </p>
    </figure>
  );
}

interface Props {
  caption: EditableCaption;
  language: string;
  /** With no text, the story's own wording comes back. */
  save: (text?: string) => Promise<boolean>;
}

export function CaptionEditor({ caption, language, save }: Props): JSX.Element {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const saved = caption.texts[language] ?? "";
  const original = caption.originals[language] ?? "";
  const text = draft ?? saved;
  useUnsaved(text !== saved && { what: "a caption" });
  const send = async (wording?: string): Promise<void> => {
    if (await save(wording)) setDraft(undefined);
  };
  const restore = async (): Promise<void> => {
    const consequence = `Your wording is lost, and it reads “${original}” again.`;
    if (await askFirst({ title: "Restore the original?", consequence, action: "Restore it" })) await send();
  };
  const hints = Object.entries(PLACEHOLDERS)
    .filter(([placeholder]) => original.includes(placeholder))
    .map(([placeholder, [meaning]]) => `${placeholder} stands for ${meaning}.`);
  return (
    <form onSubmit={onSubmit(() => send(text))}>
      <Preview text={text} language={language} place={caption.place} />
      <label for={id}>Wording</label>
      <textarea
        id={id}
        lang={language}
        dir="auto"
        rows={3}
        required
        maxLength={MAX_LINE_LENGTH}
        value={text}
        onInput={onInput(setDraft)}
      />
      <small>
        {text.length} of {MAX_LINE_LENGTH} characters. {hints.join(" ")} {text !== saved && "Not saved yet."}
      </small>
      <div class="buttons">
        <button class="primary">Save caption</button>
        {text !== saved && (
          <button type="button" onClick={() => setDraft(undefined)}>
            Discard
          </button>
        )}
        {saved !== original && (
          <button type="button" onClick={() => void restore()}>
            Restore the original
          </button>
        )}
      </div>
    </form>
  );
}
