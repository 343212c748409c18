// The one script that is in the page as it is. It unpacks the rest.

import { bytesInPage } from "./core/base91";
import { sayWhyNotStarted } from "./waiting";

async function load(): Promise<void> {
  const packed = new Blob([bytesInPage("program")]).stream();
  const text = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text();

  document.body.append(Object.assign(document.createElement("script"), { id: "unpacked", text }));
}

load().catch(sayWhyNotStarted);
