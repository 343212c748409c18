//! The `fracas` command.

/// glibc's own allocator often cannot reuse the aligned memory of a block's fighters, and so loses 14 kB a case.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // The page is built from the library, so the library cannot hold it.
    fracas::internal::cli(include_str!("../web/fracas.html"))
}
