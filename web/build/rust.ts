// Builds the library for the browser, and the JavaScript that calls it.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { delimiter, dirname, join } from "node:path";

export const WEB = join(import.meta.dirname, "..");
export const ROOT = dirname(WEB);

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const OUT = join(ROOT, "target", "web");
const TOOLS = ["--locked", "--target-dir", join(OUT, "tools"), "-p", "fracas-bindgen"];

/** The table of functions must grow, to take those that the library emits. */
const FEATURE_FLAGS = ["-Ctarget-feature=+simd128", "-Clink-arg=--growable-table"];

/**
 * Optimized for speed the page is too large. At opt-level "s", or with less inlining, the interpreter is half as fast: its
 * loops over four registers stay loops, and its copies become calls. So all is optimized for size but for those things.
 */
const SIZE_FLAGS = [
  "force-attribute=optsize",
  "unroll-threshold=300",
  "max-store-memcpy=32",
  "max-store-memset=16",
].map((flag) => `-Cllvm-args=-${flag}`);

interface RunOptions {
  env?: Record<string, string>;
  /** It takes only what the others leave idle. */
  yields?: boolean;
}

async function run(program: string, args: string[], { env, yields }: RunOptions = {}): Promise<void> {
  const child = spawn(program, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
  if (yields && child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);

  await once(child, "exit");
  if (child.exitCode !== 0) throw new Error(`${program} ${args.join(" ")} failed`);
}

function output(program: string, args: string[]): string {
  return execFileSync(program, args, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 26 }).trim();
}

/** Puts a Rust that can build WebAssembly on the path: the one that is there, or else conda-forge's. */
async function findToolchain(): Promise<void> {
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]))) return;
  if (spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit", timeout: 300_000 }).status === 0)
    return;

  console.log(`rustup cannot add ${TARGET}, so micromamba fetches Rust from conda-forge`);
  const folder = join(OUT, `rust-${CONDA_RUST}`);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  if (!existsSync(folder))
    await run("micromamba", ["create", "-qy", "-p", folder, "-c", "conda-forge", ...packages]);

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
export async function buildLibrary(): Promise<void> {
  await findToolchain();

  const library = ["--locked", "--target-dir", OUT, "-p", "fracas-binding", "--profile", "web"];
  const flags = [...FEATURE_FLAGS, ...SIZE_FLAGS, ...pathFlags()].join("\x1f");

  // The library takes one core for minutes, and so the tools are built beside it.
  await Promise.all([
    run("cargo", ["build", ...library, "--target", TARGET], { env: { CARGO_ENCODED_RUSTFLAGS: flags } }),
    run("cargo", ["build", ...TOOLS, "--examples"], { yields: true }),
  ]);

  const compiled = join(OUT, TARGET, "web", "fracas_binding.wasm");
  await run("cargo", ["run", ...TOOLS, "--example", "bindgen", compiled, join(WEB, "generated")]);
}

export function xz(input: Buffer | string): Buffer {
  return execFileSync("cargo", ["run", "-q", ...TOOLS, "--example", "xz"], {
    cwd: ROOT,
    input,
    maxBuffer: 1 << 26,
  });
}
