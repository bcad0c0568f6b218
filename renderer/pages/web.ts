import { readingsOf, withSetting } from "../../config/change.ts";
import { DEFAULTS, type Settings, withSeed } from "../../config/settings.ts";
import { Fingers } from "../show/fingers.ts";
import { Metronome } from "../show/metronome.ts";
import { snapshotOf } from "../show/snapshot.ts";
import { Unattended } from "../show/unattended.ts";
import { everyFrame, part, View } from "../view/view.ts";

/** `?preset=classic&look.grain=0`: any setting, and those of `show` by their keys alone. */
function settingsInAddress(): Settings {
  let settings = withSetting(DEFAULTS, "show.calm", matchMedia("(prefers-reduced-motion)").matches);
  for (const [name, value] of new URLSearchParams(location.search)) {
    try {
      settings = withSetting(settings, name.includes(".") ? name : `show.${name}`, ...readingsOf(value));
    } catch (error) {
      console.error(String(error));
    }
  }
  return withSeed(settings);
}

const piece = new Unattended(settingsInAddress(), innerWidth / innerHeight);
const fingers = new Fingers((command) => piece.conductor.submit(command, "touch"));
const view = View.open({
  contact: (contact) => fingers.contact(contact, performance.now()),
  language: (code) => piece.conductor.submit({ type: "language", code }, "touch"),
});

if (view) {
  let metronome: Metronome | undefined;
  everyFrame((now) => {
    metronome ??= new Metronome(now);
    const due = metronome.due(now);
    for (let i = 0; i < due; i++) piece.step(Date.now());
    if (due > 0) view.show(snapshotOf(piece.show), piece.show.recorder.past);
    view.draw(now);
  });
} else {
  part("notice").textContent = "This river needs a browser with WebGL2.";
}
