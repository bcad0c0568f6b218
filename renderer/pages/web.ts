// The static web page, which runs the whole show in one thread.
import { interpretationsOf, withSetting } from "../../config/edit-settings.ts";
import { DEFAULTS, type Settings, withSeed } from "../../config/settings.ts";
import type { Actor } from "../core/commands/actor.ts";
import { TouchFilter } from "../core/input/touch-filter.ts";
import { FixedTimestep } from "../core/show/fixed-timestep.ts";
import { InProcessShow } from "../core/show/in-process-show.ts";
import { takeSnapshot } from "../core/show/take-snapshot.ts";
import { elementById, onEveryFrame } from "../view/dom.ts";
import { View } from "../view/view.ts";

/** Reads settings from the URL, as in `?preset=classic&look.grain=0`. A name with no section is in `show`. */
function settingsFromUrl(): Settings {
  let settings = withSetting(DEFAULTS, "show.calm", matchMedia("(prefers-reduced-motion)").matches);
  for (const [name, value] of new URLSearchParams(location.search)) {
    try {
      settings = withSetting(settings, name.includes(".") ? name : `show.${name}`, ...interpretationsOf(value));
    } catch (error) {
      console.error(String(error));
    }
  }
  return withSeed(settings);
}

const PAGE_ACTOR: Actor = { source: "touch", id: "page" };
const simulation = new InProcessShow(settingsFromUrl(), innerWidth / innerHeight);
const touchFilter = new TouchFilter(PAGE_ACTOR, simulation.router.submit);
const view = View.open({
  onContact: (contact) => touchFilter.onContact(contact, performance.now()),
  onLanguageChosen: (code) => simulation.router.submit({ type: "language", code }, PAGE_ACTOR),
});

if (view) {
  let timestep: FixedTimestep | undefined;
  onEveryFrame((now) => {
    timestep ??= new FixedTimestep(now);
    const dueTicks = timestep.takeDueTicks(now);
    for (let i = 0; i < dueTicks; i++) simulation.step(Date.now());
    if (dueTicks > 0) view.setSnapshot(takeSnapshot(simulation.show), simulation.show.recorder.history);
    view.draw(now);
  });
} else {
  elementById("notice").textContent = "This river needs a browser with WebGL2.";
}
