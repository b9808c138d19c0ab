name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven

      - name: Check everything
        if: runner.os == 'Linux'
        # Ubuntu keeps ordinary users from making the namespaces that the real clients run in.
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          .ci/run

      - name: Test and package
        if: runner.os == 'macOS'
        run: |
          ./build --batch-mode --no-transfer-progress verify
          ./build --batch-mode --quiet -Prelease

      - name: Test and package
        if: runner.os == 'Windows'
        shell: cmd
        run: call build.cmd --batch-mode --no-transfer-progress verify && call build.cmd --batch-mode --quiet -Prelease

      - name: Try the archive
        if: runner.os != 'Linux'
        shell: pwsh
        run: ./src/test/install/archive.ps1

      - uses: actions/upload-artifact@v4
        with:
          name: loci-${{ runner.os }}-${{ runner.arch }}
          path: target/release/
          if-no-files-found: error
