import { Readable } from "node:stream";
import { type IncomingMessage, net } from "electron";
import { answerProxy, forgetChangedLogin } from "./electron-proxy.ts";
import type { HttpDependencies } from "./http-request.ts";

/** A Response cannot have a body with these. */
const EMPTY_STATUSES = [204, 205, 304];

/**
 * Makes requests with the system's proxy and certificates. It does not use `net.fetch`, which can neither answer a
 * proxy nor say where a redirect leads.
 */
export const electronFetch: HttpDependencies["fetch"] = async (url, options) => {
  const { method, headers, body, redirect, signal } = options;
  await forgetChangedLogin(options);
  signal.throwIfAborted();
  const request = net.request({ url, method, headers, redirect, cache: "no-store", credentials: "omit" });
  signal.addEventListener("abort", () => request.abort());
  const reply = await new Promise<IncomingMessage | Response>((resolve, reject) => {
    answerProxy(request, options, reject);
    request.on("redirect", (status, _method, location) =>
      resolve(new Response(null, { status, headers: { location } })),
    );
    request.on("response", resolve).on("error", reject).end(body);
  });
  if (reply instanceof Response) return reply;
  const stream = Readable.toWeb(reply as unknown as Readable) as ReadableStream;
  return new Response(EMPTY_STATUSES.includes(reply.statusCode) ? null : stream, { status: reply.statusCode });
};
