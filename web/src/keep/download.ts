import { zipSync } from "fflate";
import type { Bytes, NamedBytes } from "../core/types";
import { scenario } from "../state/work";

/** In milliseconds. */
const ADDRESS_LASTS = 60_000;

export function download(name: string, content: string | Bytes): void {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), ADDRESS_LASTS);
}

/** A stranger may have named the files, so none of them unpacks outside the archive's own folder. */
export function downloadZip(name: string, files: NamedBytes[]): void {
  const within = (path: string): string =>
    path
      .split(/[/\\:]/)
      .filter((part) => /[^. ]/.test(part))
      .join("/");

  const entries = Object.fromEntries(files.map((file) => [within(file.name), file.bytes]));
  download(name, zipSync(entries, { level: 0 }));
}

/** The scenario's name, without its ending. */
export function stem(): string {
  return scenario.value.name.replace(/\.toml(\.txt)?$/i, "") || "fracas";
}
