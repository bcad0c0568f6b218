// The river carries a tag with each mark. The show's tags say which colour it has, and whether staff made it.

import { VISITOR_COLOUR_COUNT } from "#config/look-colours.ts";

/** Staff's bends look like visitors', but are not counted as theirs. */
export const staffTag = (colour: number): number => colour + VISITOR_COLOUR_COUNT;

export const isStaffTag = (tag: number): boolean => tag >= VISITOR_COLOUR_COUNT;

export const colourOfTag = (tag: number): number => tag % VISITOR_COLOUR_COUNT;
