import { ConnectionError, fetchApi, FROZEN_AFTER_MS } from "../console/requests.ts";

/** A little longer than the show has to begin on a command, so that none is done after it was said to have failed. */
const TIMEOUT_MS = FROZEN_AFTER_MS + 1000;

/** Sends a command. `done` is shown if it is carried out. */
export type Send = (type: string, args?: object, done?: string) => void;

/** Throws an error that can be shown to the presenter. */
export function request(path: string, body?: object): Promise<Response> {
  const options = {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  return fetchApi(`presenter/${path}`, options).catch((error: Error) => {
    if (!(error instanceof ConnectionError)) throw error;
    // That brings the sign-in page. A home-screen app has no button to reload with.
    if (error.fault === "password") location.reload();
    throw new Error(error.fault === "password" ? "The password has changed." : "The show is not answering.");
  });
}

/** Sends commands one at a time, so that a stroke arrives in order. A move that is still waiting gives way to a newer one. */
export function createCommandQueue(): (type: string, args: object) => Promise<unknown> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting: { type: string; args: object } | undefined;
  return (type, args) => {
    if (waiting?.type === type && ["drag", "pointer", "scrub", "camera"].includes(type)) {
      waiting.args = args;
      return last;
    }
    const command = (waiting = { type, args });
    const start = (): Promise<unknown> => {
      if (waiting === command) waiting = undefined;
      return request(`commands/${type}`, command.args);
    };
    return (last = last.then(start, start));
  };
}
