// A mark's colour number also says who made it. Staff's bends look like visitors', but are not counted as theirs.

import { VISITOR_COLOUR_COUNT } from "../../../config/looks.ts";

export const staffMark = (colour: number): number => colour + VISITOR_COLOUR_COUNT;

export const isStaffMark = (markColour: number): boolean => markColour >= VISITOR_COLOUR_COUNT;

/** The index of the colour that a mark is drawn in. */
export const colourOfMark = (markColour: number): number => markColour % VISITOR_COLOUR_COUNT;
