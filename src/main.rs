//! The `fracas` command.

/// glibc's own allocator often cannot reuse the aligned memory of a block's fighters, and so loses 14 kB a case.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    fracas::internal::cli()
}
