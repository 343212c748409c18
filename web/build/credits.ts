// Whose work is inside the page, and under which licences.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crateCredits, WEB } from "./rust";

function packageCredit(folder: string): string {
  const read = (file: string): string => readFileSync(join(WEB, folder, file), "utf8");
  const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;

  const licences = readdirSync(join(WEB, folder)).filter((file) => /^licen[cs]e/i.test(file));
  const holders = licences.flatMap((file) => read(file).match(/^\s*Copyright .*\d.*/gim) ?? []);
  return [`${name} v${version}: ${license}`, ...holders.map((line) => line.trim())].join(". ");
}

/** `sources` are the files that were bundled. */
export function credits(sources: string[]): string {
  const folders = new Set(
    sources.flatMap((source) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(source)?.[0] ?? []),
  );
  const lines = [
    "fracas is an unofficial fan tool for Traveller, under the MIT or the Apache 2.0 licence. This page includes:",
    ...[...folders].sort().map(packageCredit),
    ...crateCredits(),
  ];

  return lines.map((line) => `${line.replace(/[<>]/g, "")}\n`).join("");
}
