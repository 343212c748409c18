import type { Message } from "./core/types";

function hasWebAssembly(): boolean {
  const empty = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

  try {
    return new WebAssembly.Module(empty) instanceof Object;
  } catch {
    return false;
  }
}

function why(error: unknown): string {
  if (!hasWebAssembly()) {
    return `WebAssembly is turned off. A browser's strictest security mode does that, and so do some sites.
      Allow it for this page, or save the page and open it in another browser.`;
  }

  // The loader and the program each have a class of their own for a refusal.
  const [message] = (error as { messages?: Message[] } | undefined)?.messages ?? [];
  if (message) return `The cause is that ${message.what}. ${message.help}.`;
  return `Save this file, and open it in a browser from 2024 or later. (${String(error)})`;
}

export function sayWhyNotStarted(error: unknown): void {
  document.querySelector("#waiting p")?.replaceChildren(`fracas cannot start here. ${why(error)}`);
}
