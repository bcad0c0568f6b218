import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { DOMParser } from "@xmldom/xmldom";
import { expect, onTestFinished, test } from "vitest";
import { cli, ELECTRON, ELECTRON_ENV, execute, launchSmall } from "#support/app.js";
import { ROOT } from "#support/folders.js";
import { openBrowserWithoutGpu } from "#support/browser.js";
import { inDegrees, LINE } from "#support/made-river.js";
import { feature, folderWith, gdal, geoJson } from "#support/river-files.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const NAME = "Avon <img src=x> & Co";
const RIVER = inDegrees(LINE);
const RIVERS = geoJson(
  feature(RIVER, { name: NAME, waterway: "river" }),
  feature(inDegrees(LINE.slice(0, 8), [0, 50]), { name: "Stub" }),
);

test(
  "the river command lists, describes and draws, from a GeoPackage in plain Node too",
  { tags: ["slow"] },
  async () => {
    const [longitude, latitude] = RIVER[RIVER.length >> 1];
    const cwd = folderWith({
      "rivers.geojson": RIVERS,
      "places.csv": `name,lat,lon\n</text>Mill,${latitude},${longitude}\nFar,10,10`,
      "settings.toml": '[river]\ncenterline = "other.csv"\nwidth_m = 9000\nplaces = "places.csv"',
    });
    gdal(cwd, ["ogr2ogr", "rivers.gpkg", "rivers.geojson"]);
    const river = (...args) => cli(["river", ...args, "--data-dir", cwd], { cwd });

    expect(await river("rivers.gpkg")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Avon.* \d+\.?\d km .*suggested by its bends\nStub .*too short[^]*--name/),
    });
    expect((await river("rivers.geojson", "--out", "a.svg")).stderr).toMatch(/2 rivers. Choose one/);
    expect(await river("rivers.geojson", "--name", "stub", "--out", "a.svg")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/too short/),
    });
    expect(existsSync(join(cwd, "a.svg"))).toBe(false);
    // The installed app has no launcher script.
    const installed = ["--no-sandbox", ROOT, "river", "rivers.gpkg", "--name=stub", `--data-dir=${cwd}`];
    await expect(execute(ELECTRON, installed, { cwd, env: { ...ELECTRON_ENV, DISPLAY: "" } })).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/too short/),
    });

    const { stdout } = await river("rivers.geojson", "--name", "avon", "--set", "river.width_m=100", "--out", "a.svg");
    expect(stdout).toMatch(/100 m, as set[^]*flows north[^]*in the picture: <\/text>Mill[^]*outside the picture: Far/);
    const svg = new DOMParser().parseFromString(readFileSync(join(cwd, "a.svg"), "utf8"), "image/svg+xml");
    expect([...svg.getElementsByTagName("text")].map(({ textContent }) => textContent)).toEqual(
      expect.arrayContaining([NAME, "</text>Mill", "© OpenStreetMap contributors"]),
    );
  },
);

test(
  "a curator uploads, previews and applies a river on a phone; it outlasts a restart, and can be undone",
  { tags: ["slow"] },
  async () => {
    const show = await launchSmall();
    const { page, close } = await openBrowserWithoutGpu();
    onTestFinished(close);
    await page.setViewportSize({ width: 360, height: 700 });
    await page.goto(`${show.url}/#river`);
    const upload = (name, text) =>
      page
        .getByLabel("Choose a river's file")
        .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    const apply = page.getByRole("button", { name: "Put it on the wall" });

    await upload("notes.txt", "Nothing here");
    await page.getByText("notes.txt cannot be used: it has no rows").waitFor();
    expect(await apply.isDisabled()).toBe(true);
    await upload("our rivers.geojson", RIVERS);
    await page.getByLabel("River", { exact: true }).selectOption(NAME);
    await page.getByLabel("Width in metres").fill("wide");
    await page.getByText("“Width in metres” must be a number").waitFor();
    await page.getByLabel("Width in metres").fill("100");
    await page.getByText("Its width is 100 m").waitFor();
    await page.evaluate(AXE);
    expect(await page.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id))).toEqual([]);
    expect(await page.evaluate(() => [document.documentElement.scrollWidth <= 360, document.images.length])).toEqual([
      true,
      1,
    ]);
    await page.getByText("An invented river.").waitFor();

    const confirm = () => page.getByRole("button", { name: "Replace it" }).click();
    await apply.click().then(confirm);
    await page.getByText(`${NAME}, from our_rivers.geojson.`).waitFor();
    await show.close();

    const again = await launchSmall({ folder: show.folder });
    await expect.poll(async () => (await again.status()).sinuosity).toBeGreaterThan(1.3);
    await page.goto(`${again.url}/#river`);
    await page.getByRole("button", { name: "Undo the choice made here" }).click().then(confirm);
    await page.getByText("An invented river.").waitFor();
    expect(JSON.parse((await cli(["check", "--data-dir", show.folder])).stdout).river).toMatchObject({
      centerline: "",
      name: "",
      width_m: 0,
    });
  },
);

test(
  "uploads are guarded, bounded and kept in their folder, and only a usable river is applied",
  { tags: ["slow"] },
  async () => {
    const show = await launchSmall();
    const ask = async (method, path, body, headers) => {
      const response = await fetch(`${show.url}/api/river${path}`, { method, body, headers });
      return [response.status, await response.text()];
    };
    const upload = async (name, body) =>
      JSON.parse((await ask("POST", `/uploads?${new URLSearchParams({ name })}`, body))[1]).upload;
    const apply = (choice) => ask("PUT", "", JSON.stringify(choice));

    expect((await ask("POST", "/uploads?name=a", "1,2", { Origin: "http://museum.example" }))[0]).toBe(403);
    expect((await ask("POST", "/preview", " ".repeat(20_000)))[0]).toBe(413);
    expect(await apply({})).toEqual([400, "Upload a river's file first."]);
    expect(await apply({ upload: "../settings.example.toml" })).toEqual([400, expect.stringMatching(/no longer/)]);

    const stored = await upload("../../rivers.geojson", RIVERS);
    expect(await apply({ upload: stored })).toEqual([400, "The file has several rivers. Choose one."]);
    expect(await apply({ upload: stored, name: "stub" })).toEqual([400, expect.stringMatching(/too short/)]);
    expect((await apply({ upload: stored, name: "avon" }))[0]).toBe(200);
    for (let i = 0; i < 8; i++) await upload(`${i}.csv`, "1,2");
    const kept = readdirSync(join(show.folder, "uploaded-rivers"));
    expect([kept.length, kept.includes(stored)]).toEqual([5, true]);

    const tooLarge = request(`${show.url}/api/river/uploads?name=a`, {
      method: "POST",
      headers: { "Content-Length": 21 * 2 ** 20 },
    });
    tooLarge.flushHeaders();
    expect((await once(tooLarge, "response"))[0].statusCode).toBe(413);
    tooLarge.destroy();
  },
);
