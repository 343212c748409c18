// The one script that is in the page as it is. It unpacks the rest.

import { XzReadableStream } from "xz-decompress";
import { fromBase122 } from "./base122";
import { sayWhyNotStarted } from "./waiting";

globalThis.unpack = (id) => {
  const packed = fromBase122(document.getElementById(id)?.textContent ?? "");
  return new Response(new XzReadableStream(new Blob([packed]).stream()));
};

async function load(): Promise<void> {
  const text = await unpack("program").text();

  document.body.append(Object.assign(document.createElement("script"), { id: "unpacked", text }));
}

load().catch(sayWhyNotStarted);
