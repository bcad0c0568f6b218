# Builds each system's installer on that system, installs it, and runs the installed show.
name: Installers
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb openbox libgtk-3-0t64 libnss3 libasound2t64 libgbm1 libcups2t64 libgl1 libgl1-mesa-dri
      - run: npm run package

      - name: Install and test on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./release/the-bend-*.deb
          xvfb-run --auto-servernum sh -c 'openbox & node build/smoke-test.js the-bend'

      - name: Install and test on macOS
        if: runner.os == 'macOS'
        run: |
          sudo installer -pkg release/the-bend-*.pkg -target /
          node build/smoke-test.js the-bend

      - name: Install, test and uninstall on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Start-Process -Wait (Get-Item release\the-bend-*.exe).FullName /S
          $env:Path += ';' + [Environment]::GetEnvironmentVariable('Path', 'Machine')
          $command = (Get-Command the-bend).Source
          Get-NetFirewallRule -DisplayName 'The Bend'
          node build/smoke-test.js $command
          the-bend autostart on
          Get-ScheduledTask 'The Bend'
          Start-Process -Wait (Get-Item (Join-Path (Split-Path $command) '..\Uninstall*.exe')).FullName /S
          if (Get-ScheduledTask 'The Bend' -ErrorAction SilentlyContinue) { throw 'The task was left behind.' }

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: release/the-bend-*
