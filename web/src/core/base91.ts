// Bytes as text within the page: two letters for 13 bits, where base64 would make it 240 kB longer.
// The letters are the 91 from `#` to `~`, without `<`.

import type { Bytes } from "./types";

const FIRST = "#".charCodeAt(0);
const SKIPPED = "<".charCodeAt(0);
const LETTERS = 91;
const BITS = 13;

/** Cuts a run of `from`-bit numbers into `to`-bit ones, as many as `out` holds. The last is padded with zeros. */
function regroup(
  numbers: Uint8Array | Uint16Array,
  from: number,
  out: Uint8Array | Uint16Array,
  to: number,
): void {
  let held = 0;
  let bitsHeld = 0;

  for (let read = 0, written = 0; written < out.length; written++) {
    for (; bitsHeld < to; bitsHeld += from) held |= (numbers[read++] ?? 0) << bitsHeld;

    out[written] = held & ((1 << to) - 1);
    held >>= to;
    bitsHeld -= to;
  }
}

export function toBase91(bytes: Uint8Array): string {
  const pairs = new Uint16Array(Math.ceil((8 * bytes.length) / BITS));
  regroup(bytes, 8, pairs, BITS);

  const letter = (digit: number): string =>
    String.fromCharCode(FIRST + digit + (FIRST + digit < SKIPPED ? 0 : 1));
  return Array.from(pairs, (pair) => letter(Math.floor(pair / LETTERS)) + letter(pair % LETTERS)).join("");
}

/** Those of the element that has this `id`. */
export function bytesInPage(id: string): Bytes {
  const { textContent: text, dataset } = document.getElementById(id) as HTMLElement;
  const digit = (at: number): number => text.charCodeAt(at) - FIRST - (text.charCodeAt(at) < SKIPPED ? 0 : 1);

  const pairs = new Uint16Array(text.length / 2);
  for (let pair = 0; pair < pairs.length; pair++)
    pairs[pair] = LETTERS * digit(2 * pair) + digit(2 * pair + 1);

  const bytes = new Uint8Array(Number(dataset.bytes));
  regroup(pairs, BITS, bytes, 8);
  return bytes;
}

/** The text that the element with this `id` holds in gzip. */
export function textInPage(id: string): Promise<string> {
  const packed = new Blob([bytesInPage(id)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text();
}
