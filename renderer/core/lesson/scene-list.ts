import { BUILT_IN_SCENES, findSceneName, MAX_SAVED_SCENES } from "../commands/lesson-commands.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { findBuiltInScene } from "./built-in-scenes.ts";
import { type SavedScene, type SceneChange, sceneOf } from "./scene.ts";

/** The scenes that a presenter can open: their own, and the built-in ones. */
export class SceneList {
  readonly #saved: Map<string, SavedScene>;
  /** Finding a built-in scene takes a few seconds, so each is kept. */
  readonly #builtIn = new Map<string, SavedScene>();
  readonly #changes: SceneChange[] = [];

  constructor(
    private readonly show: ShowContext,
    saved: [name: string, scene: SavedScene][],
  ) {
    this.#saved = new Map(saved);
  }

  get names(): string[] {
    return [...this.#saved.keys()];
  }

  /** Call `next` once in each step, until it is done. */
  *find(typed: string): Generator<void, SavedScene | undefined> {
    const name = findSceneName(BUILT_IN_SCENES, typed);
    if (!name) return this.#saved.get(findSceneName(this.names, typed) ?? "");
    if (!this.#builtIn.has(name)) this.#builtIn.set(name, yield* findBuiltInScene(name, this.show.landscape));
    return this.#builtIn.get(name);
  }

  /** Saves this moment, in place of any scene of the same name. */
  save(typed: string): void {
    const name = findSceneName(this.names, typed) ?? typed;
    if (!this.#saved.has(name) && this.#saved.size >= MAX_SAVED_SCENES) return;
    const scene = sceneOf(this.show.landscape, this.show.history);
    this.#saved.set(name, scene);
    this.#changes.push({ name, scene });
  }

  delete(typed: string): void {
    const name = findSceneName(this.names, typed);
    if (name !== undefined && this.#saved.delete(name)) this.#changes.push({ name });
  }

  takeChanges(): SceneChange[] {
    return this.#changes.splice(0);
  }
}
