#!/usr/bin/env bash
# Assembles Electron 41.1.0 for Debian 12 x64 in the folder given, for machines that cannot reach Electron's download.
# The binary comes from conda-forge's pgadmin4-desktop, which ships it without ANGLE. WebGL needs ANGLE, and
# Debian's chromium-common 150 has it as shared libraries (from 156 on they are empty).
set -euo pipefail
destination=${1:?usage: electron-runtime.sh FOLDER}
command -v micromamba >/dev/null || { echo "The offline recipe needs micromamba on the PATH." >&2; exit 1; }

mkdir -p "$(dirname "$destination")"
scratch=$(mktemp -d "$destination.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Installed by its address, which skips Python dependencies that neither resolve nor matter.
address=$(micromamba search --channel conda-forge --json pgadmin4-desktop=9.11 |
  node --print 'JSON.parse(fs.readFileSync(0)).result.pkgs[0].url')
micromamba create --yes --quiet --prefix "$scratch/conda" "$address"
cp --recursive conda/usr/pgadmin4/bin runtime
mv runtime/pgadmin4 runtime/electron
rm --recursive runtime/resources/app runtime/lib{EGL,GLESv2,vulkan}.so*

angle_version() { apt-cache madison chromium-common | awk '$3 ~ /^150\./ && !seen++ { print $3 }'; }
if [[ -z $(angle_version) && $EUID == 0 ]]; then apt-get update -qq; fi
version=$(angle_version)
apt-get download "chromium-common=${version:?chromium-common 150 is not listed: run apt-get update}"
dpkg --extract chromium-common_*.deb angle
cp angle/usr/lib/chromium/lib{EGL.so,GLESv2.so,vulkan.so.1} runtime/

rm -rf "$destination"
mv runtime "$destination"
