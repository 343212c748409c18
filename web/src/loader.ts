// The one script that is in the page as it is. It unpacks the rest.

import { bytesInPage } from "./core/bytes";
import { sayWhyNotStarted } from "./waiting";

async function load(): Promise<void> {
  const text = await new Response(bytesInPage("program").pipeThrough(new DecompressionStream("gzip"))).text();

  document.body.append(Object.assign(document.createElement("script"), { id: "unpacked", text }));
}

load().catch(sayWhyNotStarted);
