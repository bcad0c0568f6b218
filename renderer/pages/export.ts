// The hidden page that draws prints and films for the `export` command.
import { createBirpc } from "birpc";
import type { ExportRenderer } from "#core/messages/export-renderer.ts";
import { canEncode } from "../view/export/film-writer.ts";
import { filmProgramme } from "../view/export/programme-film.ts";
import { Film } from "../view/export/film.ts";
import { renderPrint } from "../view/export/print.ts";
import { connectToMain } from "./connect-to-main.ts";

let film: Film;
let receiveCall: (call: unknown) => void;
const connected = connectToMain((message) => message.type === "rpc" && receiveCall(message.call));

const main = createBirpc<{ progress(done: number): void }, ExportRenderer>(
  {
    renderPrint: (...args): Promise<Uint8Array> => renderPrint(...args, (done) => void main.progress(done)),
    canEncode,
    startFilm: async (...args): Promise<void> => void (film = await Film.start(...args)),
    startClip: (history): void => film.startClip(history),
    addFrame: (records, tick): Promise<void> => film.addFrame(records, tick),
    finishFilm: (): Promise<Uint8Array> => film.finish(),
    filmProgramme: (...args): Promise<Uint8Array> => filmProgramme(...args, (done) => void main.progress(done)),
  },
  {
    post: async (call) => (await connected)({ type: "rpc", call }),
    on: (listener) => (receiveCall = listener),
    eventNames: ["progress"],
  },
);
