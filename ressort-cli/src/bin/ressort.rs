//! The sprite toolchain.

fn main() -> std::process::ExitCode {
    ressort_cli::toolchain::run()
}
