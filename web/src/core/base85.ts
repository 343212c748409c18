// Bytes as text within the page: five letters for four bytes, where base64 would make it 170 kB longer.
// The letters are those from `(` to `}`, without `<`.

import type { Bytes } from "./types";

const FIRST = "(".charCodeAt(0);
const SKIPPED = "<".charCodeAt(0);

/** The last group is padded with zeros. */
export function toBase85(bytes: Uint8Array): string {
  const groups = Math.ceil(bytes.length / 4);
  const padded = new Uint8Array(4 * groups);
  padded.set(bytes);

  const words = new DataView(padded.buffer);
  const letters = new Uint8Array(5 * groups).map((_, at) => {
    const word = words.getUint32(4 * Math.floor(at / 5));
    const letter = FIRST + (Math.floor(word / 85 ** (4 - (at % 5))) % 85);
    return letter < SKIPPED ? letter : letter + 1;
  });
  return new TextDecoder().decode(letters);
}

/** Those of the element that has this `id`. */
export function bytesInPage(id: string): Bytes {
  const { textContent: letters, dataset } = document.getElementById(id) as HTMLElement;
  const words = new DataView(new ArrayBuffer((letters.length / 5) * 4));

  for (let group = 0; 5 * group < letters.length; group++) {
    let word = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) {
      const letter = letters.charCodeAt(at);
      word = 85 * word + (letter < SKIPPED ? letter : letter - 1) - FIRST;
    }
    words.setUint32(4 * group, word);
  }
  return new Uint8Array(words.buffer, 0, Number(dataset.bytes));
}
