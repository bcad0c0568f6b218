import { between, fraction, oneOf } from "#config/schemas.ts";
import type { Settings } from "#config/settings.ts";
import { FEATURE_NAMES } from "#config/story.ts";
import { quoted } from "#config/user-error.ts";
import type { Report } from "../events/report.ts";
import {
  BUTTON,
  oneNumber,
  oneSwitch,
  type OscReader,
  refuseSplitText,
  toPosition,
  toSwitch,
  wordButton,
} from "./osc-arguments.ts";
import { entry, lacksLand, NO_ARGUMENTS, onOrOff } from "./table-entry.ts";
import * as z from "zod";

export const BUILT_IN_SCENES = ["straight", "ripe-neck", "town-at-risk"] as const;
export type BuiltInScene = (typeof BUILT_IN_SCENES)[number];
export const MAX_SAVED_SCENES = 12;

/** Finds a name as a person might type it: in any letter case, and with spaces for hyphens. */
export function findSceneName<Name extends string>(names: Iterable<Name>, typed: string): Name | undefined {
  const plain = (name: string): string =>
    name
      .trim()
      .toLowerCase()
      .replaceAll(/[\s_-]+/g, " ");
  return [...names].find((name) => plain(name) === plain(typed));
}

const nameError = "a name of 1 to 40 characters";
const sceneName = z.object({
  name: z.preprocess(
    (value) => (typeof value === "number" ? String(value) : value),
    z.string({ error: nameError }).trim().min(1, nameError).max(40, nameError),
  ),
});
const SCENE_RATE = { perSecond: 1, burst: 5 };

const SCENE_BUTTON: OscReader = {
  args: "name",
  read(args) {
    refuseSplitText(args);
    return wordButton("name").read(args);
  },
};

const savedScenes = (report: Report | undefined): string[] => report?.lesson.savedScenes ?? [];

function isOnFollower({ settings }: { settings: Settings }): string | false {
  return (
    settings.cluster.role === "follower" &&
    "Scenes are kept on the leader. Use its presenter's page to save or delete one."
  );
}

/** A presenter's part of the command table. */
export const LESSON_COMMANDS = {
  pointer: entry({
    presenter: true,
    description: "Points at a place, even during a pause. With no position, it stops.",
    args: z.object({ x: fraction.optional(), y: fraction.optional() }),
    osc: { args: "[x y]", read: ([x, y]) => (x === undefined ? {} : toPosition(x, y)) },
  }),
  label: entry({
    presenter: true,
    description: `Switches a label on or off: ${FEATURE_NAMES.join(", ")}, speed for the water's colours, or section for a slice across the valley at the pointer.`,
    args: z.object({ name: oneOf([...FEATURE_NAMES, "speed", "section"]), on: onOrOff }),
    osc: { args: "name 0|1", read: ([name, on]) => ({ name, on: toSwitch(on) }) },
  }),
  lock: entry({
    presenter: true,
    description: "Ignores touches on the glass and by TUIO for some minutes. 0 lets them in again.",
    args: z.object({ minutes: between(0, 20) }),
    osc: oneNumber("minutes"),
  }),
  scrub: entry({
    presenter: true,
    description: "Pauses, and shows the river as it was so many seconds ago.",
    args: z.object({ seconds: between(0, 600) }),
    osc: oneNumber("seconds"),
    refusal: ({ settings }) => lacksLand(settings),
  }),
  scene: entry({
    presenter: true,
    rate: SCENE_RATE,
    description: "Goes to a saved or built-in scene, and pauses.",
    args: sceneName,
    osc: SCENE_BUTTON,
    refusal({ args: { name }, settings, report }) {
      const names = [...BUILT_IN_SCENES, ...savedScenes(report)];
      return (
        lacksLand(settings) ||
        (!findSceneName(names, name) && `There is no scene called ${quoted(name)}. There are ${names.join(", ")}.`)
      );
    },
  }),
  "save-scene": entry({
    presenter: true,
    rate: SCENE_RATE,
    description: "Saves this moment as a scene.",
    args: sceneName,
    osc: SCENE_BUTTON,
    refusal({ args: { name }, settings, report }) {
      if (report?.replaying) return "The wall is showing the past. Go back to the present to save a scene.";
      if (findSceneName(BUILT_IN_SCENES, name)) return "A built-in scene has that name. Choose another.";
      const isFull = savedScenes(report).length >= MAX_SAVED_SCENES && !findSceneName(savedScenes(report), name);
      return lacksLand(settings) || (isFull && `There are ${MAX_SAVED_SCENES} saved scenes already. Delete one first.`);
    },
    noEffect: isOnFollower,
  }),
  "delete-scene": entry({
    presenter: true,
    description: "Deletes a saved scene.",
    args: sceneName,
    osc: SCENE_BUTTON,
    refusal: ({ args: { name }, report }) =>
      !findSceneName(savedScenes(report), name) && `No scene has been saved as ${quoted(name)}.`,
    noEffect: isOnFollower,
  }),
  "what-if": entry({
    presenter: true,
    rate: SCENE_RATE,
    description: "1 shows the river both with and without the earthworks, and runs on. 0 ends that.",
    args: z.object({ on: onOrOff }),
    osc: oneSwitch("on"),
    refusal: ({ args: { on }, settings, report }) =>
      lacksLand(settings) ||
      (on &&
        !report?.lesson.canCompare &&
        "There is nothing to compare yet. Pause, build with stone, a levee, trees or a ditch, and then compare."),
  }),
  undo: entry({
    presenter: true,
    description: "Takes away the last town or earthwork that was built in this lesson.",
    args: NO_ARGUMENTS,
    osc: BUTTON,
    noEffect: ({ report }) => !report.lesson.canUndo && "Nothing has been built that could be taken away.",
  }),
  "end-lesson": entry({
    presenter: true,
    description: "Undoes a presenter's changes, and resumes the show.",
    args: NO_ARGUMENTS,
    osc: BUTTON,
  }),
};
