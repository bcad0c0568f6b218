import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Settings } from "#config/settings.ts";
import { JsonFile, type JsonFormat } from "../files/json-file.ts";
import type { Services } from "../services.ts";

/** What people know this show by, in alerts and in other systems' lists. */
export function showName({ show }: Settings): string {
  return show.name || `The Bend on ${hostname().split(".")[0]}`;
}

/** `folder` is the data folder's inode and time of creation. A copy of the folder differs in both. */
const storedId = z.object({ id: z.string().regex(/^[\da-f-]{36}$/), folder: z.array(z.string()).optional() });
const FORMAT: JsonFormat<z.output<typeof storedId>> = {
  name: "id.json",
  schema: storedId,
  holds: "the show's id",
  mayBeDeleted: true,
};

/** A UUID that other systems know this show by. A copy of the data folder gets a new one, as does deleting its file. */
export function readShowId(services: Services, dataFolder: string): string {
  const file = new JsonFile(services, dataFolder, FORMAT);
  const stats = existsSync(dataFolder) ? statSync(dataFolder) : undefined;
  const folder = [stats?.ino, stats?.birthtimeMs].map(String);
  const isCopied = file.value?.folder?.every((part, i) => part !== folder[i]);
  const id = file.value && !isCopied ? file.value.id : randomUUID();
  if (!isDeepStrictEqual(file.value, { id, folder })) file.saveInBackground({ id, folder });
  return id;
}
