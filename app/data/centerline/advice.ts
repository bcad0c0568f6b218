/** The end of a message about a file whose line cannot be used. */
export const WHERE_TO_GET_ONE =
  "OpenStreetMap has most rivers whole and in detail: download yours at overpass-turbo.eu";
