name: CI
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      # Cargo.toml must name the engine by a git URL for this to build.
      - uses: actions/checkout@v4
      - run: cargo test --no-default-features
      - run: cargo run --no-default-features --profile test -- audit --report audit.html
        if: always()
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: |
            audit.html
            findings
