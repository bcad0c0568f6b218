// The running river, with the whole show in one thread.
import { type Settings, withSeed } from "#config/settings.ts";
import type { Actor } from "#core/events/actor.ts";
import { TouchFilter } from "#core/input/touch-filter.ts";
import { FixedTimestep } from "#core/basics/fixed-timestep.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { elementById, onEveryFrame } from "../view/dom.ts";
import { View } from "../view/view.ts";
import { readAddress, writeAddress } from "./address-settings.ts";
import { type ControlName, Controls } from "./controls.ts";
import { showMessage } from "./message.ts";
import { setPageLanguage } from "./page-words.ts";
import { SoundButton } from "./sound-button.ts";
import { saveLanguage, visitorDefaults } from "./visitor-defaults.ts";
import { CameraSliders } from "./camera-sliders.ts";

const PAGE_ACTOR: Actor = { source: "touch", id: "page" };
/** The screen's aspect ratio may differ from the river's by this factor before a new river starts. */
const MAX_RESHAPE = 1.1;
/** The same, while only the height changes, as it does when a phone's address bar comes and goes. */
const MAX_HEIGHT_RESHAPE = 1.4;

const addressSettings = (): Settings => readAddress(visitorDefaults).settings;
const startShow = (): InProcessShow => new InProcessShow(withSeed(addressSettings()), innerWidth / innerHeight);

/** `linkMistake` says why the address's postcard could not be shown. */
export function showRiver(linkMistake?: string): void {
  const { settings, mistakes } = readAddress(visitorDefaults);
  if (linkMistake) showMessage("badPostcard", [linkMistake, ...mistakes]);
  else if (mistakes.length > 0) showMessage("badSetting", mistakes);

  let simulation = startShow();
  const touchFilter = new TouchFilter(PAGE_ACTOR, (command, actor) => simulation.router.submit(command, actor));
  const view = View.open({
    onContact: (contact) => touchFilter.onContact(contact, performance.now()),
    onLanguageChosen(code) {
      onControl("story.language", code);
      elementById("river").focus();
    },
  });
  if (!view) {
    elementById("notice").dataset.word = "noWebGl";
    return setPageLanguage(settings.story.language);
  }

  const controls = new Controls(settings, onControl);
  controls.update(settings);
  const sound = new SoundButton(() => simulation.show);
  const sliders = new CameraSliders(
    () => simulation.show,
    (command) => simulation.router.submit(command, PAGE_ACTOR),
  );
  sliders.update();
  view.keepClearOf = [elementById("controls")];

  function onControl(name: ControlName, value: string): void {
    if (name === "story.language") saveLanguage(value);
    writeAddress(name, value);
    if (name === "show.setup") simulation = startShow();
    else simulation.settings.setLive(name, value);
    controls.update(simulation.settings.current);
    sliders.update();
  }

  let previousWidth = innerWidth;
  addEventListener("resize", () => {
    const { show } = simulation;
    const limit = innerWidth === previousWidth ? MAX_HEIGHT_RESHAPE : MAX_RESHAPE;
    previousWidth = innerWidth;
    show.landscape.screenAspect = innerWidth / innerHeight;
    const reshape = show.landscape.screenAspect / show.landscape.world.aspect;
    const stillFits = reshape < limit && reshape > 1 / limit;
    if (stillFits || show.settings.show.aspect !== "auto")
      simulation.settings.setLive("story.scale", addressSettings().story.scale);
    else simulation = startShow();
    sliders.update();
  });

  let timestep: FixedTimestep | undefined;
  onEveryFrame((now) => {
    timestep ??= new FixedTimestep(now);
    const dueTicks = timestep.takeDueTicks(now);
    if (dueTicks > 0) {
      sound.play(Array.from({ length: dueTicks }, () => simulation.step(Date.now()).events).flat());
      view.setSnapshot(takeSnapshot(simulation.show), simulation.show.recorder.history);
    }
    view.draw(now);
  });
}
