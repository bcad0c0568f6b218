import type { JSX } from "preact";
import { LOOK_NAMES, type LookName, paletteFor, type PaletteName } from "#config/look-colours.ts";
import type { SettingsResponse } from "#core/messages/console-api.ts";
import { capitalised } from "./format.ts";
import { UndoButton } from "./setting-field.tsx";
import { useShow, valueOf } from "./connected-show.ts";
import { useSetting } from "./use-setting.ts";

const ABOUT: Record<LookName, string> = {
  night: "A quiet line of light",
  survey: "A paper map of old courses",
  lidar: "The land's shape, by laser",
  aerial: "Forest or farms from the air",
  classic: "The line alone. Starts a new river",
};

/** The colours that a look is drawn with. Those of aerial depend on its landscape. */
export function paletteOf(settings: SettingsResponse, look = valueOf<LookName>(settings, "show.preset")): PaletteName {
  return paletteFor(look, valueOf(settings, "look.climate"));
}

const PICTURES = import.meta.glob<string>("./pictures/*.jpg", { eager: true, import: "default" });
export const pictureOf = (palette: PaletteName): string => PICTURES[`./pictures/${palette}.jpg`];

/** These are buttons, not radio buttons, so that the keyboard can pass over a look without putting it on the wall. */
export function LookPicker(): JSX.Element {
  const { settings } = useShow();
  const setting = useSetting("show.preset");
  const looks = LOOK_NAMES.toSorted((a, b) => Number(a === "classic") - Number(b === "classic"));
  return (
    <>
      <div class="choices" role="group" aria-label="Look">
        {looks.map((look) => (
          <button
            key={look}
            aria-pressed={look === setting.value}
            onClick={() => void setting.change(look, `The look is now ${capitalised(look)}.`)}
          >
            <img src={pictureOf(paletteOf(settings, look))} alt="" />
            {capitalised(look)} <small>{ABOUT[look]}</small>
          </button>
        ))}
      </div>
      <UndoButton setting={setting} />
    </>
  );
}
