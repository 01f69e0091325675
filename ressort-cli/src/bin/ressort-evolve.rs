//! The motion search.

fn main() -> std::process::ExitCode {
    ressort_cli::toolchain::evolve::run()
}
