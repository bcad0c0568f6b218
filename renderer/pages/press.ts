import { createBirpc } from "birpc";
import type { Press } from "../protocol.ts";
import { Film } from "../view/film.ts";
import { print } from "../view/print.ts";
import { connect } from "./main-process.ts";

let film: Film;
let receive: (call: unknown) => void;
const connected = connect((message) => message.type === "call" && receive(message.call));

const main = createBirpc<{ progress(done: number): void }, Press>(
  {
    print: (...args): Promise<Uint8Array> => print(...args, (done) => void main.progress(done)),
    startFilm: async (...args): Promise<void> => void (film = await Film.start(...args)),
    cutTo: (past): void => film.cutTo(past),
    addFrame: (strata, moment): Promise<void> => film.addFrame(strata, moment),
    finishFilm: (): Promise<Uint8Array> => film.finish(),
  },
  {
    post: async (call) => (await connected)({ type: "call", call }),
    on: (listener) => (receive = listener),
    eventNames: ["progress"],
  },
);
