// Seven bits to each byte of the page, which takes a seventh less of it than base64 would.
//
// A digit that HTML, a text editor or git would not leave alone shares a two-byte letter with the digit after it.

import type { Bytes } from "./core/types";

const AVOIDED = [0x00, 0x0a, 0x0c, 0x0d, 0x1a, 0x1b, 0x3c, 0x7f];
/** Those letters begin here. */
const PAIRS = 0x400;

/** The bits of `numbers`, cut anew from groups of `from` to groups of `to`. What is left over is dropped. */
function regroup(numbers: Bytes, from: number, to: number): Bytes {
  const cut = new Uint8Array(Math.floor((numbers.length * from) / to));
  let bits = 0;
  let count = 0;

  for (let at = 0, place = 0; place < cut.length; place++) {
    for (; count < to; count += from) bits = ((bits << from) | (numbers[at++] ?? 0)) & 0xffff;
    count -= to;
    cut[place] = (bits >> count) & ((1 << to) - 1);
  }
  return cut;
}

/** It gains up to two zeros at its end. */
export function toBase122(bytes: Uint8Array): string {
  const digits = regroup(Uint8Array.from([...bytes, 0]), 8, 7);
  const letters: string[] = [];

  for (let at = 0; at < digits.length; at++) {
    const digit = digits[at] ?? 0;
    const avoided = AVOIDED.indexOf(digit);
    letters.push(String.fromCharCode(avoided < 0 ? digit : PAIRS + (avoided << 7) + (digits[++at] ?? 0)));
  }
  return letters.join("");
}

/** The length was a multiple of four, as that of anything that xz packs is. */
export function fromBase122(letters: string): Bytes {
  const digits = new Uint8Array(2 * letters.length);
  let count = 0;

  for (let at = 0; at < letters.length; at++) {
    const code = letters.charCodeAt(at);
    if (code >= PAIRS) digits[count++] = AVOIDED[(code - PAIRS) >> 7] ?? 0;
    digits[count++] = code & 0x7f;
  }

  const bytes = regroup(digits.subarray(0, count), 7, 8);
  return bytes.subarray(0, bytes.length - (bytes.length % 4));
}
