# A tag such as v0.3.0 makes a draft release. Run by hand, this builds and tries everything, and
# publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  IMAGE: ghcr.io/${{ github.repository }}
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12's C library is older than the runner's, so the program runs on more systems.
          - { runner: ubuntu-24.04, container: "rust:1.95.0-bookworm" }
          - { runner: ubuntu-24.04-arm, container: "rust:1.95.0-bookworm" }
          - { runner: macos-15, container: "" }
          - { runner: macos-15-intel, container: "" }
          - { runner: windows-2025, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: .ci/release archive
      - run: .ci/release try dist/arbiter-*
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.runner }}
          path: dist/
          if-no-files-found: error

  image:
    needs: test
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, architecture: amd64 }
          - { runner: ubuntu-24.04-arm, architecture: arm64 }
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/release image ${{ matrix.architecture }}
      - if: github.event_name == 'push'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          .ci/release push "$GITHUB_REF_NAME" ${{ matrix.architecture }}

  publish:
    if: github.event_name == 'push'
    needs: [archive, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - run: .ci/release checksums
      - run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          .ci/release publish "$GITHUB_REF_NAME" amd64 arm64
