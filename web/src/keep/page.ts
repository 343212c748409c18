// The page itself as a file, with a set-up inside. `src/workbench/page.rs` puts one in the same place.

import type { Setup } from "../core/types";

/** From before anything was drawn. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;
pristine.querySelector("#unpacked")?.remove();

export function setupInPage(): string {
  return pristine.querySelector("#setup")?.textContent ?? "";
}

/** It differs between pages whose set-ups differ. */
function markOf(json: string): number {
  return new TextEncoder().encode(json).reduce((mark, byte) => (Math.imul(mark, 31) + byte) | 0, 0);
}

export const PAGE_MARK = markOf(setupInPage());

export function pageWith(setup: Setup): { html: string; mark: number } {
  const page = pristine.cloneNode(true) as HTMLElement;
  const holder = page.querySelector("#setup") as HTMLElement;

  holder.removeAttribute("data-from");
  holder.textContent = JSON.stringify(setup).replaceAll("<", "\\u003c");
  return { html: `<!doctype html>\n${page.outerHTML}`, mark: markOf(holder.textContent) };
}
