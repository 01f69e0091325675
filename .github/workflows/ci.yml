name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.command }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        command: [lint, features, test, compat, cross, package, windows]
    steps:
      - uses: actions/checkout@v4
      # A newer clippy has new lints, so the version is fixed. The script installs all the rest.
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: ./build.sh ${{ matrix.command }}

  elsewhere:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, macos-14]
    defaults:
      run:
        shell: bash
    env:
      CMAKE_POLICY_VERSION_MINIMUM: "3.5"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo build --workspace --bins --locked --features ressort-sdl/bundled
      - run: |
          target/debug/demoman verify tests/golden/*.rr tests/compat/2/demoman.rr*
          for game in dusty roam soldier; do target/debug/$game verify tests/golden/$game/*.rr; done
          for game in depot warren; do target/debug/$game verify tests/compat/2/$game.rr; done
          target/debug/ressort sprite verify tests/golden/*.anm
