/** For a system that reads <…> as HTML or as a mention, and has no escape for it. */
export function withoutAngleBrackets(text: string): string {
  return text.replaceAll("<", "‹").replaceAll(">", "›");
}
