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
          # The oldest image, so that the binary asks for the oldest glibc.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      NAME: jev-run-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable install --locked --path . --root installed
      - name: Check that the binary is the tag's version and reads the suite
        run: |
          test "$(installed/bin/jev-run --version)" = "jev-run ${GITHUB_REF_NAME#v}"
          installed/bin/jev-run check tasks
      - name: Pack
        run: |
          mkdir dist "$NAME"
          cp installed/bin/* README.md LICENSE "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.NAME }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Publish the archives with their checksums
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum jev-run-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" jev-run-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
