name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # An old system in a container, so that the binary asks for glibc 2.28, as Node.js does, on any runner.
          - { os: ubuntu-24.04, container: "almalinux:8", target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, container: "almalinux:8", target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - name: Install a C compiler and rustup
        if: matrix.container
        run: |
          dnf install -y gcc gcc-c++ git
          curl --proto =https --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable install --locked --path . --root installed
      - name: Check that the binary is the tag's version and reads the suite
        run: |
          test "$(installed/bin/jev-run --version)" = "jev-run ${GITHUB_REF_NAME#v}"
          installed/bin/jev-run check tasks
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: installed/bin

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          path: binaries
      - run: node packaging/pack.mjs binaries dist "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - name: Check that the npm packages install and run
        working-directory: ${{ runner.temp }}
        run: |
          npm install --offline --prefix . "$GITHUB_WORKSPACE"/dist/npm/jev-run-{[0-9],linux-x64-}*.tgz
          npx --offline jev-run check "$GITHUB_WORKSPACE/tasks"
      - name: Publish the archives, the installer and the npm tarballs as a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/assets/* dist/npm/* --verify-tag --generate-notes
      - name: Publish to npm, if the repository has a token for it
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          [ -n "$NPM_TOKEN" ] || exit 0
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          case $GITHUB_REF_NAME in *-*) tag=next ;; *) tag=latest ;; esac
          # The main package comes last, so that nobody gets it without its binary.
          for tarball in ./dist/npm/jev-run-[a-z]*.tgz ./dist/npm/jev-run-[0-9]*.tgz; do
            npm publish --tag "$tag" "$tarball"
          done
