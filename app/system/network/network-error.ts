/** Node's error codes, and Chromium's. */
const REASONS: [RegExp, string][] = [
  [/PROXY_CONNECTION_FAILED/, "the proxy cannot be reached"],
  [/TUNNEL_CONNECTION_FAILED/, "the proxy refused the request, or its password"],
  [/ECONNREFUSED|CONNECTION_REFUSED/, "it refused the connection"],
  [/ENOTFOUND|EAI_AGAIN|NAME_NOT_RESOLVED/, "its name was not found"],
  [/E(HOST|NET)UNREACH|ADDRESS_UNREACHABLE|INTERNET_DISCONNECTED/, "there is no route to it"],
  [/TIMED_?OUT|timeout/i, "it did not answer"],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET|CONNECTION_(RESET|CLOSED)|EMPTY_RESPONSE/, "it closed the connection"],
  [/CERT|UNABLE_TO_VERIFY/, "its certificate is not trusted"],
];

/** A failure whose message is a phrase for users, with no secret in it. */
export class PeerError extends Error {}

/** Why a peer could not be reached, as a phrase. A library's own message is never used, since it may quote a secret address. */
export function describeNetworkError(error: unknown): string {
  if (error instanceof PeerError) return error.message;
  const { code, message, cause } = error as { code?: unknown; message?: string; cause?: { code?: unknown } };
  const name = [code, cause?.code, /net::(\w+)/.exec(message ?? "")?.[1]].find((one) => typeof one === "string");
  const reason = REASONS.find(([pattern]) => pattern.test(name ?? message ?? ""))?.[1];
  return reason ?? `the connection failed${name ? ` (${name})` : ""}`;
}
