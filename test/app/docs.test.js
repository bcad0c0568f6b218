// The reference tables in docs/ are made from the code. After a change, `npm run test:unit -- docs --update` rewrites them.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { OSC_OUTPUTS } from "#app/control/input/osc/osc-output.ts";
import { OSC_ROUTES } from "#core/commands/routes.ts";
import { COLOUR_ROLES, EXTRA_COLOUR_ROLES, PALETTES } from "#config/look-colours.ts";
import { exampleSettings, settingRows } from "#config/reference.ts";
import { ROOT } from "#support/folders.js";

const code = (text) => (text ? `\`${text}\`` : "");
const table = (heads, rows) =>
  [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

function expectGenerated(page, tables) {
  const file = join(ROOT, "docs", page);
  const text = readFileSync(file, "utf8").replaceAll(
    /(<!-- (\w+) -->\n)[^]*?(<!-- end -->)/g,
    (_, start, name, end) => `${start}\n${tables[name]}\n\n${end}`,
  );
  return expect(text).toMatchFileSnapshot(file);
}

test("the settings page and the example file are up to date", async () => {
  const rows = settingRows().filter(({ name }) => !(name.split(".")[0] in PALETTES) || name.endsWith(".fields"));
  const alike = (list, keyOf) => [...new Set(list.map(keyOf))].map((key) => list.filter((one) => keyOf(one) === key));
  const roles = Object.entries({ ...COLOUR_ROLES, ...EXTRA_COLOUR_ROLES });
  await expectGenerated("settings.md", {
    settings: table(
      ["Setting", "Default", "What it does"],
      alike(rows, (row) => row.byDefault + row.description).map((same) => [
        same.map(({ name }) => code(name)).join(", ") + (same[0].live ? " (live)" : ""),
        code(same[0].byDefault),
        same[0].description,
      ]),
    ),
    colours: alike(roles, ([, description]) => description)
      .map((same) => `- ${same.map(([role]) => code(role)).join(", ")}: ${same[0][1]}`)
      .join("\n"),
  });
  await expect(exampleSettings()).toMatchFileSnapshot(join(ROOT, "config/settings.example.toml"));
});

test("the address reference is up to date", async () => {
  const named = [...OSC_ROUTES]
    .filter(([address]) => !address.startsWith("/bend/set/"))
    .map(([address, { args, description }]) => [code(address), code(args.replace("|", "\\|")), description]);
  await expectGenerated("controllers.md", {
    in: table(
      ["Address", "Arguments", "Does"],
      [...named, ["`/bend/set/SECTION/KEY`", "`v`", "Changes any [live setting](settings.md), until the next start."]],
    ),
    out: table(
      ["Address", "Arguments", "When"],
      Object.entries(OSC_OUTPUTS).map(([name, { args, when }]) => [
        code(`/bend/out/${name}`),
        code(args.join(" ")),
        when,
      ]),
    ),
  });
});

test("every link and picture in the manual leads somewhere", () => {
  const pages = [
    "README.md",
    "CHANGELOG.md",
    ...readdirSync(join(ROOT, "docs"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  const targets = pages.flatMap((page) =>
    Array.from(readFileSync(join(ROOT, page), "utf8").matchAll(/\]\((?!http|#)([^)#]+)/g), ([, path]) =>
      join(ROOT, dirname(page), path),
    ),
  );
  expect(targets.length).toBeGreaterThan(20);
  expect(targets.filter((path) => !existsSync(path))).toEqual([]);
});
