import { DEADLINE_HEADER, PAGE_HEADER, TIME_HEADER } from "#core/messages/console-api.ts";
import { SharedValue } from "./shared-value.ts";

const TIMEOUT_MS = 20_000;
/** A show that has not answered for this long is frozen. An action that it has not begun by then is never done. */
export const FROZEN_AFTER_MS = 5000;
/** For a request that may take minutes. */
export const NO_TIMEOUT = new AbortController().signal;

const FAULTS = {
  unreachable: "The show cannot be reached, so nothing was changed.",
  silent: "The show did not answer. If it recovers, check whether this was done.",
  password: "The show needs its new password, so nothing was changed.",
};
export type Fault = keyof typeof FAULTS;

/** The request never reached a route. */
export class ConnectionError extends Error {
  constructor(readonly fault: Fault) {
    super(FAULTS[fault]);
  }
}

/** While this is true, nothing is sent. */
export const needsPassword = new SharedValue(false);

// The URL is absolute, because browsers refuse relative ones on a page whose own URL holds a password.
const urlOf = (path: string): string => `${location.origin}/api/${path}`;

/** True from a request that timed out until the next answer. */
let isFrozen = false;
/** The show's clock less this page's. It errs late, so that no deadline is too short. */
let clockOffset: number | undefined;

/** Throws a ConnectionError, or an error with the text of the route's refusal. */
export async function fetchApi(path: string, { method = "GET", ...options }: RequestInit): Promise<Response> {
  const sentAt = Date.now();
  const requestHeaders = new Headers({ [PAGE_HEADER]: "1" });
  // A frozen show would carry an action out when it woke, long after anyone wanted it.
  if (method !== "GET" && isFrozen) throw new Error("The show is frozen, so nothing was changed.");
  if (method !== "GET" && clockOffset !== undefined)
    requestHeaders.set(DEADLINE_HEADER, String(sentAt + clockOffset + FROZEN_AFTER_MS));
  const response = await fetch(urlOf(path), { ...options, method, headers: requestHeaders }).catch(
    ({ name }: Error) => {
      isFrozen = name === "TimeoutError";
      throw new ConnectionError(isFrozen ? "silent" : "unreachable");
    },
  );
  isFrozen = false;
  const showTime = response.headers.get(TIME_HEADER);
  if (showTime) clockOffset = Number(showTime) - sentAt;
  if (response.status === 401) {
    needsPassword.set(true);
    throw new ConnectionError("password");
  }
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Throws an error whose message can be shown to staff. */
export async function callApi(
  method: string,
  path: string,
  body?: object,
  signal = AbortSignal.timeout(TIMEOUT_MS),
): Promise<Response> {
  if (needsPassword.current) throw new ConnectionError("password");
  return fetchApi(path, { method, signal, body: body instanceof Blob ? body : body && JSON.stringify(body) });
}

/** As `callApi`, for a route that answers with JSON. */
export async function callJson<Value>(...request: Parameters<typeof callApi>): Promise<Value> {
  return (await (await callApi(...request)).json()) as Value;
}

export const getJson = <Value>(path: string): Promise<Value> => callJson("GET", path);

/** Gets the cookie that opens this page, or throws an error whose message can be shown. */
export async function signIn(password: string): Promise<void> {
  const Authorization = `Basic ${btoa(String.fromCodePoint(...new TextEncoder().encode(`staff:${password}`)))}`;
  const options = { headers: { [PAGE_HEADER]: "1", Authorization }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await fetch(location.origin + location.pathname, options).catch(() => {
    throw new ConnectionError("unreachable");
  });
  if (!response.ok) throw new Error(response.status === 401 ? "That is not the password." : await response.text());
  needsPassword.set(false);
}
