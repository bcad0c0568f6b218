import type { Settings } from "../../../config/settings.ts";
import { type Credentials, credentialsOf } from "./credentials.ts";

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
