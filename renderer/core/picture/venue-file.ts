/** Where the pages ask for one of the venue's own pictures: its logo, or the map under its river. */
export function venueFilePath({ file, modified }: { file: string; modified?: number }): string {
  // The query makes a page load the file again once it has been saved again.
  return `/venue-file/${encodeURIComponent(file)}${modified ? `?${modified}` : ""}`;
}
