import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { exampleSettings } from "#config/reference.ts";
import childrenStory from "#config/story-children.toml?raw";
import defaultStory from "#config/story.toml?raw";

/** Writes example files to the data folder, which is where someone with only the installed app will look. */
export async function writeExamples(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "settings.example.toml"), exampleSettings());
  await writeFile(join(folder, "story.example.toml"), defaultStory);
  await writeFile(join(folder, "story-children.example.toml"), childrenStory);
}
