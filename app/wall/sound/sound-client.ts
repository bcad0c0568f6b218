import type { Services } from "#app/system/services.ts";
import { type BackOff, backOffMs } from "#app/system/supervisor/jobs.ts";
import { SupervisedChild } from "#app/system/supervisor/restart-on-crash.ts";
import { type Clock, delay } from "#app/system/time/clock.ts";
import type { Settings } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import type { SoundStatus } from "#core/messages/console-api.ts";
import type { FromPage } from "#core/messages/page-messages.ts";
import type { OutputState } from "#core/messages/sound-messages.ts";
import { speakerTest } from "#core/sound/score/speaker-test.ts";
import type { SoundFrame } from "#core/sound/sound-frame.ts";
import { FADE_OUT_SECONDS } from "#core/sound/synth/fader.ts";
import type { OpenPage, Page } from "../pages/page.ts";
import { isWithinDailyHours } from "../schedule/hours.ts";
import type { AudioService } from "./audio-service.ts";

const START_DEADLINE_MS = 20_000;
const REPORT_DEADLINE_MS = 8000;
/** The fade, and time for it to pass through the device's buffer. */
const FADE_OUT_MS = 1000 * FADE_OUT_SECONDS + 100;

const BACK_OFF: BackOff = { firstMs: 5000, maxMs: 30_000 };

/** Restarts the audio service, less and less often, for as long as no sound can be played. */
class ServiceRestarts {
  #restarts = 0;
  #waitingSince = 0;

  constructor(
    private readonly clock: Clock,
    private readonly restart: () => void,
  ) {}

  /** Call often. */
  update(failing: boolean): void {
    const now = this.clock.elapsed();
    if (failing && now - this.#waitingSince < backOffMs(BACK_OFF, this.#restarts + 1)) return;
    this.#waitingSince = now;
    this.#restarts = failing ? this.#restarts + 1 : 0;
    if (failing) this.restart();
  }
}

/** What staff should be told about the output device, if anything. */
function describeOutputProblem({ device, speakers }: Settings["sound"], output?: OutputState): string | undefined {
  if (!output) return undefined;
  const { state, devices, channels = speakers } = output;
  if (state === "stalled")
    return "The sound device does not play. Close any program that holds it, or plug it in again.";
  if (state === "missing" && devices.length === 0)
    return "There is no sound device, so the river is silent. The sound returns when one is plugged in.";
  if (state === "missing") {
    const names = devices.map((name) => `"${name}"`).join(", ");
    return `The sound device "${device}" is missing, so the river is silent. Plug it in, or set sound.device to one of these: ${names}.`;
  }
  if (channels < speakers)
    return `sound.speakers is ${speakers}, but the sound device has ${channels} channels, so only those are used. Give it more in the system's sound settings.`;
  return undefined;
}

interface SoundDependencies extends Services {
  isOpen(): boolean;
  openPage: OpenPage;
  audioService: AudioService;
}

/** The main process's side of the sound page, which runs while `sound.enabled` is on. */
export class SoundClient {
  readonly #supervised: SupervisedChild<Page>;
  readonly #serviceRestarts: ServiceRestarts;
  /** The latest report, apart from those of a device that is still being opened. */
  #output: OutputState | undefined;
  #sentConfig = "";
  #testEndsAt = 0;
  #stopping: Promise<void> | undefined;

  constructor(private readonly dependencies: SoundDependencies) {
    this.#supervised = new SupervisedChild(dependencies, { name: "The sound", start: () => this.#openPage() });
    this.#serviceRestarts = new ServiceRestarts(dependencies.clock, () => dependencies.audioService.restart());
  }

  get status(): SoundStatus {
    return { state: this.#state, devices: this.#output?.devices ?? [] };
  }

  /** Call often. */
  update(): void {
    const { problems, settings } = this.dependencies;
    const { sound } = settings.current;
    // A display's own speakers vanish when it is switched off for the night, which is no fault.
    const matters = sound.enabled && this.dependencies.isOpen();
    problems.set("sound device", matters && describeOutputProblem(sound, this.#output));
    if (this.#stopping) return;
    if (!sound.enabled) return void this.stop();
    // A page that keeps failing may be waiting for a service that has hung.
    const keepsFailing = this.#state === "starting" && this.#supervised.failuresInARow > 1;
    this.#serviceRestarts.update(this.#state === "no device" || keepsFailing);
    this.#supervised.start();
    this.sendLevels();
  }

  sendLevels(): void {
    this.#configure(this.#stopping ? 0 : this.#riverVolume);
  }

  play(frame: SoundFrame): void {
    this.#supervised.child?.send({ type: "soundFrame", frame });
  }

  /** It also plays while the show is paused, closed or in its quiet hours. Throws a UserError if nothing would be heard. */
  testSpeakers(): void {
    const { clock, settings } = this.dependencies;
    const { sound } = settings.current;
    const output = this.#output;
    if (!sound.enabled) throw new UserError("The sound is off. Turn on sound.enabled first.");
    if (sound.volume === 0) throw new UserError("sound.volume is 0. Raise it first.");
    if (this.#state === "testing") throw new UserError("The speaker test is playing already.");
    if (output?.state !== "playing")
      throw new UserError(describeOutputProblem(sound, output) ?? "The sound is starting. Try again in a moment.");
    const { notes, seconds } = speakerTest(Math.min(sound.speakers, output.channels ?? Infinity), sound.volume);
    this.#testEndsAt = clock.elapsed() + 1000 * seconds;
    this.#configure(0);
    this.#supervised.child?.send({ type: "notes", notes });
  }

  /** Fades out, and then closes the page. */
  stop(): Promise<void> {
    this.#stopping ??= this.#fadeAndStop().finally(() => (this.#stopping = undefined));
    return this.#stopping;
  }

  get #state(): SoundStatus["state"] {
    const { clock, settings } = this.dependencies;
    if (!settings.current.sound.enabled) return "off";
    if (!this.#output || !this.#supervised.child) return "starting";
    if (this.#output.state !== "playing") return "no device";
    if (clock.elapsed() < this.#testEndsAt) return "testing";
    if (!this.dependencies.isOpen()) return "closed";
    return this.#isQuietHour ? "quiet" : "playing";
  }

  get #isQuietHour(): boolean {
    const { sound, hours } = this.dependencies.settings.current;
    return isWithinDailyHours(sound.quiet_hours, this.dependencies.clock.now(), hours.time_zone);
  }

  get #riverVolume(): number {
    const { volume, quiet_volume } = this.dependencies.settings.current.sound;
    if (this.#state === "testing" || !this.dependencies.isOpen()) return 0;
    return this.#isQuietHour ? volume * quiet_volume : volume;
  }

  #configure(volume: number): void {
    const { sound, show } = this.dependencies.settings.current;
    const config = { seed: show.seed, device: sound.device, speakers: sound.speakers, levels: { ...sound, volume } };
    const text = JSON.stringify(config);
    if (text !== this.#sentConfig) this.#supervised.child?.send({ type: "soundConfig", config });
    this.#sentConfig = text;
  }

  async #fadeAndStop(): Promise<void> {
    if (this.#supervised.child) {
      this.#configure(0);
      await delay(this.dependencies.clock, FADE_OUT_MS);
    }
    this.#supervised.stop();
    this.#output = undefined;
  }

  #openPage(): Page {
    const supervised = this.#supervised;
    supervised.setDeadline(START_DEADLINE_MS, "did not start");
    this.#output = undefined;
    this.#testEndsAt = 0;
    return this.dependencies.openPage({
      onConnected: () => {
        this.#sentConfig = "";
        this.sendLevels();
      },
      onMessage: (message) => this.#onMessage(message),
      onCrash: (reason) => supervised.fail(`crashed (${reason})`),
    });
  }

  #onMessage(message: FromPage): void {
    if (message.type === "error") this.#supervised.fail(`had an error (${message.reason})`);
    if (message.type !== "output") return;
    this.#supervised.confirmWorking();
    this.#supervised.setDeadline(REPORT_DEADLINE_MS, "stopped answering");
    this.#onOutput(message.output);
  }

  #onOutput(output: OutputState): void {
    const { audioService } = this.dependencies;
    const wasPlaying = this.#output?.state === "playing";
    if (output.state === "playing" && !wasPlaying) audioService.raisePriority();
    // The system moves a lost device's stream to another, and the service would reuse it if the first came back soon.
    if (output.state === "missing" && wasPlaying) audioService.restart();
    // A problem stays listed until the device plays.
    if (output.state !== "opening") this.#output = output;
    else if (wasPlaying) this.#output = undefined;
  }
}
