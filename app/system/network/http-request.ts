import type { Settings } from "#config/settings.ts";
import type { Services } from "../services.ts";
import { DeadlineError, runJob } from "../supervisor/jobs.ts";
import { type Credentials, credentialsOf } from "./credentials.ts";
import { PeerError } from "./network-error.ts";

const DEADLINE_MS = 10_000;
const MAX_REPLY_BYTES = 65_536;
const MAX_REDIRECTS = 5;
/** The other redirects often lead to a page for signing in, whose answer would count as a success. */
const PERMANENT_REDIRECTS = [301, 308];

export interface HttpOptions {
  method: "GET" | "POST";
  headers: Record<string, string>;
  body: string | undefined;
  redirect: "manual";
  signal: AbortSignal;
  proxyLogin: (proxyHost: string) => Credentials | undefined;
}

/** Chromium takes a proxy from these, but drops its user name and password. */
const PROXY_VARIABLE = /^(https?|all)_proxy$/i;

/** What to answer a proxy that asks for a password: the settings' login, or else the one in that proxy's address. */
export function proxyLogin(
  { proxy_user, proxy_password }: Settings["alerts"],
  environment: NodeJS.ProcessEnv,
  proxyHost: string,
): Credentials | undefined {
  if (proxy_user || proxy_password) return { username: proxy_user, password: proxy_password };
  return Object.entries(environment)
    .filter(([name]) => PROXY_VARIABLE.test(name))
    .flatMap(([, address = ""]) => URL.parse(address.includes("://") ? address : `http://${address}`) ?? [])
    .filter(({ hostname }) => hostname === proxyHost)
    .map(credentialsOf)
    .find(Boolean);
}

export interface HttpDependencies extends Services {
  /** The show passes in Electron's, which uses the system's proxy and certificates. */
  fetch(url: string, options: HttpOptions): Promise<Response>;
}

export class StatusError extends PeerError {
  constructor(readonly status: number) {
    // Some proxies answer a wrong password as if they were the site.
    super(`it answered with status ${status}${status === 401 ? ", so check its password, and any proxy's" : ""}`);
  }
}

async function readStart(response: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  const reader = response.body?.getReader();
  while (reader && bytes.length < MAX_REPLY_BYTES) {
    const { value } = await reader.read();
    if (!value) break;
    bytes = Buffer.concat([bytes, value]);
  }
  return bytes.toString("utf8", 0, MAX_REPLY_BYTES);
}

/** A body or a password never leaves its origin. A request with neither may also move to https on the same host. */
function mayRedirect(from: URL, to: URL, { body, headers }: HttpOptions): boolean {
  if (to.origin === from.origin) return true;
  return !body && !headers.Authorization && to.protocol === "https:" && to.hostname === from.hostname;
}

/** A redirect that is followed gets the same request, where a browser would turn a POST into an empty GET. */
async function send(dependencies: HttpDependencies, url: URL, options: HttpOptions, redirects = 0): Promise<string> {
  const response = await dependencies.fetch(url.href, options);
  if (response.ok) return readStart(response);
  const location = response.headers.get("Location");
  if (!location || response.status >= 400) throw new StatusError(response.status);
  const target = URL.parse(location, url.href);
  const isPermanent = PERMANENT_REDIRECTS.includes(response.status);
  if (!target || !isPermanent || !mayRedirect(url, target, options) || redirects === MAX_REDIRECTS)
    throw new PeerError("it redirects to another address, so the setting must hold the final one");
  return send(dependencies, target, options, redirects + 1);
}

/** Posts text or JSON, or with no body makes a GET. Returns the start of the reply, and rejects unless it is a success. */
export function httpRequest(dependencies: HttpDependencies, address: string, body?: string | object): Promise<string> {
  const url = new URL(address);
  const headers: Record<string, string> = {};
  const user = credentialsOf(url);
  if (user) headers.Authorization = `Basic ${Buffer.from(`${user.username}:${user.password}`).toString("base64")}`;
  url.username = url.password = "";
  if (body) headers["Content-Type"] = typeof body === "string" ? "text/plain; charset=utf-8" : "application/json";

  const abort = new AbortController();
  const result = send(dependencies, url, {
    method: body ? "POST" : "GET",
    body: typeof body === "object" ? JSON.stringify(body) : body,
    headers,
    redirect: "manual",
    signal: abort.signal,
    proxyLogin: (host) => proxyLogin(dependencies.settings.current.alerts, process.env, host),
  });
  return runJob(dependencies.clock, DEADLINE_MS, { result, stop: () => abort.abort() }).catch((error: unknown) => {
    throw error instanceof DeadlineError ? new PeerError("it did not answer") : error;
  });
}
