// Four bytes as five letters, which takes a sixteenth less of the page than base64. No letter is a "<".

import type { Bytes } from "./core/types";

const FIRST = "(".charCodeAt(0);
const SKIPPED = "<".charCodeAt(0);
const PLACES = [4, 3, 2, 1, 0].map((power) => 85 ** power);

/** The length is a multiple of four, as that of anything that xz packs is. */
export function toBase85(bytes: Uint8Array): string {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const codes: number[] = [];

  for (let at = 0; at < bytes.length; at += 4) {
    const inOrder = PLACES.map((place) => FIRST + (Math.floor(words.getUint32(at) / place) % 85));
    codes.push(...inOrder.map((code) => (code < SKIPPED ? code : code + 1)));
  }
  return new TextDecoder().decode(Uint8Array.from(codes));
}

export function fromBase85(letters: string): Bytes {
  const words = new DataView(new ArrayBuffer((letters.length / 5) * 4));

  for (let at = 0, word = 0; at < letters.length; at++) {
    const code = letters.charCodeAt(at);
    word = word * 85 + (code < SKIPPED ? code : code - 1) - FIRST;

    if (at % 5 === 4) {
      words.setUint32(((at - 4) / 5) * 4, word);
      word = 0;
    }
  }
  return new Uint8Array(words.buffer);
}
