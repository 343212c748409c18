import { effect } from "@preact/signals";
import { render } from "preact";
import { loadLibrary, startSpareThreads } from "./core/pool";
import { keepWork } from "./keep/keeper";
import { firstWork, listenForLinks } from "./keep/open";
import { loadCatalogue } from "./state/catalogue";
import { settleAll } from "./state/edit";
import { followSetup } from "./state/live";
import { followOutline } from "./state/outline";
import { nameOf, setup, work } from "./state/work";
import { App } from "./view/app";
import { ignoreDoubleClicks, listenForKeys } from "./view/keys";
import { sayWhyNotStarted } from "./waiting";

async function start(): Promise<void> {
  await loadLibrary();
  startSpareThreads();
  await loadCatalogue();

  work.value = await firstWork();
  followSetup();
  await followOutline();
  settleAll();

  document.getElementById("waiting")?.remove();
  render(<App />, document.getElementById("app") as HTMLElement);

  keepWork();
  listenForLinks();
  listenForKeys();
  ignoreDoubleClicks();
  effect(() => void (document.title = `${nameOf(setup.value)} · fracas`));
}

start().catch(sayWhyNotStarted);
