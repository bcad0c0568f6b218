import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { CACHE, fail, IS_ROOT, runSetUpStep } from "./shell.js";

/** Debian packages. Each key is a library or program whose presence shows that the package is installed. */
export const FOR_ELECTRON = {
  "libgtk-3.so.0": "libgtk-3-0",
  "libnss3.so": "libnss3",
  "libasound.so.2": "libasound2",
  "libgbm.so.1": "libgbm1",
  "libcups.so.2": "libcups2",
  "libGL.so.1": "libgl1",
  "libEGL.so.1": "libegl1",
  "libGLX_mesa.so.0": "libgl1-mesa-dri",
};
export const FOR_OFFLINE_RUNTIME = { "libXNVCtrl.so.0": "libxnvctrl0" };
export const FOR_TESTS = {
  Xvfb: "xvfb",
  openbox: "openbox",
  oscsend: "liblo-tools",
  xdotool: "xdotool",
  xwd: "x11-apps",
  xprop: "x11-utils",
  xrandr: "x11-xserver-utils",
  "/usr/lib/xorg/modules/drivers/dummy_drv.so": "xserver-xorg-video-dummy",
  socat: "socat",
  ps: "procps",
  "/usr/sbin/mosquitto": "mosquitto",
  mosquitto_sub: "mosquitto-clients",
  openssl: "openssl",
  zbarimg: "zbar-tools",
  pdftoppm: "poppler-utils",
  "systemd-analyze": "systemd",
  ogr2ogr: "gdal-bin",
  pulseaudio: "pulseaudio",
  pactl: "pulseaudio-utils",
  ffmpeg: "ffmpeg",
  "firefox-esr": "firefox-esr",
  WebKitWebDriver: "webkit2gtk-driver",
};

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {string}
 */
function output(command, ...args) {
  return spawnSync(command, args, { encoding: "utf8" }).stdout ?? "";
}

/**
 * Installs what is missing when root, and otherwise stops with one line to paste. Only where there is apt.
 * @param {Record<string, string>} needed
 */
export function ensurePackages(needed) {
  if (process.platform !== "linux" || !output("which", "apt-get")) return;
  const libraries = output("/sbin/ldconfig", "-p");
  const missing = Object.entries(needed)
    .filter(([evidence]) => !libraries.includes(evidence) && !existsSync(evidence) && !output("which", evidence))
    .map(([, name]) => name);
  if (missing.length === 0) return;

  if (IS_ROOT) runSetUpStep("apt-get", ["update", "-qq"]);
  // Debian 13 and Ubuntu 24.04 added t64 to some names.
  const names = missing.map((name) => (output("apt-cache", "show", `${name}t64`) ? `${name}t64` : name));
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  if (IS_ROOT && runSetUpStep("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...names], { env }))
    return;
  fail(
    `Some system packages are missing. Install them with:\n\n  sudo apt-get update && sudo apt-get install -y ${names.join(" ")}\n`,
  );
}

/**
 * Debian has promtool only in a package that would also start a server, so it is unpacked and not installed.
 * @returns {string} The folder that it is in.
 */
export function ensurePromtool() {
  const cwd = join(CACHE, "prometheus");
  const folder = join(cwd, "usr/bin");
  if (existsSync(folder) || output("which", "promtool") || !output("which", "apt-get")) return folder;
  mkdirSync(cwd, { recursive: true });
  const download = () => runSetUpStep("apt-get", ["download", "-qq", "prometheus"], { cwd });
  if (!download() && IS_ROOT && runSetUpStep("apt-get", ["update", "-qq"])) download();
  for (const file of readdirSync(cwd)) runSetUpStep("dpkg", ["--extract", file, "."], { cwd });
  return folder;
}
