import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { exampleSettings } from "../../config/reference.ts";
import { STORY_SOURCE } from "../../config/story.ts";

/** Leaves files to start from in the data folder, where someone with only the installed app will look. */
export async function writeExamples(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "settings.example.toml"), exampleSettings());
  await writeFile(join(folder, "story.example.toml"), STORY_SOURCE);
}
