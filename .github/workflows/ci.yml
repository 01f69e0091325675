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
        command: [lint, features, test, compat, cross, package]
    steps:
      - uses: actions/checkout@v4
      # A newer clippy has new lints, so the version is fixed. The script installs all the rest.
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: ./build.sh ${{ matrix.command }}
