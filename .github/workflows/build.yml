name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.os }}, JDK ${{ matrix.java }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # A deb needs the system libraries of the release that built it, or later ones.
          - { os: ubuntu-22.04, java: 17, installers: deb rpm }
          - { os: ubuntu-24.04, java: 25 }
          - { os: windows-2022, java: 17, installers: msi }
          - { os: macos-15, java: 17, installers: dmg }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - name: Install what the window and the packages need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libpangoft2-1.0-0 fonts-dejavu-core fakeroot rpm
      - name: Test
        run: mvn -B -ntp verify
      - name: Join the sample from the trimmed runtime
        run: |
          packaging/build app-image
          command=$(find target/installers -name "mapjoin$SUFFIX" -type f)
          "$command" --sort sample-data/classic/weather.tsv sample-data/classic/stations.tsv target/joined
          . .ci/common
          holds_classic_rows target/joined sorted
        env:
          SUFFIX: ${{ runner.os == 'Windows' && '.cmd' || '' }}
      - name: Build the installers
        if: matrix.installers
        run: for type in $TYPES; do packaging/build "$type"; done
        env:
          TYPES: ${{ matrix.installers }}
      - uses: actions/upload-artifact@v4
        if: matrix.installers
        with:
          name: installers-${{ runner.os }}
          path: |
            target/installers/*.deb
            target/installers/*.rpm
            target/installers/*.msi
            target/installers/*.dmg
          if-no-files-found: error
