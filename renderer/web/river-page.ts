// The running river, with the whole show in one thread.
import { type Settings, withSeed } from "#config/settings.ts";
import type { Actor } from "#core/events/actor.ts";
import { TouchFilter } from "#core/input/touch-filter.ts";
import { FixedTimestep } from "#core/basics/fixed-timestep.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { SIDES } from "#config/schemas.ts";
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
    opensLinks: true,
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
    () => view.isTurned,
  );
  sliders.update();
  view.keepClearOf = [elementById("controls")];

  function onControl(name: ControlName, value: string): void {
    if (name === "story.language") saveLanguage(value);
    writeAddress(name, value);
    if (name === "show.setup") simulation = startShow();
    else simulation.settings.setLive(name, value);
    controls.update(simulation.settings.current);
    fitScreen();
  }

  // A phone that is turned keeps its river as it lay on the glass. The words and the tray turn to face the reader.
  function fitScreen(): void {
    const { landscape } = simulation.show;
    const isTurned = landscape.settings.show.aspect === "auto" && landscape.world.portrait !== innerWidth < innerHeight;
    const { story, look } = addressSettings();
    elementById("view").dataset.rotate = isTurned ? "90" : "0";
    view!.isTurned = isTurned;
    landscape.screenAspect = isTurned ? innerHeight / innerWidth : innerWidth / innerHeight;
    const turnedSides = story.sides.map((side) => SIDES.at(SIDES.indexOf(side) - Number(isTurned)));
    simulation.settings.apply([
      ["story.scale", story.scale],
      ["look.legend", look.legend],
      ["story.sides", turnedSides],
    ]);
    sliders.update();
  }
  addEventListener("resize", fitScreen);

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
