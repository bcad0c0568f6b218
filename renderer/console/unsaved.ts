import { useId, useLayoutEffect } from "preact/hooks";
import type { Question } from "./confirmation.tsx";

/** Something that staff have typed, but have not saved. */
interface Unsaved {
  /** As in "the weekly hours". */
  what: string;
  /** The settings to save, if that is all there is to it. */
  values?: Record<string, string>;
}

const edits = new Map<string, Unsaved>();

addEventListener("beforeunload", (event) => edits.size > 0 && event.preventDefault());

/** A hook for a form, so that nothing in it is lost without a question. */
export function useUnsaved(edit: Unsaved | false): void {
  const id = useId();
  useLayoutEffect(() => {
    if (edit) edits.set(id, edit);
    return (): void => void edits.delete(id);
  });
}

export const unsavedEdits = (): Unsaved[] => [...edits.values()];

/** The question to ask before the forms on the page are replaced. Undefined if nothing would be lost. */
export function questionIfUnsaved(): Question | undefined {
  const list = new Intl.ListFormat("en-GB").format(new Set(unsavedEdits().map(({ what }) => what)));
  if (!list) return undefined;
  return { title: "Go on without saving?", consequence: `You have not saved ${list}.`, action: "Discard and go on" };
}
