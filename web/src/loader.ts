// The one script that is in the page as it is. It unpacks the rest.

import { textInPage } from "./core/base91";
import { sayWhyNotStarted } from "./waiting";

async function load(): Promise<void> {
  const text = await textInPage("program");

  document.body.append(Object.assign(document.createElement("script"), { id: "unpacked", text }));
}

load().catch(sayWhyNotStarted);
