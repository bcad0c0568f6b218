import { net } from "electron";
import type { HttpDependencies } from "./http-request.ts";

/** Makes requests with the system's proxy and certificates. */
export const electronFetch: HttpDependencies["fetch"] = (url, init) => net.fetch(url, init);
