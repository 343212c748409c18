import { effect } from "@preact/signals";
import { render } from "preact";
import { loadLibrary, startSpareThreads } from "./core/pool";
import { firstWork, listenForLinks } from "./keep/open";
import { keepWork } from "./keep/shelf";
import { loadCatalogue } from "./state/catalogue";
import { followSetup } from "./state/live";
import { followOutline } from "./state/outline";
import { scenario, work } from "./state/work";
import { App } from "./view/app";
import { listenForKeys } from "./view/keys";
import { sayWhyNotStarted } from "./waiting";

async function start(): Promise<void> {
  await loadLibrary();
  startSpareThreads();
  await loadCatalogue();

  work.value = await firstWork();
  followSetup();
  await followOutline();

  document.getElementById("waiting")?.remove();
  render(<App />, document.getElementById("app") as HTMLElement);

  keepWork();
  listenForLinks();
  listenForKeys();
  effect(() => void (document.title = `${scenario.value.name} · fracas`));
}

start().catch(sayWhyNotStarted);
