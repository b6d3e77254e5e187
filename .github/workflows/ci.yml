name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Lints, tests and the studio in a browser
    runs-on: ubuntu-latest
    # Ubuntu's own Chromium is a snap, and the script installs Debian's.
    container: rust:1.95-trixie
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable && rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace --no-fail-fast

  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable && rustup update stable --no-self-update
      - run: cargo package --locked --workspace --exclude testkit
