name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  # New advisories come out whether or not the code changes.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # The script installs Debian's packages, as root.
    container:
      image: rust:1.95.0-bookworm
      options: --shm-size 2g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  advisories:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: cargo install --locked cargo-deny
      - run: cargo deny --locked check advisories
