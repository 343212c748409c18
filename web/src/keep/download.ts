import { zipSync } from "fflate";
import type { Bytes, NamedBytes } from "../core/types";
import { markAsFiled, nameOf, setup, updateWork, work } from "../state/work";
import { pageWith } from "./page";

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

/** A name without a scenario's ending. Left out, it is that of the open work. */
export function stem(name = nameOf(setup.value)): string {
  return name.replace(/\.toml(\.txt)?(?=( \(\d+\))?$)/i, "") || "fracas";
}

export function downloadPage(): void {
  const { html, mark } = pageWith(setup.value);
  download(`${stem()}.html`, html);

  updateWork({ pages: [...new Set(work.value.pages).add(mark)] });
  markAsFiled();
}
