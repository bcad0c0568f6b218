import { z } from "zod";
import { quoted } from "../../../config/user-error.ts";
import type { ChannelRecord } from "../../../renderer/core/history/channel-record.ts";
import type { SavedScene, SceneChange } from "../../../renderer/core/lesson/scene.ts";
import { parseCheckpoint } from "../../../renderer/core/show/checkpoint.ts";
import { packJson, packNumbers, unpackJson, unpackNumbers } from "../../data/archive/codec.ts";
import { JsonFile, type JsonFormat } from "../../system/files/json-file.ts";
import type { Services } from "../../system/health/services.ts";

const FORMAT_VERSION = 1;

/** A scene in scenes.json. `data` is deflated JSON in base 64, and each record's points are packed as in the archive. */
const storedScene = z.looseObject({ version: z.number(), data: z.string() });
type StoredScene = z.output<typeof storedScene>;

const FORMAT: JsonFormat<Record<string, StoredScene>> = {
  name: "scenes.json",
  schema: z.record(z.string(), storedScene),
  holds: "the saved scenes",
};

type PackedScene = Omit<SavedScene, "records"> & { records: (Omit<ChannelRecord, "points"> & { points: string })[] };

function pack(scene: SavedScene): StoredScene {
  const records = scene.records.map((record) => ({ ...record, points: packNumbers(record.points).toString("base64") }));
  return { version: FORMAT_VERSION, data: packJson({ ...scene, records }).toString("base64") };
}

/** Returns undefined for a scene that is damaged, or from a newer release. */
function unpack(stored: StoredScene): SavedScene | undefined {
  try {
    const scene = unpackJson(Buffer.from(stored.data, "base64")) as PackedScene;
    const checkpoint = stored.version === FORMAT_VERSION && parseCheckpoint(scene.checkpoint);
    const records = scene.records.map((record) => ({
      ...record,
      points: unpackNumbers(Buffer.from(record.points, "base64"), Int16Array),
    }));
    return checkpoint ? { ...scene, checkpoint, records } : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a presenter's saved scenes in the data folder. One that cannot be read stays in the file. */
export class SceneStore {
  readonly #file: JsonFile<Record<string, StoredScene>>;
  #waiting: ((written: Promise<void>) => void)[] = [];

  constructor(
    private readonly services: Pick<Services, "clock" | "problems">,
    folder: string,
  ) {
    this.#file = new JsonFile(services, folder, FORMAT);
  }

  load(): [name: string, scene: SavedScene][] {
    const scenes = Object.entries(this.#file.value ?? {}).map(([name, stored]) => [name, unpack(stored)] as const);
    const unreadable = scenes.filter(([, scene]) => !scene).map(([name]) => quoted(name));
    this.services.problems.set(
      "scenes",
      unreadable.length > 0 && `These saved scenes cannot be read: ${unreadable.join(", ")}.`,
    );
    return scenes.flatMap(([name, scene]) => (scene ? [[name, scene]] : []));
  }

  apply({ name, scene }: SceneChange): void {
    const stored = new Map(Object.entries(this.#file.value ?? {}));
    if (scene) stored.set(name, pack(scene));
    else stored.delete(name);
    const written = this.#file.save(Object.fromEntries(stored));
    for (const resolve of this.#waiting.splice(0)) resolve(written);
    // The file lists a failure as a problem.
    written.catch(() => {});
  }

  /** Resolves when the simulator's next change is on the disk, and rejects if it cannot be written. */
  nextChange(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  settled(): Promise<void> {
    return this.#file.settled();
  }
}
