import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { app, protocol, session } from "electron";
import { getMimeType } from "hono/utils/mime";
import { venueFilePath } from "#core/picture/venue-file.ts";

const SCHEME = "bend";
export const DIST_FOLDER = join(app.getAppPath(), "dist");
/** `npm run dev` sets the variable, to serve the pages from source. */
export const PAGES_ORIGIN = (!app.isPackaged && process.env.THE_BEND_PAGES) || `${SCHEME}://pages`;
export const SOUND_PAGE = "sound.html";

let venueFiles: () => (string | undefined)[] = () => [];

/** Names the only files outside the build that the pages may read. */
export function serveVenueFiles(files: () => (string | undefined)[]): void {
  venueFiles = files;
}

function fileAt(path: string): string {
  return venueFiles().find((file) => file && path === venueFilePath({ file })) ?? join(DIST_FOLDER, "pages", path);
}

/** Reads a file outside the build that the pages may read, for a follower's pages. Undefined for any other path. */
export async function readVenueFile(path: string): Promise<Buffer | undefined> {
  const file = fileAt(path);
  return file === join(DIST_FOLDER, "pages", path) ? undefined : readFile(file).catch(() => undefined);
}

let readMissingFile: ((path: string) => Promise<Buffer>) | undefined;

/** Lets a follower get from the leader whatever its pages ask for and it lacks. */
export function onMissingFile(read: (path: string) => Promise<Buffer>): void {
  readMissingFile = read;
}

async function serveFile(path: string): Promise<Response> {
  const bytes = await readFile(fileAt(path)).catch(async (error: unknown) => {
    const fromLeader = await readMissingFile?.(path);
    if (!fromLeader?.length) throw error;
    return fromLeader;
  });
  return new Response(new Uint8Array(bytes), { headers: { "Content-Type": getMimeType(fileAt(path)) ?? "" } });
}

/** Serves the built pages under their own origin, with every request for a permission denied. Call before the app is ready. */
export function servePages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  // Otherwise V8 grows each page's young generation by tens of megabytes, and its old one to several times what is in use.
  app.commandLine.appendSwitch("js-flags", "--max-semi-space-size=1 --optimize-for-size");
  app.once("ready", () => {
    protocol.handle(SCHEME, ({ url }) => serveFile(new URL(url).pathname));
    // Chromium would download a spelling dictionary from Google at every launch.
    session.defaultSession.setSpellCheckerLanguages([]);
    session.defaultSession.setPermissionRequestHandler((_page, _permission, answer) => answer(false));
    // This check lets the sound page see the devices' names and choose one. Recording would need a request.
    session.defaultSession.setPermissionCheckHandler(
      (page, permission, _origin, { mediaType }) =>
        permission === "media" && mediaType === "audio" && page?.getURL() === `${PAGES_ORIGIN}/${SOUND_PAGE}`,
    );
  });
}
