appId: art.the-bend
productName: The Bend
directories:
  output: release
  buildResources: build
# Everything is bundled, so no packages ship.
files:
  - dist/app/**
  - dist/pages/**
  - "!node_modules"
npmRebuild: false
publish: null
icon: build/icon.png
artifactName: the-bend-${version}-${os}-${arch}.${ext}
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
# build/package.js makes the .tar.gz and the .deb from this folder, with no downloads.
linux:
  target: dir
  executableName: the-bend
  category: Education
# Neither of the targets below has been run. .github/workflows/installers.yml builds and tests them.
win:
  target: [nsis, zip]
  executableName: the-bend
  extraFiles:
    - from: build/windows/the-bend.cmd
      to: bin/the-bend.cmd
nsis:
  oneClick: false
  # The firewall rule and the system's PATH both need an administrator.
  perMachine: true
  include: build/windows/installer.nsh
  deleteAppDataOnUninstall: false
mac:
  target: [pkg, dmg]
  category: public.app-category.education
  # Electron needs this from version 44, and the installer refuses an older system.
  minimumSystemVersion: "13.0"
  extendInfo:
    NSLocalNetworkUsageDescription: The Bend exchanges touches and cues with controllers on the venue's network.
pkg:
  scripts: macos
  isRelocatable: false
  allowAnywhere: false
  allowCurrentUserHome: false
