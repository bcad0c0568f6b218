import type { JSX } from "preact";
import { CaptionList } from "./caption-list.tsx";
import { useShow, valueOf } from "./connected-show.ts";
import { capitalised } from "./format.ts";
import { LookPicker, paletteOf } from "./look-picker.tsx";
import { SettingsSection } from "./setting-field.tsx";
import { SpecialDays } from "./special-days.tsx";
import { TodaysHours } from "./todays-hours.tsx";
import { WallPreview } from "./wall-preview.tsx";
import { WeeklyHours } from "./weekly-hours.tsx";

export function LookView(): JSX.Element {
  const palette = paletteOf(useShow().settings);
  return (
    <>
      <section class="wide">
        <h2>Choose a look</h2>
        <LookPicker />
      </section>
      <div>
        <section>
          <h2>On the wall</h2>
          <WallPreview />
        </section>
        <SettingsSection title="Details" group="picture" />
      </div>
      <SettingsSection title={`Colours of ${capitalised(palette)}`} group={palette} />
    </>
  );
}

export function HoursView(): JSX.Element {
  return (
    <>
      <div>
        <TodaysHours />
        <section>
          <h2>Every week</h2>
          <WeeklyHours />
        </section>
      </div>
      <SpecialDays />
    </>
  );
}

export function WordsView(): JSX.Element {
  const audience = valueOf(useShow().settings, "story.audience");
  return (
    <>
      <div>
        <SettingsSection title="Languages" group="languages" />
        <SettingsSection title="Text on the wall" group="text" />
        <SettingsSection title="Your name" group="venue" />
      </div>
      <CaptionList key={audience} />
    </>
  );
}

export function BehaviourView(): JSX.Element {
  return (
    <>
      <div>
        <SettingsSection title="Pace and floods" group="pace" />
        <SettingsSection title="Visitors" group="visitors" />
      </div>
      <div>
        <SettingsSection title="The land" group="land" />
        <SettingsSection title="Other settings" group="other" />
      </div>
    </>
  );
}
