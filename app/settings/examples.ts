import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { exampleSettings } from "../../config/reference.ts";
import { CHILDREN_STORY_TOML, DEFAULT_STORY_TOML } from "../../config/story.ts";

/** Writes example files to the data folder, which is where someone with only the installed app will look. */
export async function writeExamples(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "settings.example.toml"), exampleSettings());
  await writeFile(join(folder, "story.example.toml"), DEFAULT_STORY_TOML);
  await writeFile(join(folder, "story-children.example.toml"), CHILDREN_STORY_TOML);
}
