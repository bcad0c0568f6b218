import type { OutputState, SoundConfig } from "#core/messages/sound-messages.ts";
import { Player } from "./player.ts";

/** Chromium lists the default devices a second time under these ids. */
const ALIASES = new Set(["default", "communications"]);
/** What PulseAudio and PipeWire offer when there is no device. */
const PLACEHOLDER = "Dummy Output";
/** A player whose clock stands still for this many checks has lost its device. Some take seconds to wake. */
const MAX_STALLED_CHECKS = 8;

async function listOutputs(): Promise<MediaDeviceInfo[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(
    ({ kind, deviceId, label }) => kind === "audiooutput" && !ALIASES.has(deviceId) && label !== PLACEHOLDER,
  );
}

/** Returns undefined if there is no such device. A whole name is preferred to a part of one. */
function findSinkId(outputs: MediaDeviceInfo[], name: string): string | undefined {
  const wanted = name.trim().toLowerCase();
  if (!wanted) return outputs.length > 0 ? "" : undefined;
  const matches = outputs.filter(({ label }) => label.toLowerCase().includes(wanted));
  return (matches.find(({ label }) => label.toLowerCase() === wanted) ?? matches[0])?.deviceId;
}

/** Keeps a player open on the device that the settings name, whenever that device is there. */
export class AudioOutput {
  player: Player | undefined;
  /** What the player was opened for. */
  #openedFor = "";
  #lastTime = 0;
  #stalledChecks = 0;

  constructor(public config: SoundConfig) {}

  /** Call about twice a second, and never while a call is under way. */
  async check(): Promise<OutputState> {
    const { seed, device, speakers } = this.config;
    const outputs = await listOutputs();
    const devices = outputs.map(({ label }) => label);
    const sinkId = findSinkId(outputs, device);
    // The default device can be another one whenever the list changes.
    const wanted = JSON.stringify([speakers, sinkId === "" ? devices : sinkId]);
    const time = this.player?.context.currentTime ?? 0;
    this.#stalledChecks = time === this.#lastTime ? this.#stalledChecks + 1 : 0;
    this.#lastTime = time;
    const stalled = this.#stalledChecks >= MAX_STALLED_CHECKS;
    if (wanted !== this.#openedFor || stalled) {
      await this.player?.close();
      this.player = undefined;
      if (sinkId !== undefined) this.player = await Player.open({ seed, speakers, sinkId, levels: this.config.levels });
      this.player?.setLevels(this.config.levels);
      [this.#openedFor, this.#lastTime, this.#stalledChecks] = [wanted, 0, 0];
      return { devices, state: sinkId === undefined ? "missing" : stalled ? "stalled" : "opening" };
    }
    if (!this.player) return { devices, state: "missing" };
    if (time === 0) return { devices, state: "opening" };
    return { devices, state: "playing", channels: this.player.context.destination.maxChannelCount };
  }
}
