import { z } from "zod";
import { upgradeScene } from "#app/data/archive/old-formats.ts";
import { decode, encode } from "#app/data/codec.ts";
import { JsonFile, type JsonFormat } from "#app/system/files/json-file.ts";
import type { Services } from "#app/system/services.ts";
import { quoted } from "#config/user-error.ts";
import { landscapeStateSchema } from "#core/landscape/landscape.ts";
import type { SavedScene, SceneChange } from "#core/lesson/scene.ts";

const FORMAT_VERSION = 2;

/** A scene in scenes.json. `data` is the codec's bytes in base 64. */
const storedScene = z.looseObject({ version: z.number(), data: z.string() });
type StoredScene = z.output<typeof storedScene>;

const FORMAT: JsonFormat<Record<string, StoredScene>> = {
  name: "scenes.json",
  schema: z.record(z.string(), storedScene),
  holds: "the saved scenes",
};

/** Returns undefined for a scene that is damaged, or from a newer release. */
function unpack({ version, data }: StoredScene): SavedScene | undefined {
  try {
    const scene = decode<SavedScene>(Buffer.from(data, "base64"))!;
    if (version === 1) return upgradeScene(scene);
    return version === FORMAT_VERSION
      ? { ...scene, landscape: landscapeStateSchema.parse(scene.landscape) }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a presenter's saved scenes in the data folder. One that cannot be read stays in the file. */
export class SceneStore {
  readonly #file: JsonFile<Record<string, StoredScene>>;
  #waiting: ((written: Promise<void>) => void)[] = [];

  constructor(
    private readonly services: Services,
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
    if (scene) stored.set(name, { version: FORMAT_VERSION, data: encode(scene).toString("base64") });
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
