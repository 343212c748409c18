// Builds the library for the browser, and the JavaScript that calls it.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export const WEB = join(import.meta.dirname, "..");
export const ROOT = dirname(WEB);

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const OUT = join(ROOT, "target", "web");

/**
 * Optimized for speed the page is too large, and at opt-level "s" the kernel is five times as slow: its loops over
 * four registers stay loops, and its copies become calls. So all is optimized for size but for those two things.
 */
const SIZE_FLAGS = [
  "force-attribute=optsize",
  "unroll-threshold=300",
  "max-store-memcpy=32",
  "max-store-memset=16",
].map((flag) => `-Cllvm-args=-${flag}`);

function run(program: string, args: string[], env: Record<string, string> = {}): void {
  execFileSync(program, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
}

function output(program: string, args: string[]): string {
  return execFileSync(program, args, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 26 }).trim();
}

/** Puts a Rust that can build WebAssembly on the path: the one that is there, or else conda-forge's. */
function findToolchain(): void {
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]))) return;
  if (spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit", timeout: 300_000 }).status === 0)
    return;

  console.log(`rustup cannot add ${TARGET}, so micromamba fetches Rust from conda-forge`);
  const folder = join(OUT, `rust-${CONDA_RUST}`);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  if (!existsSync(folder))
    run("micromamba", ["create", "-qy", "-p", folder, "-c", "conda-forge", ...packages]);

  process.env.PATH = [join(folder, "bin"), process.env.PATH].join(delimiter);
}

interface Crate {
  name: string;
  source: string | null;
  manifest_path: string;
}

/** The messages of panics name source files, and a page should not carry its builder's folders. */
function pathFlags(): string[] {
  const metadata = output("cargo", [
    "metadata",
    "--locked",
    "--format-version=1",
    `--filter-platform=${TARGET}`,
  ]);
  const crates = (JSON.parse(metadata) as { packages: Crate[] }).packages.filter((crate) => crate.source);
  const folders = new Set(crates.map((crate) => dirname(dirname(crate.manifest_path))));

  return [...folders].map((folder) => `--remap-path-prefix=${folder}=crates`);
}

/** Writes `generated/`. */
export function buildLibrary(): void {
  findToolchain();
  const cargo = ["--locked", "--target-dir", OUT];
  const flags = ["-Ctarget-feature=+simd128", ...SIZE_FLAGS, ...pathFlags()];
  run("cargo", ["build", ...cargo, "-p", "fracas-binding", "--profile", "web", "--target", TARGET], {
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  });

  const generated = join(WEB, "generated");
  const compiled = join(OUT, TARGET, "web", "fracas_binding.wasm");
  run("cargo", ["run", ...cargo, "-p", "fracas-bindgen", "--example", "bindgen", compiled, generated]);
}
