//! The `fracas` command.

fn main() -> std::process::ExitCode {
    fracas::internal::cli()
}
