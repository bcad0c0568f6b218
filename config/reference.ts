import { DEFAULTS, isDerived, isLive, SECTIONS, SETTINGS, settingValue } from "./settings.ts";

/** One row for each setting, for the example file and the manual. */
export function settingRows(): { name: string; byDefault: string; live: boolean; description: string }[] {
  return [...SETTINGS]
    .filter(([name]) => !isDerived(name))
    .map(([name, schema]) => ({
      name,
      byDefault: JSON.stringify(settingValue(DEFAULTS, name)).replaceAll(",", ", "),
      live: isLive(name),
      description: schema.description ?? "",
    }));
}

/** A settings file with every setting at its default, commented out. */
export function exampleSettings(): string {
  const rows = settingRows();
  const section = (title: string): string =>
    rows
      .filter(({ name }) => name.startsWith(`${title}.`))
      .map(({ name, byDefault, description }) => `# ${description}\n# ${name.split(".")[1]} = ${byDefault}\n`)
      .join("\n");
  const heading = "# Save a copy of this as settings.toml, and remove the # from the lines that you want to change.\n";
  return (
    heading +
    Object.keys(SECTIONS)
      .map((title) => `\n[${title}]\n${section(title)}`)
      .join("") +
    `\n# ${SETTINGS.get("projectors")!.description}\n`
  );
}
