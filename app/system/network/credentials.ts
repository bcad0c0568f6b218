import { createHash, timingSafeEqual } from "node:crypto";
import { unescape } from "node:querystring";

export interface Credentials {
  username: string;
  password: string;
}

/** The user name and password in a URL. A % that starts no escape is kept, as whoever typed it meant. */
export function credentialsOf({ username, password }: URL): Credentials | undefined {
  return username || password ? { username: unescape(username), password: unescape(password) } : undefined;
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Takes the same time wherever the two differ. */
export function isSamePassword(given: string, password: string): boolean {
  return timingSafeEqual(digest(given), digest(password));
}
