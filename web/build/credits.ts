// Whose work is inside the page, with the texts of their licences.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, WEB } from "./rust";

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");

function packageCredit(folder: string, sources: string[]): string {
  const { name, version } = JSON.parse(read(WEB, folder, "package.json")) as Record<string, string>;

  const files = readdirSync(join(WEB, folder)).filter((file) => /^licen[cs]e/i.test(file));
  // The bundler strips these, and xz-decompress has no other notice.
  const banners = sources
    .filter((source) => source.startsWith(`${folder}/`))
    .flatMap((source) => /^\/\*![^]*?\*\//.exec(read(WEB, source))?.[0] ?? []);

  const notices = [...files.map((file) => read(WEB, folder, file)), ...banners];
  if (notices.length === 0) throw new Error(`${folder} has no licence to carry`);
  return [`==== ${name} ${version} ====`, ...notices].join("\n\n");
}

/** `sources` are the files that were bundled. */
export function credits(sources: string[]): string {
  const folders = new Set(
    sources.flatMap((source) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(source)?.[0] ?? []),
  );

  return [
    "fracas is an unofficial fan tool for Traveller, under the MIT or the Apache 2.0 licence. It includes the work below.",
    ...[...folders].sort().map((folder) => packageCredit(folder, sources)),
    read(ROOT, "src", "cli", "licences", "crates.txt"),
  ].join("\n\n");
}
