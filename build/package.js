import { chmodSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { Arch, build, Platform } from "electron-builder";
import { ensureRuntime } from "./runtime.js";
import { fail, ROOT } from "./shell.js";
import { FOR_ELECTRON, FOR_OFFLINE_RUNTIME } from "./system-packages.js";

const { version, description } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const RELEASE = join(ROOT, "release");

/**
 * @param {string} unpacked
 * @returns {string} The folder that becomes the package's root.
 */
function layOutDebian(unpacked) {
  const root = join(RELEASE, "debian");
  /** @param {string} path */
  const at = (path) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  rmSync(root, { recursive: true, force: true });
  renameSync(unpacked, at("opt/the-bend"));
  const copies = {
    "debian/apparmor": "opt/the-bend/apparmor",
    "debian/postinst": "DEBIAN/postinst",
    "debian/postrm": "DEBIAN/postrm",
    "debian/the-bend.desktop": "usr/share/applications/the-bend.desktop",
    "icon.png": "usr/share/icons/hicolor/512x512/apps/the-bend.png",
    "../LICENSE": "usr/share/doc/the-bend/copyright",
  };
  for (const [from, to] of Object.entries(copies)) cpSync(join(ROOT, "build", from), at(to));
  symlinkSync("/opt/the-bend/the-bend", at("usr/bin/the-bend"));
  execFileSync("chmod", ["-R", "u=rwX,go=rX", root]);
  // Chromium's sandbox needs this to be setuid root on systems without user namespaces.
  chmodSync(at("opt/the-bend/chrome-sandbox"), 0o4755);
  const depends = Object.values({ ...FOR_ELECTRON, ...FOR_OFFLINE_RUNTIME }).map((name) => `${name}t64 | ${name}`);
  const architecture = process.arch === "x64" ? "amd64" : process.arch;
  const control = {
    Package: "the-bend",
    Version: version,
    Architecture: architecture,
    Maintainer: "The Bend",
    Depends: depends.join(", "),
    Section: "education",
    Description: description,
  };
  writeFileSync(
    at("DEBIAN/control"),
    Object.entries(control)
      .map(([field, value]) => `${field}: ${value}\n`)
      .join(""),
  );
  return root;
}

/** Away from Windows, only the .zip is made, since electron-builder needs Wine to make the installer. */
async function makeWindowsZip() {
  const electronDist = process.env.THE_BEND_WINDOWS_ELECTRON;
  const targets = Platform.WINDOWS.createTarget("zip", Arch.x64);
  await build({ projectDir: ROOT, targets, config: { electronDist } }).catch((/** @type {Error} */ error) =>
    fail(`The Windows build failed: ${error.message.split("\n")[0]}
If Electron could not be downloaded, set THE_BEND_WINDOWS_ELECTRON to a folder that holds Electron for Windows.`),
  );
}

/**
 * Makes installers in release/.
 * @param {string} [system] "windows", or nothing for this system.
 */
export async function makeInstallers(system) {
  if (system !== undefined && system !== "windows") fail("Run `npm run package`, or `npm run package -- windows`.");
  if (system === "windows" && process.platform !== "win32") return makeWindowsZip();
  if (process.platform !== "linux") {
    await build({ projectDir: ROOT });
    return;
  }
  const electron = ensureRuntime();
  const electronVersion = execFileSync(electron, ["--print", "process.versions.electron"], {
    env: { ELECTRON_RUN_AS_NODE: "1" },
    encoding: "utf8",
  }).trim();
  await build({ projectDir: ROOT, config: { electronDist: dirname(electron), electronVersion } });
  const root = layOutDebian(
    join(RELEASE, process.arch === "x64" ? "linux-unpacked" : `linux-${process.arch}-unpacked`),
  );
  const name = join(RELEASE, `the-bend-${version}-linux-${process.arch}`);
  execFileSync("tar", [
    "--create",
    "--gzip",
    "--owner=0",
    "--group=0",
    "--file",
    `${name}.tar.gz`,
    "--directory",
    join(root, "opt"),
    "the-bend",
  ]);
  execFileSync("dpkg-deb", ["--build", "--root-owner-group", "-Zgzip", root, `${name}.deb`]);
  rmSync(root, { recursive: true });
  console.log(`Wrote ${name}.tar.gz and ${name}.deb.`);
}
