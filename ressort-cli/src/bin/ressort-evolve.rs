//! The motion search.

fn main() -> std::process::ExitCode {
    ressort_cli::evolve::run()
}
