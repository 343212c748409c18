// A link is the page's address, `#v1.`, and the set-up's JSON: deflated with zlib's checksum, in base64url.

import { fromBase64, toBase64 } from "../core/bytes";
import { consult } from "../core/pool";
import { Refusal } from "../core/refusal";
import type { Setup } from "../core/types";
import { catalogue } from "../state/catalogue";

const VERSION = 1;
const LINK = /#v(\d+)\.([\w-]*)/;
/** Firefox opens no address that is much longer. */
const MOST_LETTERS = 1_000_000;

export function isLink(address: string): boolean {
  return LINK.test(address);
}

export function addressOfPage(): string {
  return location.href.replace(/#.*/, "");
}

export async function linkTo(setup: Setup): Promise<string> {
  const packed = new Blob([JSON.stringify(setup)]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = await toBase64(await new Response(packed).blob());
  if (base64.length > MOST_LETTERS) {
    throw Refusal.of("with its files, this set-up is too large for a link", "Save the page, and send that");
  }

  return `${addressOfPage()}#v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** It stops at the limit, since a small link can unpack to gigabytes. */
async function unpack(base64url: string): Promise<string> {
  const packed = new Blob([fromBase64(base64url.replaceAll("-", "+").replaceAll("_", "/"))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;

  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    size += next.value.length;
    if (size > catalogue.mostSetupBytes) {
      throw Refusal.of("the set-up is too large", `The limit is ${catalogue.mostSetupBytes >> 20} MB`);
    }
  }
  return new Blob(chunks).text();
}

export async function setupInLink(address: string): Promise<Setup> {
  // Mail programs fold a long link.
  const [, version, packed] = LINK.exec(address.replace(/[\s>]/g, "")) ?? [];
  if (packed === undefined) {
    throw Refusal.of("this is not a link from fracas", "Paste all of it, with the part that starts at #");
  }
  if (Number(version) !== VERSION) {
    const what = `this link is of version ${Number(version)}, and this page reads version ${VERSION}`;
    throw Refusal.of(what, "Open it in a newer fracas.html");
  }

  const json = await unpack(packed).catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    throw Refusal.of("this link is cut short or damaged", "Copy all of it again, or ask for a saved page");
  });
  return consult((library) => library.readSetup(json));
}
