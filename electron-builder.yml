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
# Untested: neither of these has ever been built or run.
win:
  target: nsis
  executableName: the-bend
nsis:
  oneClick: false
  deleteAppDataOnUninstall: false
mac:
  target: dmg
  category: public.app-category.education
