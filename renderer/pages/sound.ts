// The hidden page that plays the sound. There is one, however many displays there are.
import type { FromPage, ToPage } from "#core/messages/page-messages.ts";
import { AudioOutput } from "../sound/audio-output.ts";
import { connectToMain } from "./connect-to-main.ts";

const CHECK_INTERVAL_MS = 500;

let audioOutput: AudioOutput | undefined;

function receive(message: ToPage): void {
  if (message.type === "soundConfig") {
    audioOutput ??= new AudioOutput(message.config);
    audioOutput.config = message.config;
    audioOutput.player?.setLevels(message.config.levels);
  }
  if (message.type === "soundFrame") audioOutput?.player?.play(message.frame);
  if (message.type === "notes") audioOutput?.player?.playNotes(message.notes);
}

async function keepChecking(send: (message: FromPage) => void): Promise<void> {
  for (;;) {
    if (audioOutput) send({ type: "output", output: await audioOutput.check() });
    await new Promise((resolve) => setTimeout(resolve, CHECK_INTERVAL_MS));
  }
}

void connectToMain(receive).then((send) => {
  addEventListener("error", ({ message }) => send({ type: "error", reason: message }));
  keepChecking(send).catch(reportError);
});
